"""The `scores.json` that `microplanet report` reads. `agents/scores.ts` defines it."""

import dataclasses
import json
import os
from pathlib import Path
from typing import Any

from microplanet._files import read_json
from microplanet._options import task_name
from microplanet._write import prepare_output, write_file
from microplanet.errors import InputError

FORMAT, VERSION = "microplanet-scores", 1
#: The group under which a report shows the scores that `evaluate` files.
OWN_GROUP = "evaluate"


@dataclasses.dataclass(frozen=True)
class Destination:
    file: Path
    task: str
    agent: str


def _read_object(path: Path) -> dict[str, Any]:
    document = read_json(path)
    return document if isinstance(document, dict) else {}


def _is_scores(path: Path) -> bool:
    return _read_object(path).get("format") == FORMAT


def _task_of_run(folder: Path) -> str:
    if _read_object(folder / "run.json").get("format") != "microplanet-run":
        raise InputError(f"{folder}: Microplanet did not write its run.json; choose another folder.")
    tasks = _read_object(folder / "config.json").get("task")
    return "+".join(map(task_name, tasks if isinstance(tasks, list) else [tasks]))


def prepare_scores(out: object, task: str, name: str | None) -> Destination:
    """Refuses a folder whose scores came from a sweep or from another task, or that holds a run of another task."""
    if not isinstance(out, str | os.PathLike) or out == "":
        raise InputError(f"out is the path of a folder, not {out!r}.")
    folder = Path(os.path.abspath(os.path.expanduser(out)))  # noqa: PTH100, PTH111
    file = prepare_output(folder / "scores.json", _is_scores)
    old = _read_object(file) if file.exists() and file.stat().st_size > 0 else None
    if old and old.get("version") != VERSION:
        raise InputError(f"{file}: it has version {old.get('version')}; use the release that wrote it.")
    taken = old.get("task") if old else _task_of_run(folder) if (folder / "run.json").exists() else task
    if taken != task:
        raise InputError(f"{folder}: this folder is for {taken}, not {task}; choose another.")
    if old and old.get("group") != OWN_GROUP:
        raise InputError(f"{folder}: its scores are not from evaluate; choose another.")
    return Destination(file, task, name or folder.name)


def write_scores(destination: Destination, score: dict[str, Any]) -> None:
    about = {"group": OWN_GROUP, "task": destination.task, "agent": destination.agent}
    text = json.dumps({"format": FORMAT, "version": VERSION, **about, "tests": {"test": score}}, indent=2)
    write_file(destination.file, f"{text}\n".encode(), _is_scores)
