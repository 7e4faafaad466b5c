"""Reading and editing the world of an env."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from microplanet._remote import Remote


class Planet:
    """Positions are (x, y, z) with y up; x and z wrap. Arrays are indexed [y, z, x], as the window is."""

    def __init__(self, remote: Remote) -> None:
        self._remote = remote

    @property
    def size(self) -> tuple[int, int, int]:
        """In blocks, along x, y and z."""
        shape = self._remote.describe()["planet"]
        return shape["width"], shape["height"], shape["depth"]

    def read(self, origin: Sequence[int], size: Sequence[int]) -> NDArray[np.uint8]:
        """A box as [6, y, z, x]: material, level, impurity, amount, pressure and temperature."""
        _, (frame,) = self._remote.ask("read", origin=origin, size=size)
        return np.frombuffer(frame, np.uint8).reshape(6, size[1], size[2], size[0]).copy()

    def words(self, origin: Sequence[int], size: Sequence[int]) -> NDArray[np.uint32]:
        """A box of packed block words."""
        _, (frame,) = self._remote.ask("read", origin=origin, size=size, packed=True)
        return np.frombuffer(frame, "<u4").reshape(size[1], size[2], size[0]).copy()

    def get(self, x: int, y: int, z: int) -> dict[str, Any]:
        """One block, with its material and impurity by name and its temperature also in `celsius`."""
        block: dict[str, Any] = self._remote.ask("get", position=(x, y, z))[0]["block"]
        return {**block, "celsius": float(block["celsius"])}

    def set(self, x: int, y: int, z: int, material: str, **fields: Any) -> None:
        """Replaces one block. The fields are `level`, `impurity`, `amount`, `pressure` and `celsius`."""
        self.fill((x, y, z), (1, 1, 1), material, **fields)

    def fill(self, origin: Sequence[int], size: Sequence[int], material: str, **fields: Any) -> None:
        """Replaces every block of a box, in one request."""
        self._remote.check_not_recording("edit the planet")
        self._remote.ask("set", origin=origin, size=size, block={"material": material, **fields})

    def totals(self) -> dict[str, int]:
        """The planet's `water` and `heat`, less what sun, sky and bodies added."""
        totals: dict[str, int] = self._remote.ask("totals")[0]["totals"]
        return totals
