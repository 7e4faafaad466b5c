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
        self.names: list[str] = [column["name"] for column in made["columns"]]
        self.part_names = self.names[: len(made["observationSpace"].get("spaces", [None]))]
        #: One for each task. Env i plays task i mod n.
        self.descriptions: list[dict[str, Any]] = made.get("descriptions", [made["description"]])
        fields = made["description"]["info"]
        self.info_fields = []
        for column, field in enumerate(fields):
            *groups, name = field["name"].split(".")
            self.info_fields.append((column, groups, name, INFO_TYPES[field["type"]]))
        has = np.array([[field in task["info"] for task in self.descriptions] for field in fields])
        #: By task, the fields that it has.
        self.own_fields = [list(itertools.compress(self.info_fields, own)) for own in has.T]
        #: By field, a mask of the envs that have it, or None if all do.
        self.holders = [None if tasks.all() else np.resize(tasks, made["rows"]) for tasks in has]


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
        self.parts = self.arrays[: len(layout.part_names)]
        named = dict(zip(layout.names, self.arrays, strict=True))
        self.reward, self.terminated, self.truncated = named["reward"], named["terminated"], named["truncated"]
        self.mask, self.values = named["action_mask"], named["info"]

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
        for (column, groups, name, cast), holders in zip(self.layout.info_fields, self.layout.holders, strict=True):
            have = present if holders is None else present & holders
            if holders is not None and not have.any():
                continue
            group = info
            for key in groups:
                if key not in group:
                    group[key], group[f"_{key}"] = {}, have.copy()
                elif len(self.layout.descriptions) > 1:
                    group[f"_{key}"] |= have
                group = group[key]
            group[name], group[f"_{name}"] = self.values[:, column].astype(cast), have.copy()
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

    def info(self, env: int = 0) -> Info:
        """`env` is the number in its batch of the env that this row is from."""
        own_fields = self._layout.own_fields
        info: Info = {"action_mask": self._mask.copy()}
        values = self._values.tolist()
        for column, groups, name, cast in own_fields[env % len(own_fields)]:
            group = info
            for key in groups:
                group = group.setdefault(key, {})
            group[name] = cast(values[column])
        return info
