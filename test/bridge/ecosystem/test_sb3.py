import warnings

import numpy as np
import pytest
import torch
from sb3_contrib.common.maskable.utils import get_action_masks, is_masking_supported
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.preprocessing import preprocess_obs
from stable_baselines3.common.utils import obs_as_tensor
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor
from support import SINGLE_BODY_TASKS, TASK, assert_same

import microplanet
from microplanet.sb3 import BlocksExtractor, VecEnv


@pytest.mark.parametrize("task", SINGLE_BODY_TASKS)
def test_the_checker_accepts_every_task(make, task):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(f"microplanet/{task}", observation="flat"))
    # It only advises against a window of four dimensions, which BlocksExtractor is for.
    with pytest.warns(UserWarning, match="unconventional shape"):
        check_env(make(f"microplanet/{task}"))


def test_the_checker_accepts_pixels(make):
    check_env(make(observation="pixels"))


def test_info_names_the_puzzle_that_ended(endpoint, closing):
    envs = closing(VecEnv("Puzzle-v0", 1, threads=0, endpoint=endpoint, puzzle="first_plug", max_steps=1))
    envs.reset()
    following = microplanet.sample_puzzle(0, endpoint=endpoint)
    envs.queue({"puzzle": following})
    observations, _, (done,), (info,) = envs.step(np.zeros(1, int))
    assert done
    assert info["puzzle_id"] == microplanet.puzzle_id("first_plug", endpoint=endpoint)
    assert envs.reset_infos[0]["puzzle_id"] == microplanet.puzzle_id(following, endpoint=endpoint)
    seen = preprocess_obs(obs_as_tensor(observations, "cpu"), envs.observation_space)
    assert BlocksExtractor(envs.observation_space)(seen).isfinite().all()


def test_set_options_and_several_tasks_equal_dummy_vec_env(endpoint, closing):
    tasks, options = ["FindWater-v1", "Irrigate-v1"], {"endpoint": endpoint, "observation": "flat", "max_steps": 2}
    native = closing(VecEnv(tasks, 2, threads=0, **options))
    dummy = closing(DummyVecEnv([lambda task=task: microplanet.Env(task, **options) for task in tasks]))

    def trace(envs):
        results = []
        for given in ([{"max_steps": 1}, {}], {"difficulty": "easy"}):
            envs.seed(3)
            envs.set_options(given)
            results += [envs.reset(), *(envs.step(np.array([1, 2])) for _ in range(3)), envs.env_method("hash")]
        return results

    assert_same(trace(native), trace(dummy))
    assert native.episode_options == [{"difficulty": "easy"}] * 2


@pytest.mark.parametrize("observation", ["flat", "blocks"])
def test_it_equals_dummy_vec_env(endpoint, closing, observation):
    options = {"endpoint": endpoint, "observation": observation}
    native = closing(VecEnv("Brief-v0", 3, threads=1, **options))
    dummy = closing(DummyVecEnv([lambda: microplanet.Env("Brief-v0", **options)] * 3))
    assert is_masking_supported(native)

    def trace(envs):
        plain = dict if observation == "blocks" else np.asarray
        envs.seed(11)
        results = [plain(envs.reset())]
        for actions in np.random.default_rng(0).integers(12, size=(40, 3)):
            observations, *rest = envs.step(actions)
            results.append((plain(observations), rest, list(envs.reset_infos), get_action_masks(envs)))
        return results, envs.env_method("hash", indices=[2, 0])

    got = trace(native)
    assert_same(got, trace(dummy))
    endings = {
        info["TimeLimit.truncated"] for step in got[0][1:] for info in step[1][2] if "terminal_observation" in info
    }
    assert endings == {True, False}


def test_the_extractor_learns_the_materials_that_it_sees(endpoint, closing):
    envs = closing(VecEnv("FindWater-v1", 4, threads=0, endpoint=endpoint, window=(5, 3, 7)))
    observations = envs.reset()
    torch.manual_seed(0)
    extractor = BlocksExtractor(envs.observation_space, features_dim=48)
    features = extractor(preprocess_obs(obs_as_tensor(observations, torch.device("cpu")), envs.observation_space))
    assert features.shape == (4, 48)
    features.sum().backward()
    learning = extractor.materials.weight.grad.any(dim=1).nonzero().flatten().tolist()
    assert learning == np.unique(observations["window"][:, 0]).tolist()
    with pytest.raises(microplanet.InputError, match="blocks"):
        BlocksExtractor(envs.observation_space["self"])


def test_it_renders_ansi_and_takes_gymnasiums_id_and_step_limit(endpoint, closing, make):
    envs = closing(VecMonitor(VecEnv(TASK, 2, threads=0, endpoint=endpoint, render_mode="ansi", max_episode_steps=1)))
    envs.seed(4)
    envs.reset()
    single = make(observation="text", max_episode_steps=1)
    assert envs.render() == "\n\n".join(single.reset(seed=seed)[0] for seed in (4, 5))
    assert [info["TimeLimit.truncated"] for info in envs.step(np.zeros(2, int))[3]] == [True, True]


def test_a_call_may_come_between_the_halves_of_a_step(endpoint, closing):
    envs = closing(VecEnv("Brief-v0", 2, threads=0, endpoint=endpoint, timeout=2))
    envs.reset()
    envs.step_async(np.zeros(2, int))
    envs.hash()
    with pytest.raises(microplanet.InputError, match="call step_wait"):
        envs.step_async(np.zeros(2, int))
    assert [info["steps"] for info in envs.step_wait()[3]] == [1, 1]
    with pytest.raises(microplanet.InputError, match="call step_async"):
        envs.step_wait()
    envs.reset()
    assert envs.step(np.zeros(2, int))[1].shape == (2,)
