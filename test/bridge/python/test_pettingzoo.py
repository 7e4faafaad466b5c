import copy
import warnings

import numpy as np
import pytest
from support import LOSE, TASKS, WIN, assert_same

import microplanet
from microplanet.pettingzoo import parallel_env

with warnings.catch_warnings():
    # PettingZoo's test package imports its own games in a way that it has deprecated.
    warnings.simplefilter("ignore", DeprecationWarning)
    from pettingzoo.test import parallel_api_test


@pytest.mark.parametrize("task", ["BriefTrio-v0", *TASKS])
def test_pettingzoo_accepts_every_task(endpoint, closing, task):
    # The test resets with an option of its own.
    with pytest.warns(UserWarning, match="'options' is unknown"):
        parallel_api_test(closing(parallel_env(task, endpoint=endpoint, max_steps=40)), num_cycles=50)


def test_bodies_leave_in_the_step_that_ends_them(endpoint, closing):
    env = closing(parallel_env("BriefTrio-v0", endpoint=endpoint))
    env.reset(seed=0)
    with pytest.raises(microplanet.InputError, match="No action was given for body_2"):
        env.step({"body_0": 0, "body_1": 0})
    _, rewards, terminated, _, _ = env.step({"body_0": LOSE, "body_1": 0, "body_2": WIN})
    assert rewards == {"body_0": 0, "body_1": 0, "body_2": 1}
    assert terminated == {"body_0": True, "body_1": False, "body_2": True}
    assert env.agents == list(env.restore(env.snapshot())[0]) == ["body_1"]
    assert all(list(result) == ["body_1"] for result in env.step({"body_1": 0}))


def test_a_step_with_no_agents_left_is_empty(endpoint, closing):
    env = closing(parallel_env("BriefTrio-v0", endpoint=endpoint))
    with pytest.raises(microplanet.InputError, match="before reset"):
        env.step({})
    env.reset(seed=0)
    env.step(dict.fromkeys(env.agents, WIN))
    assert env.step({}) == ({}, {}, {}, {}, {})
    with pytest.raises(microplanet.InputError, match="after the episode ended"):
        env.step({"body_0": 0})


def test_commons_repeats_for_a_whole_episode(endpoint, closing):
    env = closing(parallel_env("Commons-v1", endpoint=endpoint, bodies=3, max_steps=120))
    twin = closing(copy.deepcopy(env))
    assert_same(env.reset(seed=42), twin.reset(seed=42))
    random = np.random.default_rng(0)
    while env.agents:
        actions = {agent: random.integers(env.action_space(agent).n) for agent in env.agents}
        result = env.step(actions)
        assert_same(twin.step(actions), result)
        assert all(env.observation_space(agent).contains(seen) for agent, seen in result[0].items())
    assert env.hash() == twin.hash()
