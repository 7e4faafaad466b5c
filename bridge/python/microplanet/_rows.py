"""Reads result frames: a row for each env or body."""

import functools
import itertools
import math
import string
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

ALIGNMENT = 8
TEXT_CHARACTERS = string.ascii_letters + string.digits + string.punctuation + " \n"
INFO_TYPES = {"bool": bool, "int": int, "float": float}
# Gymnasium samples with int8 masks. The flags are 0 or 1.
VIEWED_AS = {"terminated": "bool", "truncated": "bool", "action_mask": "int8"}

Array = NDArray[Any]
Info = dict[str, Any]


def build_space(space: dict[str, Any]) -> spaces.Space[Any]:
    if space["type"] == "dict":
        return spaces.Dict({name: build_space(part) for name, part in space["spaces"].items()})
    if space["type"] == "text":
        return spaces.Text(space["maxLength"], charset=TEXT_CHARACTERS)
    low, high = (np.full(space["shape"], space[bound], space["dtype"]) for bound in ("low", "high"))
    return spaces.Box(low, high, dtype=space["dtype"])


class Layout:
    """What the reply to `make` says about every later frame."""

    def __init__(self, made: dict[str, Any]) -> None:
        self.columns = []
        for column in made["columns"]:
            dtype = np.dtype(VIEWED_AS.get(column["name"], column["dtype"])).newbyteorder("<")
            self.columns.append((tuple(column["shape"]), dtype, math.prod(column["shape"]) * dtype.itemsize))
        self.kind: str = made["observationSpace"]["type"]
        self.part_names = [column["name"] for column in made["columns"][:-5]]
        self.info_fields = []
        for field in made["description"]["info"]:
            *groups, name = field["name"].split(".")
            self.info_fields.append((groups, name, INFO_TYPES[field["type"]]))


def _padded(size: int) -> int:
    return -(-size // ALIGNMENT) * ALIGNMENT


class Rows:
    """Views of one frame, or of a new one of zeros. The methods return copies, which belong to the caller."""

    def __init__(self, layout: Layout, count: int, frame: bytes | None = None) -> None:
        *starts, size = itertools.accumulate((_padded(count * width) for *_, width in layout.columns), initial=0)
        self.layout = layout
        self.frame = bytearray(size if frame is None else frame)
        self.arrays: list[Array] = [
            np.ndarray((count, *shape), dtype, self.frame, start)
            for (shape, dtype, _), start in zip(layout.columns, starts, strict=True)
        ]
        *self.parts, self.reward, self.terminated, self.truncated, self.mask, self.values = self.arrays

    @functools.cached_property
    def each(self) -> list["Row"]:
        return [Row(self, row) for row in range(len(self.reward))]

    def put(self, chosen: Array, rows: "Rows") -> "Rows":
        """Overwrites the rows that the mask `chosen` marks."""
        for array, new in zip(self.arrays, rows.arrays, strict=True):
            array[chosen] = new
        return self

    def observations(self) -> Any:
        if self.layout.kind == "text":
            return tuple(row.observation() for row in self.each)
        return Row(self, slice(None)).observation()

    def infos(self, present: Array) -> Info:
        """Gymnasium's batched form, in which `_key` marks the envs that have `key`."""
        info: Info = {"action_mask": self.mask.copy(), "_action_mask": present.copy()}
        for (groups, name, cast), column in zip(self.layout.info_fields, self.values.T, strict=True):
            group = info
            for key in groups:
                if key not in group:
                    group[key], group[f"_{key}"] = {}, present.copy()
                group = group[key]
            group[name], group[f"_{name}"] = column.astype(cast), present.copy()
        return info


class Row:
    """Views of part of a frame. They are kept from step to step, since making one costs as much as copying it."""

    def __init__(self, rows: Rows, row: int | slice) -> None:
        self._layout = rows.layout
        self._parts = [(name, part[row]) for name, part in zip(rows.layout.part_names, rows.parts, strict=True)]
        self._mask: Array = rows.mask[row]
        self._values: Array = rows.values[row]

    def observation(self) -> Any:
        kind = self._layout.kind
        if kind == "dict":
            return {name: part.copy() for name, part in self._parts}
        _, part = self._parts[0]
        return part.tobytes().rstrip(b"\0").decode() if kind == "text" else part.copy()

    def info(self) -> Info:
        info: Info = {"action_mask": self._mask.copy()}
        values = self._values.tolist()
        for i, (groups, name, cast) in enumerate(self._layout.info_fields):
            group = info
            for key in groups:
                group = group.setdefault(key, {})
            group[name] = cast(values[i])
        return info
