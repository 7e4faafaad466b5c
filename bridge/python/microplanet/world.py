"""What the Gymnasium and PettingZoo envs have in common: one world, and its state."""

import contextlib
import os
from collections.abc import Iterator
from typing import Any

from microplanet._episodes import Options
from microplanet._options import seed_field
from microplanet._recording import recording_to
from microplanet._remote import Remote
from microplanet._render import Renderer
from microplanet._rows import Rows
from microplanet.errors import MicroplanetError
from microplanet.planet import Planet
from microplanet.saved import Saved, numbers_of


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
        """The present episode's goal and options, and the names of actions, materials, channels and `self` fields."""
        return self._remote.describe()

    def hash(self) -> str:
        """A digest of the whole state."""
        return self._remote.hashes()[0]

    def snapshot(self) -> bytes:
        """The whole state, which any env of the same task and options can restore, in any process."""
        return self._remote.snapshots()[0]

    def save(self) -> Saved:
        """A cheap copy of the state that only this env can restore, for search."""
        return Saved(self._remote, self._remote.ask("save", free=self._remote.take_discarded())[0]["saved"])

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
            (number,) = numbers_of([state], self._remote)
            return self._remote.begin("restore", {"saved": number, **seed_field("reseed", reseed)})
        return self._remote.restore([state], reseed)
