"""Words the server's errors with Python's names for options and calls. docs/protocol.md lists the faults."""

from collections.abc import Mapping, Sequence
from typing import Any

from microplanet import errors
from microplanet._files import PuzzleFile
from microplanet._options import GROUPS, snake_case, wire_name

ERROR_TYPES = {"input": errors.InputError, "limit": errors.LimitError, "protocol": errors.ProtocolError}
# The argument that each subject stands for. Options and the fields of a header are arguments themselves.
ARGUMENTS = {
    "options": [],
    "header": [],
    "laws": ["laws"],
    "render": ["render_options"],
    "block": [],
    "puzzle": ["puzzle"],
}

Path = Sequence[str | int]
#: The caller's name for each option that was given, by its path on the wire.
Spellings = Mapping[tuple[str | int, ...], str]


def spellings_of(options: Mapping[str, Any]) -> Spellings:
    spellings: dict[tuple[str | int, ...], str] = {}
    for name, value in options.items():
        if value is not None:
            spellings[wire_name(name),] = name
        if name in GROUPS and isinstance(value, Mapping):
            spellings.update({(name, wire_name(str(key))): str(key) for key in value})
    return spellings


def _indexed(path: Path) -> str:
    """Spells a path as Python would index it: `laws['day_length']`."""
    return f"{path[0]}{''.join(f'[{key!r}]' for key in path[1:])}"


def _is_option(path: Path) -> bool:
    """Whatever lies deeper is the user's data, whose keys were sent as they are."""
    return len(path) == 1 or (len(path) == 2 and path[0] in GROUPS)


def _locate(fault: Mapping[str, Any], spellings: Spellings) -> Path:
    """The path to the faulty value among the caller's arguments, or none if it lies elsewhere, as in a snapshot."""
    if fault.get("subject") not in ARGUMENTS:
        return []
    path = (*ARGUMENTS[fault["subject"]], *fault["path"])
    if fault["subject"] == "header" and path[:1] == ("batch",):
        path = path[1:]
    # A planet checks its own options, and does not know that they came as `planet`.
    elif fault["subject"] == "options" and path[:1] not in spellings and ("planet", *path[:1]) in spellings:
        path = ("planet", *path)
    return [
        spellings.get(path[:end], snake_case(key)) if isinstance(key, str) and _is_option(path[:end]) else key
        for end, key in enumerate(path, 1)
    ]


def _unknown_key(where: str, path: Path, known: Sequence[str]) -> errors.InputError:
    names = ", ".join(map(snake_case, known) if _is_option(path) else known)
    if len(path) > 1:
        return errors.InputError(f"{where}{_indexed(path[:-1])} has no key {path[-1]!r}; it takes: {names}.")
    # TorchRL offers `frameskip`, and withdraws it only on a TypeError with Python's own words.
    return errors.UnknownOptionError(
        f"{where}Got an unexpected keyword argument {path[0]!r}; the options are: {names}."
    )


def _puzzle_in(sent: Mapping[str, Any], fault: Mapping[str, Any]) -> object:
    """The puzzle of a request, or that of the faulty env where each has its own."""
    options = sent if "puzzle" in sent else sent.get("options")
    if isinstance(options, list):
        options = dict(zip(sent.get("envs") or range(len(options)), options, strict=False)).get(fault.get("env"))
    return (options or {}).get("puzzle")


def to_exception(
    error: Mapping[str, Any], spellings: Spellings, sent: Mapping[str, Any] | None = None
) -> errors.MicroplanetError:
    """An error with no fault, or with one that this release does not know, keeps the server's words."""
    fault = error.get("fault", {})
    path = _locate(fault, spellings)
    where = f"Env {fault['env']}: " if "env" in fault else ""
    if sent and path[:1] == ["puzzle"] and isinstance(puzzle := _puzzle_in(sent, fault), PuzzleFile):
        where += f"{puzzle.path}: "
    match fault.get("code"):
        case "unknown-key" if path:
            return _unknown_key(where, path, fault["known"])
        case "invalid" if path:
            message = f"{where}{_indexed(path)}: {fault['problem']}"
        case "misplaced" if path:
            message = f"{_indexed(path)}: give this to the env itself, as {snake_case(fault['option'])}=."
        case "other-options":
            message = (
                f"Cannot restore: the state is from an env with another {snake_case(fault['option'])}=; "
                "make one with the same options."
            )
        case "several-bodies":
            message = several_bodies(fault["task"], "several")
        case "episode-ended":
            message = f"Env {fault['env']} has ended its episode; reset it first, with options={{'reset_mask': ...}}."
        case "spill-failed":
            message = f"{fault['problem']}; point TMPDIR at a folder with room, or raise planet['memory_budget']."
        case _:
            message = error["message"]
    return ERROR_TYPES.get(error["code"], errors.ServerError)(message)


def several_bodies(task: str, count: int | str) -> str:
    return (
        f"{task} has {count} bodies that act at once; use microplanet.pettingzoo.parallel_env, "
        "or for a batch microplanet.ParallelVectorEnv."
    )
