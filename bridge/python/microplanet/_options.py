"""Turns Python's keyword arguments into the options of the wire."""

import json
import operator
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from microplanet.errors import InputError

# Options whose keys are options too. Other nested values are the user's data, and are sent as they are.
GROUPS = {"laws", "planet"}
SEEDS = {"worldSeed", "stream"}
# Options that may name a file. The server is sent the contents and never the path.
FILES = {"map", "tilesets", "legend", "surfaceRule", "noises", "ores"}
MAX_FILE_BYTES = 64 << 20


def integer(value: object, what: str) -> int:
    """Takes Python's integers, numpy's, and arrays or tensors of no dimensions."""
    if type(value) is int:
        return value
    if not isinstance(value, bool | np.bool_):
        try:
            return operator.index(value)  # type: ignore[arg-type]
        except TypeError:
            pass
    raise InputError(f"{what} is an integer, not the {type(value).__name__} {value!r}.")


def seed_value(seed: object) -> int:
    value = integer(int(seed) if isinstance(seed, str) and seed.isdecimal() else seed, "A seed")
    if value < 0:
        raise InputError(f"A seed is a non-negative integer, not {value}.")
    return value


def seed_text(seed: object) -> str:
    """Seeds travel as strings, since JavaScript rounds numbers above 2**53."""
    return str(seed_value(seed))


def seed_field(name: str, seed: object) -> dict[str, str]:
    return {} if seed is None else {name: seed_text(seed)}


def camel_case(name: str) -> str:
    return re.sub(r"_([a-z])", lambda match: match[1].upper(), name)


def _path_in(value: object) -> Path | None:
    if isinstance(value, os.PathLike):
        return Path(value)
    # Unlike Path.is_file, this is simply false for a string too long to be a path.
    if isinstance(value, str) and (value.lower().endswith(".json") or os.path.isfile(value)):  # noqa: PTH113
        return Path(value)
    return None


def _read(path: Path) -> Any:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path}: over the limit of 64 MiB for a file.")
        return json.loads(path.read_text(encoding="utf-8-sig"))
    except json.JSONDecodeError as error:
        raise InputError(f"{path}: line {error.lineno}, column {error.colno}: not valid JSON: {error.msg}.") from None
    except RecursionError:
        raise InputError(f"{path}: nested too deeply; flatten it.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8.") from None


def _files_beside_map(options: Mapping[str, Any]) -> dict[str, Path]:
    path = _path_in(options.get("map"))
    if path is None:
        return {}
    beside = {"tilesets": path.parent / "Tilesets.json", "legend": path.parent / f"{path.stem}.legend.json"}
    return {name: file for name, file in beside.items() if file.is_file()}


def to_wire(options: Mapping[str, Any]) -> dict[str, Any]:
    """An option set to None is left at its default."""
    wire: dict[str, Any] = {}
    for name, value in {**_files_beside_map(options), **options}.items():
        key = camel_case(name)
        if value is None:
            continue
        if key in GROUPS and isinstance(value, Mapping):
            wire[key] = to_wire(value)
        elif key in SEEDS:
            wire[key] = seed_text(value)
        elif key in FILES and (path := _path_in(value)):
            wire[key] = _read(path)
        else:
            wire[key] = value
    return wire


def respell(message: str, options: Mapping[str, Any]) -> str:
    """Spells the options in the server's message as the caller did, and any that it suggests in snake_case."""
    cause, takes, suggested = message.partition(" takes: ")
    message = cause + takes + re.sub(r"[A-Z]", lambda match: f"_{match[0].lower()}", suggested)
    for name, value in options.items():
        message = re.sub(rf"\b{re.escape(camel_case(name))}\b", name.replace("\\", r"\\"), message)
        if name in GROUPS and isinstance(value, Mapping):
            message = respell(message, value)
    return message
