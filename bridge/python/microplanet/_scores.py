"""The `scores.json` that `microplanet report` reads. `agents/scores.ts` defines it."""

import dataclasses
import json
import os
from pathlib import Path
from typing import Any

from microplanet._files import read_json
from microplanet._write import prepare_output, write_file
from microplanet.errors import InputError

FORMAT, VERSION = "microplanet-scores", 1
#: The group under which a report shows the scores that `evaluate` files.
OWN_GROUP = "evaluate"
#: The `plan` of scores on the list of problems for language models.
LIST_PLAN = {"list": "llm"}


@dataclasses.dataclass(frozen=True)
class Destination:
    file: Path
    task: str
    agent: str
    #: Decimal digits. A report pools the scores of one agent that differ in this.
    training_seed: str | None


def _read_object(path: Path) -> dict[str, Any]:
    document = read_json(path)
    return document if isinstance(document, dict) else {}


def _is_scores(path: Path) -> bool:
    return _read_object(path).get("format") == FORMAT


def prepare_scores(
    out: object, task: str, name: str | None, training_seed: str | None = None, test: str | None = None
) -> Destination:
    """Refuses a folder whose scores came from a sweep, or are of another task, test or training seed.

    Those would be lost. In a run's folder, the new scores would pass for that run's. Without a `test`, the new
    scores are a language model's, on its list of problems.
    """
    if not isinstance(out, str | os.PathLike) or out == "":
        raise InputError(f"out is the path of a folder, not {out!r}.")
    folder = Path(os.path.abspath(os.path.expanduser(out)))  # noqa: PTH100, PTH111
    if (folder / "run.json").exists():
        raise InputError(f"{folder}: this is a run's folder; give the scores one of their own.")
    file = prepare_output(folder / "scores.json", _is_scores)
    old = _read_object(file) if file.exists() and file.stat().st_size > 0 else None
    if old and old.get("version") != VERSION:
        raise InputError(
            f"{file}: it has version {old.get('version')!r}, not {VERSION}; use the release that wrote it."
        )
    if old and old.get("task") != task:
        raise InputError(f"{folder}: this folder is for {old.get('task')}, not {task}; choose another.")
    if old and old.get("group") != OWN_GROUP:
        raise InputError(f"{folder}: its scores are not from evaluate; choose another.")
    if old and not test and old.get("plan") != LIST_PLAN:
        raise InputError(f"{folder}: this folder has a policy's scores, not a language model's; choose another.")
    if old and test and (other := next((each for each in old.get("tests", {}) if each != test), None)):
        raise InputError(f"{folder}: this folder is for the test {other!r}, not {test!r}; choose another.")
    if old and training_seed and (seed := old.get("trainingSeed", training_seed)) != training_seed:
        raise InputError(f"{folder}: this folder is for the training seed {seed}, not {training_seed}; choose another.")
    return Destination(file, task, name or folder.name, training_seed)


def name_test(options: dict[str, Any]) -> str:
    """What a report calls a test, so that scores on unlike worlds do not look alike."""
    forms = {"split": "{}", "difficulty": "{}", "lawSplit": "{} laws", "worldSeed": "world {}", "depth": "depth {}"}
    return ", ".join(form.format(options[key]) for key, form in forms.items() if options.get(key) is not None)


def write_scores(destination: Destination, score: dict[str, Any], options: dict[str, Any]) -> None:
    """`options` are the env's, as the server describes them."""
    write_tests(destination, {name_test(options): score}, {"env": options})


def write_tests(destination: Destination, tests: dict[str, Any], plan: dict[str, Any]) -> None:
    about = {"group": OWN_GROUP, "task": destination.task, "agent": destination.agent}
    if destination.training_seed is not None:
        about["trainingSeed"] = destination.training_seed
    results = {"plan": plan, "tests": tests}
    text = json.dumps({"format": FORMAT, "version": VERSION, **about, **results}, indent=2)
    write_file(destination.file, f"{text}\n".encode(), _is_scores)
