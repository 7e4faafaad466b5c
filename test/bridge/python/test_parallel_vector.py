"""A batch of multi-agent worlds, beside as many PettingZoo envs."""

import copy

import numpy as np
import pytest
from support import LOSE, WIN, assert_same

import microplanet
from microplanet.pettingzoo import parallel_env


@pytest.mark.parametrize(
    ("task", "options"), [("Commons-v1", {"bodies": 3, "max_steps": 9, "threads": 2}), ("BriefTrio-v0", {"threads": 0})]
)
def test_it_equals_its_single_worlds(endpoint, closing, task, options):
    envs = closing(microplanet.ParallelVectorEnv(task, 2, endpoint=endpoint, observation="flat", **options))
    own = {name: value for name, value in options.items() if name != "threads"}
    singles = [closing(parallel_env(task, endpoint=endpoint, observation="flat", **own)) for _ in range(2)]
    assert envs.reset(seed=5)[0] in envs.observation_space
    for i, single in enumerate(singles):
        single.reset(seed=5 + i)
    for actions in np.random.default_rng(0).integers(8, size=(25, 2, 3)):
        observations, rewards, terminations, truncations, infos = envs.step(actions)
        for i, single in enumerate(singles):
            names = single.possible_agents
            if single.agents:
                seen, *outcomes, _ = single.step({name: actions[i, names.index(name)] for name in single.agents})
                for batched, outcome in zip([rewards, terminations, truncations], outcomes, strict=True):
                    assert {name: batched[i, names.index(name)] for name in outcome} == outcome
            else:
                seen, _ = single.reset()
            assert_same({name: observations[i, names.index(name)] for name in seen}, seen)
            assert infos["alive"][i].tolist() == [name in single.agents for name in names]
            assert not rewards[i, [name not in seen for name in names]].any()
            assert single.state() in single.state_space
        assert_same(envs.state(), np.stack([single.state() for single in singles]))
    assert envs.hash() == [single.hash() for single in singles] == closing(copy.deepcopy(envs)).hash()


def test_a_world_resets_in_the_same_step_only_when_its_last_body_finishes(endpoint, closing):
    envs = closing(microplanet.ParallelVectorEnv("BriefTrio-v0", 2, 0, "same-step", endpoint=endpoint))
    envs.reset(seed=0)
    *_, infos = envs.step([[WIN, 0, 0], [WIN, LOSE, 0]])
    assert "final_obs" not in infos
    _, rewards, terminations, _, infos = envs.step([[0, 0, 0], [0, 0, WIN]])
    assert rewards.tolist() == [[0, 0, 0], [0, 0, 1]]
    assert terminations.tolist() == [[True, False, False], [True, True, True]]
    assert infos["alive"].tolist() == [[False, True, True], [True, True, True]]
    assert infos["_final_obs"].tolist() == [False, True]
    assert infos["final_obs"][1] in envs.single_observation_space
    assert infos["final_info"]["is_success"][1].tolist() == [True, False, True]


def test_the_wrong_class_or_shape_is_named(endpoint, closing):
    with pytest.raises(microplanet.InputError, match="ParallelVectorEnv"):
        microplanet.VectorEnv("Commons-v1", 2, endpoint=endpoint)
    envs = closing(microplanet.ParallelVectorEnv("BriefTrio-v0", 2, 0, endpoint=endpoint))
    envs.reset(seed=0)
    with pytest.raises(microplanet.InputError, match="2 x 3 integer actions"):
        envs.step(np.zeros((3, 2), int))


@pytest.mark.parametrize("observation", ["blocks", "flat", "text", "pixels"])
def test_every_kind_of_observation_lies_in_its_space(endpoint, closing, observation):
    envs = closing(
        microplanet.ParallelVectorEnv("BriefTrio-v0", 2, 0, "same-step", endpoint=endpoint, observation=observation)
    )
    assert envs.reset(seed=0)[0] in envs.observation_space
    observations, *_, infos = envs.step([[0, 0, 0], [WIN, WIN, WIN]])
    assert observations in envs.observation_space
    assert infos["final_obs"][1] in envs.single_observation_space
