"""The built-in tasks, which are known without starting Node."""

import json
import sys
from collections.abc import Iterable

from microplanet._process import SERVER_FOLDER

# Each id, with what to tell the first user of it if it is outdated.
_NOTICES: dict[str, str | None] = json.loads((SERVER_FOLDER / "tasks.json").read_text())


def list_tasks() -> list[str]:
    """The built-in tasks in all their versions, such as "FindWater-v1"."""
    return list(_NOTICES)


def warn_if_outdated(tasks: Iterable[str]) -> None:
    for task in tasks:
        if notice := _NOTICES.get(task):
            _NOTICES[task] = None
            # Not a Python warning: a program that treats those as errors must go on working.
            print(notice, file=sys.stderr)
