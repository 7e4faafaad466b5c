import copy
import itertools
import json
import subprocess
import time
import warnings

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from support import FIXTURES, LOSE, SINGLE_BODY_TASKS, TASK, WIN, assert_same, play

import microplanet


def check_strictly(env):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env)


@pytest.mark.slow
def test_gymnasium_accepts_an_env_with_its_own_server():
    with gym.make(TASK, planet="pocket") as env:
        check_strictly(env.unwrapped)


@pytest.mark.parametrize("task", SINGLE_BODY_TASKS)
def test_gymnasium_accepts_every_task(make, task):
    check_strictly(make(f"microplanet/{task}"))


@pytest.mark.parametrize("observation", ["blocks", "packed", "flat", "text", "pixels"])
def test_whole_episodes_stay_in_the_space(make, observation):
    env = make(observation=observation, law_split="test")
    check_strictly(env)
    env.reset(seed=1)
    results, _ = play(env, np.random.default_rng(1).integers(env.action_space.n, size=250))
    assert all(result[0] in env.observation_space for result in results)


def test_python_and_node_agree_at_every_step(make):
    twins = [(0, None), (2**32 + 7, 7), (2**53 + 1, 2**53), (2**64 - 1, 2**64), (2**127 + 2**31, 2**31)]
    seeds = [seed for pair in twins for seed in pair if seed is not None]
    env = make(max_steps=15)
    actions = np.random.default_rng(0).integers(env.action_space.n, size=35).tolist()
    traces = []
    for seed in seeds:
        env.reset(seed=seed)
        assert env.episode_seed == seed
        traces.append([env.hash(), *(play(env, [action])[1] for action in actions)])
    job = json.dumps({"seeds": list(map(str, seeds)), "actions": actions, "options": {"maxSteps": 15}})
    assert traces == json.loads(subprocess.check_output(["node", FIXTURES / "hashes.mjs", job]))
    assert len({trace[0] for trace in traces}) == len(seeds)


def test_no_seed_is_not_seed_zero_and_can_be_replayed(make):
    env = make()
    env.reset()
    drawn, digest = env.episode_seed, env.hash()
    env.reset(seed=0)
    assert env.hash() != digest
    env.reset(seed=drawn)
    assert env.hash() == digest


def test_numpy_integers_are_seeds_and_actions(endpoint, closing):
    options = {"world_seed": np.uint64(2**63), "window": np.array([5, 3, 5]), "max_steps": np.int32(9)}
    env = closing(gym.make(TASK, endpoint=endpoint, **options))
    traces = []
    for number in (np.int64, np.uint8, np.array, int):
        traces.append((env.reset(seed=number(3)), play(env, [number(2)] * 3)))
    assert_same(traces[:-1], [traces[-1]] * 3)


def test_waiting_between_steps_changes_nothing(make):
    def slowly(actions):
        for action in actions:
            time.sleep(0.05)
            yield action

    env = make()
    traces = [(env.reset(seed=1), play(env, pace([2, 10, 0, 3]))) for pace in (iter, slowly)]
    assert_same(*traces)


def test_bad_calls_name_their_cause_and_change_nothing(make):
    env = make(max_steps=1)
    with pytest.raises(microplanet.InputError, match="before reset"):
        env.step(0)
    env.reset(seed=0)
    before = env.hash()
    actions = [(-1, "out of range"), (1.0, "float"), ("north", "str"), (True, "bool"), (np.array([1, 2]), "ndarray")]
    for action, cause in actions:
        with pytest.raises(microplanet.InputError, match=cause):
            env.step(action)
    for seed, cause in [(-1, "non-negative"), (1.5, "float")]:
        with pytest.raises(microplanet.InputError, match=cause):
            env.reset(seed=seed)
    assert env.hash() == before
    env.step(0)
    with pytest.raises(microplanet.InputError, match="after the episode ended"):
        env.step(0)


def test_results_have_fixed_types_and_belong_to_the_caller(make):
    env = make(law_split="train", max_steps=40)
    observation, info = env.reset(seed=2)
    kept, copies = [(observation, info)], [copy.deepcopy((observation, info))]
    for _ in range(100):
        assert_same(env.action_masks(), info["action_mask"].astype(bool))
        observation, reward, terminated, truncated, info = env.step(env.action_space.sample(info["action_mask"]))
        assert (type(reward), type(terminated), type(truncated)) == (float, bool, bool)
        if terminated or truncated:
            observation, info = env.reset()
        kept.append((observation, info))
        copies.append(copy.deepcopy(kept[-1]))
    assert_same(kept, copies)
    types = {"action_mask": np.ndarray, "action_result": int, "is_success": bool, "steps": int, "laws": dict}
    assert all({key: type(value) for key, value in info.items()} == types for _, info in kept)
    arrays = [array for observation, info in kept for array in (*observation.values(), info["action_mask"])]
    assert all(array.flags.writeable and array.flags.owndata for array in arrays)
    assert not any(np.shares_memory(a, b) for a, b in itertools.pairwise(arrays))


@pytest.mark.parametrize(
    ("actions", "ending"),
    [
        ([WIN], (1.0, True, False, True)),
        ([LOSE], (0.0, True, False, False)),
        ([0] * 6, (0.0, False, True, False)),
        ([0] * 5 + [WIN], (1.0, True, False, True)),
    ],
)
def test_each_ending_crosses_the_bridge(make_awkward, actions, ending):
    env = make_awkward("Brief-v0")
    assert_same(env.reset(seed=0)[1]["clock"], {"quarters": 0.0})
    *_, (_, reward, terminated, truncated, info) = map(env.step, actions)
    assert (reward, terminated, truncated, info["is_success"]) == ending
