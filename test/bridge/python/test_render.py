import gymnasium as gym
import numpy as np
import pytest
from support import TASK, assert_same

import microplanet
from microplanet.pettingzoo import parallel_env

SMALL = {"width": 96, "height": 64}


def test_rgb_array_follows_its_options_and_leaves_the_state_alone(make):
    env, section = (make(render_mode="rgb_array", render_options=o) for o in (SMALL, {**SMALL, "view": "section"}))
    env.reset(seed=1)
    section.reset(seed=1)
    digest = env.hash()
    picture = env.render()
    assert (picture.shape, picture.dtype, picture.flags.writeable) == ((64, 96, 3), np.uint8, True)
    assert not np.array_equal(picture, section.render())
    assert env.hash() == digest


def test_ansi_is_the_text_observation(make):
    env = make(render_mode="ansi")
    env.reset(seed=1)
    assert env.render() == make(observation="text").reset(seed=1)[0]


def test_human_draws_each_step_over_the_last(make, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setenv("LINES", "21")
    env = make(render_mode="human")
    env.reset(seed=1)
    assert capsys.readouterr().out.count("\u2580") == 60 * 20
    env.step(0)
    assert capsys.readouterr().out.count("\x1b[F") == 20
    assert env.render() is None


def test_rendering_without_a_mode_draws_a_warning(make):
    with pytest.warns(UserWarning, match="without a render_mode"):
        assert make().render() is None


def test_a_batch_sees_and_draws_what_single_envs_do(make, endpoint, closing):
    options = {"observation": "pixels", "pixels": {"depth": True}, "render_mode": "rgb_array", "render_options": SMALL}
    envs = closing(gym.make_vec(TASK, num_envs=2, threads=1, endpoint=endpoint, **options))
    observations, _ = envs.reset(seed=4)
    env = make(**options)
    for row, picture in enumerate(envs.render()):
        assert_same({name: part[row] for name, part in observations.items()}, env.reset(seed=4 + row)[0])
        assert_same(picture, env.render())


def test_each_body_of_a_parallel_env_can_be_followed(endpoint, closing):
    pictures = []
    for body in (0, 1):
        env = closing(parallel_env(endpoint=endpoint, render_mode="rgb_array", render_options={**SMALL, "body": body}))
        env.reset(seed=1)
        pictures.append(env.render())
    assert not np.array_equal(*pictures)


def test_mistakes_are_named(make, endpoint, closing):
    env = make(render_mode="rgb_array", render_options={"overlay": "wind"})
    with pytest.raises(microplanet.InputError, match="before reset"):
        env.render()
    env.reset(seed=1)
    with pytest.raises(microplanet.InputError, match=r"^render_options\[.overlay.\].*temperature"):
        env.render()
    huge = {"render_mode": "rgb_array", "render_options": {"width": 2048, "height": 2048}}
    envs = closing(gym.make_vec(TASK, num_envs=9, threads=0, endpoint=endpoint, **huge))
    envs.reset(seed=1)
    with pytest.raises(microplanet.LimitError, match="smaller pictures"):
        envs.render()
