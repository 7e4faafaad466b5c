"""An env or a batch on a server. Each library's interface is a thin layer over this."""

import contextlib
import copy
import dataclasses
import sys
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from microplanet._connection import Connection, Header, ServerSettings
from microplanet._episodes import EpisodeSpeller, from_wire
from microplanet._options import integer, seed_field, task_name, task_names, to_wire
from microplanet._recording import Recorder
from microplanet._rows import Array, Layout, Rows, build_space
from microplanet._tasks import warn_if_outdated
from microplanet._wording import Spellings, spellings_of
from microplanet.errors import InputError, MicroplanetError, ServerError

CLOSE_TIMEOUT = 0.5
# More than the header of an `upload` takes.
HEADER_BYTES = 256
# In seconds. A core that has gone idle takes longer to wake than one env takes to step. Windows cannot yield.
AWAKE_WAIT = 0 if sys.platform == "win32" else 0.0005


class Remote:
    """Pickling one stores its snapshots and queued options; unpickling makes another, on a connection of its own."""

    def __init__(self, task: str | Sequence[str], arguments: dict[str, Any], batch: Header | None = None) -> None:
        options = dict(arguments)
        settings = ServerSettings.take_from(options)
        ids = task_names(task) if batch else task_name(task)
        warn_if_outdated([ids] if isinstance(ids, str) else ids)
        request = {"type": "make", "task": ids, "options": to_wire(options, settings.node, ids), "lockstep": True}
        if batch:
            request["batch"] = batch
        self._open(settings, request, spellings_of(options))

    def _open(self, settings: ServerSettings, request: Header, spellings: Spellings | None = None) -> None:
        self._settings = settings
        self.connection = Connection(settings, spellings)
        try:
            self._made, _ = self.connection.request(request)
        except BaseException:
            self.connection.close()
            raise
        self._env: int = self._made["env"]
        self.count: int = self._made["rows"]
        self.layout = Layout(self._made)
        # A pickle names whole ids, since a name with no version will mean another task in a later release.
        ids = [description["task"] for description in self.layout.descriptions]
        self._make = {**request, "task": ids[0] if isinstance(request["task"], str) else ids}
        self.speller = EpisodeSpeller(self._made.get("optionNames"), settings.node)
        self._has_queued = False
        #: The latest result for every env or body. Each step overwrites it.
        self.rows = Rows(self.layout, self.count)
        self._started = False
        #: The seed of the episode, for a single env.
        self.seed: int | None = None
        #: The numbers of saved states that the server is yet to be told to free.
        self.discarded: list[int] = []
        self.recorder: Recorder | None = None
        # Whether the server may have moved on from `rows` without this side having seen it.
        self._in_doubt = False

    def describe(self, env: int = 0) -> dict[str, Any]:
        descriptions = self.layout.descriptions
        return copy.deepcopy(descriptions[env % len(descriptions)])

    def observation_space(self) -> spaces.Space[Any]:
        return build_space(self._made["observationSpace"])

    def action_space(self) -> "spaces.Discrete[np.int64]":
        return spaces.Discrete(len(self._made["description"]["actions"]))

    def action_masks(self) -> Array:
        if not self._started:
            raise InputError("There is no episode yet; call reset() first.")
        return self.rows.mask.astype(bool)

    def ask(self, kind: str, **fields: Any) -> tuple[Header, list[bytes]]:
        return self.connection.request({"type": kind, "env": self._env, **fields})

    def check_not_recording(self, deed: str) -> None:
        if self.recorder:
            raise InputError(f"A recording holds only seeds, options and actions, so you cannot {deed} while it runs.")

    def hashes(self) -> list[str]:
        hashes: list[str] = self.ask("hash")[0]["hashes"]
        return hashes

    def snapshots(self) -> list[bytes]:
        return self.ask("snapshot")[1]

    def ask_episodes(self, name: str) -> list[Any]:
        """The `seeds`, the `options` or the `queued` options: an entry for each world."""
        entries: list[Any] = self.ask("episodes", **{"with": [name]})[0][name]
        return entries

    def episode_options(self) -> list[dict[str, Any]]:
        return [from_wire(options) for options in self.ask_episodes("options")]

    def queue(self, options: object, **fields: Any) -> None:
        if options is not None:
            self._has_queued = True
            self.ask("queue", options=options, **fields)

    def begin(self, kind: str, fields: Header, frames: Sequence[bytes] = (), chosen: Array | None = None) -> Rows:
        """Resets, restores or observes all envs, or those that the mask `chosen` marks. Returns the rows of those."""
        chosen = np.ones(self.count, bool) if chosen is None else chosen
        if not chosen.all():
            fields["envs"] = np.flatnonzero(chosen).tolist()
        in_doubt, self._in_doubt = self._in_doubt, True
        try:
            header, (frame,) = self.connection.request({"type": kind, "env": self._env, **fields}, frames)
        except InputError:
            self._in_doubt = in_doubt
            raise
        rows = Rows(self.layout, int(chosen.sum()), frame)
        self.rows.put(chosen, rows)
        if "seed" in header:
            self.seed = int(header["seed"])
        if self.recorder and kind == "reset":
            self.recorder.add(header["recorded"])
        # Observing shows the present, but not the step that led to it.
        self._started, self._in_doubt = True, in_doubt and ("envs" in fields or kind == "observe")
        return rows

    def restore(self, snapshots: Sequence[object], reseed: int | None = None, chosen: Array | None = None) -> Rows:
        frames = []
        for snapshot in snapshots:
            if not isinstance(snapshot, bytes | bytearray | memoryview):
                raise InputError(f"A snapshot is the bytes that snapshot() returned, not a {type(snapshot).__name__}.")
            frames.append(bytes(snapshot))
        fields: Header = {**seed_field("reseed", reseed)}
        # The other half leaves room for the header, which may list the envs.
        if sum(map(len, frames)) <= self.connection.max_message_bytes // 2:
            return self.begin("restore", fields, frames, chosen)
        self._upload(frames)
        return self.begin("restore", {**fields, "uploaded": True}, (), chosen)

    def _upload(self, snapshots: Sequence[bytes]) -> None:
        """Sends in pieces what would not fit in one message. Nothing moves until the `restore` that follows."""
        piece = self.connection.max_message_bytes - HEADER_BYTES
        for index, snapshot in enumerate(snapshots):
            for offset in range(0, max(len(snapshot), 1), piece):
                header = {"type": "upload", "env": self._env, "index": index, "offset": offset, "size": len(snapshot)}
                self.connection.request(header, [snapshot[offset : offset + piece]])

    def free_discarded(self) -> None:
        numbers = [self.discarded.pop() for _ in range(len(self.discarded))]
        if numbers:
            self.ask("free", saved=numbers)

    def send_step(self, actions: list[int]) -> None:
        if self._in_doubt:
            self.connection.check_usable()
            raise InputError(
                "An earlier call was interrupted or failed, so its result was never seen; call reset() or restore()."
            )
        self._in_doubt = True
        try:
            self.connection.send(b'"type":"step","env":%d,"actions":%a' % (self._env, actions))
        except InputError:
            self._in_doubt = False
            raise

    def receive_step(self) -> tuple[Rows, Rows | None]:
        """The results, and under same-step autoreset the last rows of the episodes that ended."""
        rows = self.rows
        batch = self._make.get("batch")
        if not batch:
            self.connection.stay_awake(AWAKE_WAIT)
        try:
            header, frames = self.connection.receive(
                rows.frame, one_frame=not batch or batch["autoreset"] != "same-step"
            )
        except InputError:
            self._in_doubt = False
            raise
        final = Rows(self.layout, int((rows.terminated | rows.truncated).sum()), frames[0]) if frames else None
        if self.recorder:
            self.recorder.add(header["recorded"])
        self._in_doubt = False
        return rows, final

    def close(self) -> None:
        if self._settings.endpoint is not None:
            # Hanging up frees the env too, but not while a forked child still holds the connection.
            with contextlib.suppress(MicroplanetError):
                self.connection.timeout = CLOSE_TIMEOUT
                self.ask("close")
        self.connection.close()

    def __getstate__(self) -> tuple[Any, ...]:
        """The settings, the request that made the env and its snapshots, and then any queued options by world."""
        queued = self.ask_episodes("queued") if self._has_queued else []
        return self._settings, self._make, self.snapshots() if self._started else [], *queued

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        settings, request, snapshots, *queued = state
        try:
            self._open(settings, request)
        except ServerError as error:
            if settings.endpoint is None:
                raise
            # A pickle may outlive the shared server that its env was on.
            warnings.warn(f"{error} This copy of the env starts a server of its own.", stacklevel=2)
            self._open(dataclasses.replace(settings, endpoint=None, token=None), request)
        if snapshots:
            self.restore(snapshots)
        if queued:
            self.queue(queued if "batch" in request else queued[0])


def batch_actions(actions: object, count: int) -> list[int]:
    array = np.asarray(actions)
    if array.shape != (count,) or array.dtype.kind not in "iu":
        raise InputError(f"Expected {count} integer actions, not an array of {array.dtype} with shape {array.shape}.")
    listed: list[int] = array.tolist()
    return listed


def open_batch(
    task: str | Sequence[str], options: dict[str, Any], num_envs: int, threads: int | None, autoreset: str
) -> Remote:
    batch = {"numEnvs": integer(num_envs, "num_envs"), "autoreset": autoreset}
    if threads is not None:
        batch["threads"] = integer(threads, "threads")
    return Remote(task, options, batch)
