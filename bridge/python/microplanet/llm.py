"""The tools for language models as a plain class, and the fixed list of problems on which models are compared."""

import hashlib
import json
import os
import statistics
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from microplanet._files import read_json
from microplanet._recording import FORMAT as RECORDING_FORMAT
from microplanet._scores import LIST_PLAN, name_test, prepare_scores, write_tests
from microplanet._tool_host import shared_host
from microplanet._tools import Tools
from microplanet._write import prepare_output, write_file
from microplanet.errors import InputError

__all__ = ["Tools", "definitions", "evaluate", "problems"]

PROGRESS_FORMAT = "microplanet-llm-progress"
Result = dict[str, Any]


def problems() -> list[dict[str, Any]]:
    """The fixed list. Each problem has a `task`, `options` and a `seed`, which are the arguments of `Tools.reset`."""
    return list(shared_host().ask("catalogue")["problems"])


def definitions() -> list[dict[str, Any]]:
    """The tools as JSON Schemas, in the form that chat endpoints take as `tools`."""
    return list(shared_host().ask("catalogue")["tools"])


def _is_own(path: Path) -> bool:
    document = read_json(path)
    return isinstance(document, dict) and document.get("format") in (PROGRESS_FORMAT, RECORDING_FORMAT)


def _earlier_results(progress: Path, about: Mapping[str, Any]) -> list[Result]:
    if not progress.exists() or progress.stat().st_size == 0:
        return []
    earlier = read_json(progress)
    if any(earlier.get(key) != value for key, value in about.items()):
        raise InputError(f"{progress.parent}: this folder is for another model or list; choose another.")
    return list(earlier["results"])


def _score(results: Sequence[Result]) -> dict[str, Any]:
    trial_count = max(len(result["trials"]) for result in results)
    score = {
        "successes": [int(result["success"]) for result in results],
        "returns": [result["return"] for result in results],
        "achievements": {},
        "hash": hashlib.sha256("".join(result["hash"] for result in results).encode()).hexdigest(),
    }
    # A trial that was never reached is lost.
    by_trial = [sum(sum(result["trials"][i : i + 1]) for result in results) / len(results) for i in range(trial_count)]
    return {**score, "trials": by_trial} if by_trial else score


def evaluate(play: Callable[[Tools, str], object], out: str | os.PathLike[str], name: str) -> float:
    """Calls `play(tools, first_message)` for each problem of the list, and gives the share that it won.

    `out` gets a recording of each episode, and scores under `name` for `microplanet report`. If `play` raises, the
    episodes before are kept, and another call goes on from there.
    """
    if not (isinstance(name, str) and name):
        raise InputError(f"name is what a report calls the model, such as 'mine', not {name!r}.")
    listed, folder = problems(), Path(out)
    progress = prepare_output(folder / "progress.json", _is_own)
    about = {"format": PROGRESS_FORMAT, "name": name, "problems": listed}
    results = _earlier_results(progress, about)
    destinations = {task: prepare_scores(folder / task, task, name) for task in {each["task"] for each in listed}}

    tools = Tools(record=True)
    for number in range(len(results), len(listed)):
        file = prepare_output(progress.parent / "recordings" / f"{number:02}.json", _is_own)
        play(tools, tools.reset(**listed[number]))
        recording = tools.recording
        assert recording is not None
        end = recording["episodes"][0]["hashes"][-1]
        results.append({"success": tools.success, "return": tools.reward, "trials": tools.trials, "hash": end})
        write_file(file, json.dumps(recording).encode(), _is_own)
        write_file(progress, json.dumps({**about, "results": results}).encode(), _is_own)

    for task, destination in destinations.items():
        tests: dict[str, list[Result]] = {}
        for problem, result in zip(listed, results, strict=True):
            if problem["task"] == task:
                tests.setdefault(name_test({"difficulty": "normal", **problem["options"]}), []).append(result)
        write_tests(destination, {test: _score(each) for test, each in tests.items()}, LIST_PLAN)
    return statistics.fmean(result["success"] for result in results)
