"""The tasks that ask more of the bridge than the rest: nested info, a large planet, and files."""

import gymnasium as gym
import pytest
from support import SHIPPED_MAP, assert_same

import microplanet


def test_survive_reports_its_achievements(make, endpoint, closing):
    env = make("microplanet/Survive-v1")
    envs = closing(gym.make_vec("microplanet/Survive-v1", num_envs=2, threads=0, endpoint=endpoint))
    names = [field["name"].split(".") for field in env.describe()["info"]]
    none = {name[1]: False for name in names if name[0] == "achievements"}
    assert_same(env.reset(seed=0)[1]["achievements"], none)

    x, y, z = env.positions()[0]
    env.planet.fill((x - 1, y, z - 1), (3, 1, 3), "water", level=64, celsius=20)
    envs.restore([env.snapshot()] * 2)
    drink = env.describe()["actions"].index("drink")
    _, reward, _, _, info = env.step(drink)
    assert_same(info["achievements"], {**none, "drink_water": True})
    _, rewards, _, _, infos = envs.step([0, drink])
    assert infos["achievements"]["drink_water"].tolist() == [False, True]
    assert infos["_achievements"].all()
    assert rewards[1] == reward > rewards[0]


def test_a_map_file_plays_as_the_level_that_it_holds(make, endpoint, closing):
    env = make("microplanet/Map-v1", map="courtyard")
    envs = closing(gym.make_vec("microplanet/Map-v1", num_envs=1, threads=0, endpoint=endpoint, map=SHIPPED_MAP))
    env.reset(seed=3)
    envs.reset(seed=3)
    for action in [1, 2, 2, 3]:
        assert_same(envs.step([action])[0]["window"][0], env.step(action)[0]["window"])
    assert envs.hash() == [env.hash()]
    with pytest.raises(microplanet.InputError, match=r"Map009.json: cannot be read"):
        make("microplanet/Map-v1", map="Map009.json")
