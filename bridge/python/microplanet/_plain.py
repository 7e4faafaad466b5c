"""Reduces whatever containers and numbers a caller uses to those of JSON."""

import enum
import math
import os
from collections.abc import Collection, Mapping, Set
from typing import Any

import numpy as np

from microplanet.errors import InputError

SCALARS = {str, int, bool, type(None)}


def _plain(value: Any) -> Any:
    if type(value) in SCALARS:
        return value
    if isinstance(value, enum.Enum):
        return _plain(value.value)
    if isinstance(value, float | np.floating):
        # By way of its digits, float32's 0.3 stays 0.3, and so gives the world that 0.3 gives.
        number = float(str(value))
        if not math.isfinite(number):
            raise ValueError(f"{number} is not a finite number")
        return number
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Mapping):
        return {str(_plain(key)): _plain(item) for key, item in value.items()}
    if isinstance(value, Set):
        # The order of a set differs from one process to the next.
        return sorted(map(_plain, value))
    if isinstance(value, np.ndarray):
        return [_plain(item) for item in value] if value.ndim else _plain(value[()])
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if isinstance(value, Collection) and not isinstance(value, bytes | bytearray):
        return [_plain(item) for item in value]
    raise TypeError(f"a {type(value).__name__} is no number, string, path, sequence, set or mapping")


def plain(value: object, name: str) -> Any:
    """`name` is that of the argument, for the error."""
    try:
        return _plain(value)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name}: {error}.") from None
    except RecursionError:
        raise InputError(f"{name}: it is nested too deeply, or contains itself.") from None


def plain_arguments(arguments: Mapping[str, Any]) -> dict[str, Any]:
    return {name: plain(value, name) for name, value in arguments.items()}
