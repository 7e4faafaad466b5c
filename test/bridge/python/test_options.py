import json
import shutil
import subprocess

import gymnasium as gym
import numpy as np
import pytest
from support import AWKWARD_TASKS, FIXTURES, SHIPPED_MAP, WIN

import microplanet

GOLD_SURFACE = {"type": "minecraft:block", "result_state": {"Name": "minecraft:gold_ore"}}


def test_options_are_spelled_in_snake_case(make):
    env = make(laws={"day_length": 600, "weather": False}, window=(5, 3, 7), hide=["pressure"], world_seed=2**70)
    options = env.describe()["options"]
    assert (options["laws"]["dayLength"], options["laws"]["weather"]) == (600, False)
    assert options["worldSeed"] == str(2**70)
    window = env.reset(seed=0)[0]["window"]
    assert window.shape == (6, 3, 7, 5)
    assert not window[4].any()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"window_size": 3}, 'unknown option "window_size".* world_seed'),
        ({"law_split": "dev"}, "law_split"),
        ({"laws": {"day_length": -1}}, "day_length"),
        ({"window": (4, 4, 4)}, "odd"),
        ({"difficulty": {1, 2}}, "set is not a JSON value"),
        ({"laws": {"wind": float("nan")}}, "Cannot send"),
        ({"timeout": 0}, "positive number"),
        ({"tasks": "mine.mjs"}, "--tasks"),
        ({"planet": {"surface_rule": "absent.json"}}, "absent.json: cannot be read"),
    ],
)
def test_a_bad_option_is_named_as_it_was_written(make, options, cause):
    with pytest.raises(microplanet.InputError, match=cause):
        make(**options)


def test_unknown_tasks_and_those_with_several_bodies_are_refused(make_awkward):
    with pytest.raises(microplanet.InputError, match=r'unknown task "Nope-v0".*FindWater-v0'):
        make_awkward("Nope-v0")
    with pytest.raises(microplanet.InputError, match=r"3 bodies.*parallel_env"):
        make_awkward("BriefTrio-v0")


def test_a_file_gives_the_world_that_its_contents_give(make, tmp_path):
    def world(rule):
        env = make("microplanet/Sandbox-v0", planet={"preset": "pocket", "surface_rule": rule})
        env.reset(seed=0)
        return env.hash()

    path = tmp_path / "rule.json"
    path.write_bytes(b"\xef\xbb\xbf" + json.dumps(GOLD_SURFACE, indent=2).replace("\n", "\r\n").encode())
    assert world(path) == world(str(path)) == world(GOLD_SURFACE) != world(None)
    path.write_text('{\n  "type": }')
    with pytest.raises(microplanet.InputError, match=r"rule.json: line 2, column 11"):
        world(path)


def test_own_tasks_load_from_outside_any_package_and_reach_the_workers(tmp_path, closing, monkeypatch):
    monkeypatch.setattr(gym.envs.registration, "registry", dict(gym.registry))
    monkeypatch.setattr(gym, "registry", gym.envs.registration.registry)
    file = tmp_path / "my tasks.mjs"
    file.write_bytes(AWKWARD_TASKS.read_bytes())
    assert "microplanet/Brief-v0" in microplanet.register_tasks(file)
    envs = closing(gym.make_vec("microplanet/Brief-v0", num_envs=2, threads=1))
    envs.reset(seed=0)
    assert envs.step([WIN, 0])[1].tolist() == [1, 0]


def test_a_map_brings_the_legend_beside_it(make, tmp_path):
    def materials(**options):
        env = make("microplanet/Map-v0", map=str(tmp_path / "Map001.json"), **options)
        env.reset(seed=0)
        return {
            env.describe()["materials"][number] for number in np.unique(env.planet.read((0, 0, 0), env.planet.size)[0])
        }

    shutil.copy(SHIPPED_MAP, tmp_path)
    (tmp_path / "Map001.legend.json").write_text(json.dumps({"classes": {"wall": {"material": "gold_ore"}}}))
    assert "gold_ore" in materials()
    assert "gold_ore" not in materials(legend=None)


def test_a_snapshot_of_a_drawn_map_crosses_from_typescript(make, tmp_path):
    path = shutil.copy(SHIPPED_MAP, tmp_path)
    tilesets = [None, *({"id": number, "flags": [16]} for number in range(1, 7))]
    (tmp_path / "Tilesets.json").write_text(json.dumps(tilesets), encoding="utf-8-sig")
    snapshot = subprocess.check_output(["node", FIXTURES / "map-snapshot.mjs", path])
    env = make("microplanet/Map-v0", map=path)
    env.reset(seed=0)
    wanted = env.hash()
    env.reset(seed=1)
    env.restore(snapshot)
    assert env.hash() == wanted
