"""What the Gymnasium and PettingZoo envs have in common: one world, and its state."""

import contextlib
import os
import weakref
from collections.abc import Iterator
from typing import Any

from microplanet._episodes import Options
from microplanet._options import seed_field
from microplanet._recording import recording_to
from microplanet._remote import Remote
from microplanet._render import Renderer
from microplanet._rows import Rows
from microplanet.errors import InputError, MicroplanetError
from microplanet.planet import Planet


class Saved:
    """A state kept on the server. It is released by `free()`, by garbage collection, or with its env."""

    def __init__(self, remote: Remote, number: int) -> None:
        self._remote = remote
        self._number = number
        # A finalizer can run in the middle of a request, so it only leaves a note.
        self._discard = weakref.finalize(self, remote.discarded.append, number)

    def free(self) -> None:
        if self._discard.alive and self._remote.connection.close.alive:
            self._discard()
            self._remote.free_discarded()

    def __reduce__(self) -> str:
        raise TypeError("A saved state stays on its server; use snapshot() for one that can be copied or pickled.")


class World:
    _remote: Remote
    _renderer: Renderer

    @property
    def server_pid(self) -> int:
        return self._remote.connection.server_pid

    @property
    def episode_seed(self) -> int | None:
        """The seed of the present episode, also when `reset` was given none."""
        return self._remote.seed

    @property
    def episode_options(self) -> dict[str, Any]:
        """The present episode's options that differ from the constructor's. With its seed they play it again."""
        return self._remote.episode_options()[0]

    def queue(self, options: Options) -> None:
        """Options for the next reset that has no seed and no options, such as an automatic one."""
        self._remote.queue(self._remote.speller.to_queued(options))

    @property
    def planet(self) -> Planet:
        return Planet(self._remote)

    def positions(self) -> list[tuple[int, int, int]]:
        """Where each body is on the planet, as (x, y, z)."""
        return [(x, y, z) for x, y, z in self._remote.ask("locate")[0]["positions"]]

    def describe(self) -> dict[str, Any]:
        """The goal in words, the names of actions, materials, channels and `self` fields, and the Celsius table."""
        return self._remote.describe()

    def hash(self) -> str:
        """A digest of the whole state."""
        return self._remote.hashes()[0]

    def snapshot(self) -> bytes:
        """The whole state, which any env of the same task and options can restore, in any process."""
        return self._remote.snapshots()[0]

    def save(self) -> Saved:
        """A cheap copy of the state that only this env can restore, for search."""
        self._remote.free_discarded()
        return Saved(self._remote, self._remote.ask("save")[0]["saved"])

    def render(self) -> Any:
        """By `render_mode`: an array of height x width x RGB, a text, or nothing after showing a picture."""
        return self._renderer.draw(self._remote)[0]

    @contextlib.contextmanager
    def record(self, path: str | os.PathLike[str]) -> Iterator[None]:
        """Writes the episodes that begin inside the `with` block to a file, for `microplanet replay` and the viewer."""
        self._remote.check_not_recording("start another")
        blank = self._remote.ask("record", on=True)[0]["recording"]
        try:
            with recording_to(path, blank) as self._remote.recorder:
                yield
        finally:
            self._remote.recorder = None
            # The env may have been closed inside the block, or its server may be gone.
            with contextlib.suppress(MicroplanetError):
                self._remote.ask("record", on=False)

    def close(self) -> None:
        self._remote.close()

    def _reset(self, seed: int | None, options: Options | None) -> Rows:
        return self._remote.begin("reset", {**seed_field("seed", seed), **self._remote.speller.reset_field(options)})

    def _restore(self, state: bytes | Saved, reseed: int | None) -> Rows:
        self._remote.check_not_recording("restore a state")
        if isinstance(state, Saved):
            if state._remote is not self._remote:
                raise InputError("This state was saved by another env; use snapshot() to carry one across.")
            return self._remote.begin("restore", {"saved": state._number, **seed_field("reseed", reseed)})
        return self._remote.restore([state], reseed)
