"""Puzzles as plain dicts, with the keys of their JSON files.

Each function also takes the settings of a server, as an env does. The first call starts one, and later calls share it.
"""

import os
import sys
import threading
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from microplanet._connection import Connection, ServerSettings
from microplanet._files import read_puzzle
from microplanet._options import seed_text
from microplanet._plain import plain
from microplanet.errors import InputError, UnknownOptionError

Puzzle = dict[str, Any]
#: A puzzle, the path of its file, or the name of one that is shipped.
Source = Mapping[str, Any] | str | os.PathLike[str]


class _Verdict(TypedDict):
    #: False means unknown, and never unsolvable.
    certified: bool
    #: They win from any reset, on their last step.
    actions: list[int]
    #: With any of these off, the actions lose or doing nothing wins.
    laws: list[str]


class Certificate(_Verdict, total=False):
    #: Why it is not certified.
    reason: str


def sample_puzzle(seed: int, *, depth: int | None = None, split: str = "train", **settings: Any) -> Puzzle:
    """The puzzle that `Puzzle-v0` plays for this seed, with the same `depth` and `split`."""
    puzzle: Puzzle = _call("sample", {}, {"seed": seed_text(seed), "depth": depth, "split": split}, settings)
    return puzzle


def mutate_puzzle(puzzle: Source, seed: int, *, edits: int | Iterable[str] = 1, **settings: Any) -> Puzzle:
    """A valid puzzle so many edits away, or with the edits of these names. It is unknown until it is certified."""
    options = {"seed": seed_text(seed), "edits": [edits] if isinstance(edits, str) else edits}
    mutant: Puzzle = _call("mutate", _puzzle_field(puzzle), options, settings)
    return mutant


def certify_puzzle(puzzle: Source, *, actions: Iterable[int | str] | None = None, **settings: Any) -> Certificate:
    """Proves it solvable by playing `actions`, by name or number, or else its own solution."""
    certificate: Certificate = _call("certify", _puzzle_field(puzzle), {"actions": actions}, settings)
    return certificate


def puzzle_id(puzzle: Source, **settings: Any) -> int:
    """The number that `info["puzzle_id"]` gives for it. Its letters, names and solution do not count."""
    number: int = _call("id", _puzzle_field(puzzle), {}, settings)
    return number


def _puzzle_field(puzzle: Source) -> dict[str, Any]:
    return {"puzzle": read_puzzle(plain(puzzle, "puzzle"))}


class _Links:
    """This process's connections, by their settings. A socket serves one thread at a time."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.lock = threading.Lock()
        self.open: dict[str, Connection] = {}


_links = _Links()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_links.forget)


def _call(call: str, fields: Mapping[str, Any], options: Mapping[str, Any], arguments: dict[str, Any]) -> Any:
    settings = ServerSettings.take_from(arguments)
    for name in arguments:
        raise UnknownOptionError(f"Got an unexpected keyword argument {name!r}.")
    given = {name: plain(value, name) for name, value in options.items() if value is not None}
    key = repr((settings.endpoint, settings.token, settings.node, settings.tasks))
    with _links.lock:
        if key not in _links.open:
            _links.open[key] = Connection(settings)
        connection = _links.open[key]
        connection.timeout = settings.timeout
        try:
            return connection.request({"type": "puzzle", "call": call, **fields, "options": given})[0]["result"]
        except InputError:
            raise
        except BaseException:
            # After Ctrl-C or a time-out the server is still at work, and only hanging up stops it.
            _links.open.pop(key).close()
            raise
