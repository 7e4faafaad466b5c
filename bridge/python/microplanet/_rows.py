"""Reads result frames: a row for each env of a batch, or for each body of one world."""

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
#: Some of the rows.
Index = slice | Array
ALL = slice(None)


def build_space(space: dict[str, Any]) -> spaces.Space[Any]:
    if space["type"] == "dict":
        return spaces.Dict({name: build_space(part) for name, part in space["spaces"].items()})
    if space["type"] == "text":
        return spaces.Text(space["maxLength"], charset=TEXT_CHARACTERS)
    low, high = (np.full(space["shape"], space[bound], space["dtype"]) for bound in ("low", "high"))
    return spaces.Box(low, high, dtype=space["dtype"])


class Layout:
    """What the reply to `make` says about every later frame."""

    def __init__(self, made: dict[str, Any], agent_axis: bool = False) -> None:
        #: The axes that a row has before those of its column.
        self.axes: tuple[int, ...] = (made["description"]["bodies"],) if agent_axis else ()
        self.count: int = made["rows"] // math.prod(self.axes)
        self.columns = []
        for column in made["columns"]:
            dtype = np.dtype(VIEWED_AS.get(column["name"], column["dtype"])).newbyteorder("<")
            shape = (*self.axes, *column["shape"])
            self.columns.append((shape, dtype, math.prod(shape) * dtype.itemsize))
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
        tasks_by_key: dict[tuple[str, ...], Array] = {("action_mask",): np.ones(len(self.descriptions), bool)}
        for (_, groups, name, _), tasks in zip(self.info_fields, has, strict=True):
            for path in itertools.accumulate((key,) for key in (*groups, name)):
                tasks_by_key[path] = tasks_by_key.get(path, False) | tasks
        values = {(*groups, name): (column, cast) for column, groups, name, cast in self.info_fields}
        #: Each key of a batch's info, groups included: where it lies, its name, its mask's, and its column and type.
        self.keys = [(path[:-1], path[-1], f"_{path[-1]}", values.get(path)) for path in tasks_by_key]
        #: For each of those, a mask of the envs that have it.
        self.holders: Array = np.stack([np.resize(tasks, self.count) for tasks in tasks_by_key.values()])
        self.is_mixed = not self.holders.all()


def _padded(size: int) -> int:
    return -(-size // ALIGNMENT) * ALIGNMENT


def index_of(rows: list[int] | None) -> Index:
    """A slice wherever one will do, since that gives views."""
    if rows is None:
        return ALL
    return slice(rows[0], rows[-1] + 1) if rows == list(range(rows[0], rows[0] + len(rows))) else np.array(rows)


def take(array: Array, index: Index, copy: bool) -> Array:
    part: Array = array if index is ALL else array[index]
    return part.copy() if copy and isinstance(index, slice) else part


def _decode(text: Array) -> Any:
    return tuple(map(_decode, text)) if text.ndim > 1 else text.tobytes().rstrip(b"\0").decode()


class Rows:
    """Views of a frame that was received, or of a new one of zeros. With `copy`, a method's result is the caller's."""

    def __init__(self, layout: Layout, count: int, frame: bytes | None = None) -> None:
        *starts, size = itertools.accumulate((_padded(count * width) for *_, width in layout.columns), initial=0)
        self.layout = layout
        #: A new frame is received into this.
        self.buffer = bytearray(size if frame is None else 0)
        self.arrays: list[Array] = [
            np.ndarray((count, *shape), dtype, frame or self.buffer, start)
            for (shape, dtype, _), start in zip(layout.columns, starts, strict=True)
        ]
        self.parts = self.arrays[: len(layout.part_names)]
        named = dict(zip(layout.names, self.arrays, strict=True))
        self.reward, self.terminated, self.truncated = named["reward"], named["terminated"], named["truncated"]
        self.mask, self.values = named["action_mask"], named["info"]

    @functools.cached_property
    def each(self) -> list["Row"]:
        return [Row(self, row) for row in range(len(self.reward))]

    def put(self, index: Index, rows: "Rows") -> "Rows":
        """Overwrites some rows."""
        for array, new in zip(self.arrays, rows.arrays, strict=True):
            array[index] = new
        return self

    def ended(self, index: Index = ALL) -> Array:
        """Marks the envs of a batch whose every body has finished."""
        finished: Array = self.terminated[index] | self.truncated[index]
        return np.asarray(finished.all(axis=1)) if self.layout.axes else finished

    def observations(self, index: Index = ALL, copy: bool = True) -> Any:
        layout = self.layout
        if layout.kind == "dict":
            return {name: take(part, index, copy) for name, part in zip(layout.part_names, self.parts, strict=True)}
        return _decode(self.parts[0][index]) if layout.kind == "text" else take(self.parts[0], index, copy)

    def infos(self, holders: Array, index: Index = ALL, copy: bool = True) -> Info:
        """Gymnasium's batched form, in which `_key` marks the envs that have `key`. Those are the rows of `holders`."""
        info: Info = {}
        values = take(self.values, index, copy=False)
        for (groups, name, mask_name, field), mask in zip(self.layout.keys, holders, strict=True):
            if self.layout.is_mixed and not mask.any():
                continue
            group = info
            for key in groups:
                group = group[key]
            group[name], group[mask_name] = values[..., field[0]].astype(field[1]) if field else {}, mask
        info["action_mask"] = take(self.mask, index, copy)
        return info


class Row:
    """Views of one row of a frame. They are kept from step to step, since making one costs as much as copying it."""

    def __init__(self, rows: Rows, row: int) -> None:
        self._layout = rows.layout
        self._parts = [(name, part[row]) for name, part in zip(rows.layout.part_names, rows.parts, strict=True)]
        self._mask: Array = rows.mask[row]
        self._values: Array = rows.values[row]

    def observation(self) -> Any:
        kind = self._layout.kind
        if kind == "dict":
            return {name: part.copy() for name, part in self._parts}
        _, part = self._parts[0]
        return _decode(part) if kind == "text" else part.copy()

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
