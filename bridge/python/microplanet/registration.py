"""Gives every task a Gymnasium id."""

import os
from collections.abc import Iterable
from typing import Any

import gymnasium as gym

from microplanet._connection import Connection, ServerSettings
from microplanet._options import NAMESPACE
from microplanet._tasks import list_tasks


def _register(tasks: Iterable[str], settings: dict[str, Any]) -> list[str]:
    ids = []
    for task in tasks:
        ids.append(f"{NAMESPACE}/{task}")
        gym.registry.pop(ids[-1], None)
        gym.register(
            ids[-1],
            entry_point="microplanet.env:RegisteredEnv",
            vector_entry_point="microplanet.vector:VectorEnv",
            # A restore may take the place of the first reset, and the env itself refuses a step before both.
            order_enforce=False,
            kwargs={"task": task, **settings},
        )
    return ids


def register_built_in_tasks() -> None:
    _register(list_tasks(), {})


def register_tasks(*files: str | os.PathLike[str], **settings: Any) -> list[str]:
    """Registers the tasks in your own JavaScript files, or those of the server at `endpoint=`. Returns their ids."""
    server = ServerSettings(tasks=[os.fspath(file) for file in files], **settings)
    connection = Connection(server)
    connection.close()
    built_in = list_tasks()
    own = [task for task in connection.tasks if task not in built_in]
    return _register(own, {**settings, "tasks": server.tasks})
