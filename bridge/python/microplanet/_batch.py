"""What the Gymnasium and Stable-Baselines3 batches have in common."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from microplanet._episodes import Options
from microplanet._options import integer
from microplanet._remote import Remote
from microplanet._rows import Array
from microplanet.errors import InputError
from microplanet.planet import Planets


class Batch:
    _remote: Remote

    @property
    def episode_seeds(self) -> list[int]:
        """The seed of each env's present episode, also when it began with an automatic reset."""
        return [int(seed) for seed in self._remote.ask_episodes("seeds")]

    @property
    def episode_options(self) -> list[dict[str, Any]]:
        """The options of each env's present episode that differ from the constructor's."""
        return self._remote.episode_options()

    def queue(self, options: Options | Sequence[Options | None], envs: Iterable[int] | None = None) -> None:
        """Options for the next automatic reset of `envs`, or of all: one dict, or a dict or None for each of them."""
        remote = self._remote
        chosen = range(remote.count) if envs is None else [integer(env, "An env's number") for env in envs]
        wire: object
        if isinstance(options, Mapping):
            wire = remote.speller.to_queued(options)
        else:
            wire = [remote.speller.to_queued(entry) for entry in one_for_each(options, len(chosen), "options")]
        if chosen:
            remote.queue(wire, envs=list(chosen))

    def snapshot(self) -> list[bytes]:
        return self._remote.snapshots()

    def hash(self) -> list[str]:
        return self._remote.hashes()

    def describe(self, env: int = 0) -> dict[str, Any]:
        """The description of one env's present episode."""
        if not 0 <= integer(env, "An env's number") < self._remote.count:
            raise InputError(f"describe() takes the number of an env, from 0 to {self._remote.count - 1}.")
        return self._remote.describe(int(env))

    def action_masks(self) -> Array:
        return self._remote.action_masks()

    def expert_actions(self, name: str | None = None, envs: ArrayLike | None = None) -> Array:
        """What each task's scripted solver would do now, in the shape that `step` takes. Asking changes nothing."""
        remote = self._remote
        return np.array(remote.expert_actions(name, remote.choose(envs))).reshape(-1, *remote.layout.axes)

    @property
    def planets(self) -> Planets:
        return Planets(self._remote)

    def positions(self, envs: ArrayLike | None = None) -> Array:
        """Where each body is on its planet, with (x, y, z) along the last axis."""
        remote = self._remote
        header, _ = remote.ask("locate", envs=remote.choose(envs))
        return np.array(header["positions"]).reshape(-1, *remote.layout.axes, 3)


def one_for_each(entries: Any, count: int, name: str) -> list[object]:
    """Checks the argument `name`, which holds options for each of `count` envs."""
    if isinstance(entries, Mapping | str) or not hasattr(entries, "__len__") or len(entries) != count:
        raise InputError(f"Expected {name} to be a list of {count} entries, with a dict or None for each env.")
    return list(entries)
