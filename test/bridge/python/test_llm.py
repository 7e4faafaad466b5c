"""`microplanet.llm.Tools`, against the real Node process."""

import gc
import inspect
import json
import subprocess
import sys
import typing
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import AWKWARD_TASKS

import microplanet
from microplanet import llm


def test_an_episode_is_won_and_its_recording_replays(tmp_path):
    tools = llm.Tools(record=True, puzzle="first_plug")
    assert 'Goal: Have at least 24 levels of water in "basin"' in tools.reset(seed=0, prompt="a column of a data set")
    assert "(0,8,-1) is ahead_below" in tools.go_to(np.int64(0), -1, y=8, aim="ahead_below")
    assert "clay to" in tools.act(["dig_ahead_below"])
    assert not tools.done
    assert tools.wait(50).endswith("you won.")
    assert (tools.done, tools.success, tools.reward) == (True, True, 1.0)
    (tmp_path / "a.json").write_text(json.dumps(tools.recording))
    replayed = subprocess.check_output([sys.executable, "-m", "microplanet", "replay", tmp_path / "a.json"], text=True)
    assert f"all {tools.steps} steps match" in replayed


def test_the_public_methods_are_the_tools_as_the_core_defines_them():
    # This is how a trainer finds them, before any reset.
    methods = {name: each for name, each in inspect.getmembers(llm.Tools(), inspect.ismethod) if name[0] != "_"}
    defined = {tool["function"]["name"]: tool["function"] for tool in llm.definitions()}
    assert methods.keys() == {"reset", *defined}
    for name, definition in defined.items():
        schema, words = definition["parameters"], inspect.getdoc(methods[name])
        parameters, hints = inspect.signature(methods[name]).parameters, typing.get_type_hints(methods[name])
        assert words.startswith(definition["description"])
        assert list(parameters) == list(schema["properties"])
        for key, field in schema["properties"].items():
            required = key in schema.get("required", [])
            assert parameters[key].default == (inspect.Parameter.empty if required else field.get("default"))
            assert f"{key}: {field['description']}" in words
            assert "enum" not in field or list(typing.get_args(hints[key])) == field["enum"]


def test_a_bad_call_is_answered_and_a_bad_reset_raises():
    tools = llm.Tools()
    with pytest.raises(microplanet.InputError, match=r"call reset\(\) first"):
        tools.look()
    tools.reset(seed=1)
    with pytest.raises(microplanet.InputError, match="depth"):
        tools.reset(options={"depth": 9})
    for reply in (tools.act("north"), tools.wait(float("nan")), tools("fly"), tools("act", "{"), tools.act([{1}])):
        assert reply.startswith("Error: ") and reply.endswith("No step was taken.")
    assert tools.look().startswith("Step 0 ")
    with pytest.warns(UserWarning, match="ignores depth"):
        tools.reset(depth=2)


def test_many_tools_share_one_process_and_free_their_episodes():
    def play(steps):
        tools = llm.Tools(puzzle="first_plug")
        tools.reset()
        return tools, [tools.wait(1) and tools.steps for _ in range(steps)]

    with ThreadPoolExecutor(4) as pool:
        played = list(pool.map(play, range(1, 9)))
    assert [steps for _, steps in played] == [list(range(1, count + 1)) for count in range(1, 9)]
    assert len({tools._episode[0] for tools, _ in played}) == 1
    host, number = played[0][0]._episode
    del played
    gc.collect()
    with pytest.raises(microplanet.InputError, match="no episode"):
        host.ask("call", episode=number, name="look")


@pytest.mark.long
def test_a_fault_of_a_task_or_a_dead_process_is_told_and_a_reset_recovers():
    tools = llm.Tools("Awkward-v0", tasks=[AWKWARD_TASKS])
    tools.reset(seed=0)
    with pytest.raises(microplanet.ServerError, match="the task has a bug"):
        tools.act(["dig_above"])
    tools._episode[0].process.kill()
    with pytest.raises(microplanet.ServerDiedError):
        tools.look()
    assert "Step 0 of 100" in tools.reset(seed=0)


def test_scoring_a_model_leaves_the_scores_of_a_policy_alone(tmp_path):
    out = tmp_path / "HiddenLaws-v0"
    microplanet.evaluate("HiddenLaws-v0", lambda _, infos: 0 * infos["steps"], episodes=1, out=out, threads=0)
    before = (out / "scores.json").read_bytes()
    with pytest.raises(microplanet.InputError, match="HiddenLaws-v0: this folder has a policy's scores"):
        llm.evaluate(lambda *_: pytest.fail("A problem was played before the refusal."), tmp_path, "mine")
    assert (out / "scores.json").read_bytes() == before


@pytest.mark.long
def test_a_model_that_has_finished_can_be_scored_again(tmp_path):
    assert llm.evaluate(lambda *_: None, tmp_path, "idle") == 0
    before = (tmp_path / "Puzzle-v0/scores.json").read_bytes()
    assert llm.evaluate(lambda *_: pytest.fail("A problem was played twice."), tmp_path, "idle") == 0
    assert (tmp_path / "Puzzle-v0/scores.json").read_bytes() == before
