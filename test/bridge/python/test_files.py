import json
import shutil

import pytest
from support import SHIPPED_MAP

import microplanet
from microplanet._files import read_files

SPOTS = {"firstOctave": -2, "amplitudes": [1]}
ORES = {"ores": []}


def spotted(noise):
    test = {"type": "noise_threshold", "noise": noise, "min_threshold": 0, "max_threshold": 9}
    return {"type": "condition", "if_true": test, "then_run": {"type": "block", "result_state": {"Name": "clay"}}}


RULE = {"surface_rule": {"type": "sequence", "sequence": [spotted("mod:spots"), spotted("minecraft:surface_swamp")]}}


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    files = {
        "pack/data/mod/worldgen/noise_settings/mars.json": RULE,
        "pack/data/mod/worldgen/noise/spots.json": SPOTS,
        "ores.json": ORES,
    }
    for name, contents in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(json.dumps(contents))
    return tmp_path


def test_a_zipped_pack_brings_its_noises_and_the_games(make, home):
    shutil.make_archive(home / "pack é", "zip", home / "pack")
    env = make("microplanet/Sandbox-v1", planet={"surface_rule": "~/pack é.zip", "ores": "~/ores.json"})
    planet = env.describe()["options"]["planet"]
    assert (planet["surfaceRule"], planet["ores"]) == (RULE, ORES)
    assert planet["noises"] == {"mod:spots": SPOTS, "surface_swamp": SPOTS}


def test_a_parsed_rule_takes_its_noises_from_a_folder(home):
    planet = read_files({"planet": {"surface_rule": RULE, "noises": home / "pack"}})["planet"]
    assert planet["noises"]["mod:spots"] == SPOTS


def test_a_map_under_the_home_folder_brings_its_legend(home):
    shutil.copy(SHIPPED_MAP, home / "Map001.json")
    (home / "Map001.legend.json").write_text('{"celsius": 5}')
    read = read_files({"map": "~/Map001.json"})
    assert read == {"map": json.loads(SHIPPED_MAP.read_text()), "legend": {"celsius": 5}}


def test_a_fault_is_blamed_on_its_cause(make, home):
    (home / "ores.yaml").write_text("ores: []")
    with pytest.raises(microplanet.InputError, match="YAML"):
        make(planet={"ores": "~/ores.yaml"})
    (home / "Map001.json").write_text("{}")
    (home / "Tilesets.json").write_text("[]")
    with pytest.raises(microplanet.InputError, match="unexpected keyword argument 'map'"):
        make(map="~/Map001.json")
