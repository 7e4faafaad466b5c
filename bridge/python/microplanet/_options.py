"""Turns Python's keyword arguments into the options of the wire."""

import operator
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from microplanet._files import read_files
from microplanet.errors import InputError

# Options whose keys are options too. Other nested values are the user's data, and are sent as they are.
GROUPS = {"laws", "planet"}
SEEDS = {"worldSeed", "stream"}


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


def _spell(options: Mapping[str, Any]) -> dict[str, Any]:
    wire: dict[str, Any] = {}
    for name, value in options.items():
        key = camel_case(name)
        if value is None:
            continue
        if key in GROUPS and isinstance(value, Mapping):
            wire[key] = _spell(value)
        elif key in SEEDS:
            wire[key] = seed_text(value)
        else:
            wire[key] = value
    return wire


def to_wire(options: Mapping[str, Any]) -> dict[str, Any]:
    """An option set to None is left at its default."""
    return _spell(read_files(options))


def respell(message: str, options: Mapping[str, Any]) -> str:
    """Spells the options in the server's message as the caller did, and any that it suggests in snake_case."""
    cause, takes, suggested = message.partition(" takes: ")
    message = cause + takes + re.sub(r"[A-Z]", lambda match: f"_{match[0].lower()}", suggested)
    for name, value in options.items():
        message = re.sub(rf"\b{re.escape(camel_case(name))}\b", name.replace("\\", r"\\"), message)
        if name in GROUPS and isinstance(value, Mapping):
            message = respell(message, value)
    return message
