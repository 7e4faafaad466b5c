"""One request at a time over a DEALER socket, and never an endless wait."""

import json
import os
import time
import weakref
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np
import zmq

from microplanet import errors
from microplanet._process import ServerProcess

PROTOCOL_VERSION = 1
# How often a wait looks whether the server is still there.
WATCH_INTERVAL_MS = 100
SOCKET_OPTIONS = {
    zmq.LINGER: 0,
    zmq.RCVTIMEO: WATCH_INTERVAL_MS,
    zmq.SNDTIMEO: WATCH_INTERVAL_MS,
    # A new connection would be a new client, with none of this one's envs.
    zmq.RECONNECT_IVL: -1,
}
ERROR_TYPES = {"input": errors.InputError, "limit": errors.LimitError, "protocol": errors.ProtocolError}
# As plain integers, since pyzmq's enums are slow to pass.
RCVMORE, POLLIN = int(zmq.RCVMORE), int(zmq.POLLIN)

Header = dict[str, Any]


@dataclass
class ServerSettings:
    """The keyword arguments of an env that say how to reach its server."""

    endpoint: str | None = None
    token: str | None = field(default=None, repr=False)
    node: str | os.PathLike[str] | None = None
    tasks: Sequence[str] = ()
    timeout: float = 60.0

    def __post_init__(self) -> None:
        files = [self.tasks] if isinstance(self.tasks, str | os.PathLike) else self.tasks
        self.tasks = [os.path.realpath(file) for file in files]
        if self.tasks and self.endpoint is not None:
            raise errors.InputError("A shared server loads its own task files; start it with --tasks, and omit tasks=.")
        if not (isinstance(self.timeout, int | float) and self.timeout > 0):
            raise errors.InputError(f"timeout is a positive number of seconds, not {self.timeout!r}.")

    @classmethod
    def take_from(cls, arguments: dict[str, Any]) -> "ServerSettings":
        return cls(**{item.name: arguments.pop(item.name) for item in fields(cls) if item.name in arguments})


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"{type(value).__name__} is not a JSON value")


def _release(owner: int, socket: zmq.Socket[bytes], server: ServerProcess | None) -> None:
    if os.getpid() != owner:
        return
    # ZeroMQ's I/O thread would wait for ever to deliver an event to a monitor that nobody reads.
    socket.disable_monitor()
    socket.context.destroy(linger=0)
    if server is not None:
        server.stop()


class Connection:
    """A greeted link to a shared server, or to one started for it."""

    def __init__(self, settings: ServerSettings) -> None:
        self.timeout = settings.timeout
        self._owner = os.getpid()
        self._last_id = 0
        self.in_flight = False
        self._death: str | None = None
        self._max_message_bytes = 1 << 16
        if settings.endpoint is None:
            self._server: ServerProcess | None = ServerProcess(settings.node, settings.tasks)
            self._endpoint, token = self._server.endpoint, self._server.token
        else:
            self._server = None
            self._endpoint, token = settings.endpoint, settings.token or os.environ.get("MICROPLANET_TOKEN")
        # A context of its own shares neither a limit on sockets nor a fate with the rest of the program.
        self._socket: zmq.Socket[bytes] = zmq.Context().socket(zmq.DEALER)
        self.close = weakref.finalize(self, _release, self._owner, self._socket, self._server)
        try:
            self._connect()
            hello, _ = self.request(
                {"type": "hello", "version": PROTOCOL_VERSION, **({"token": token} if token else {})}
            )
        except BaseException:
            self.close()
            raise
        if self._server is not None:
            self._server.remove_socket()
        self._max_message_bytes = hello["maxMessageBytes"]
        self.server_pid: int = hello["pid"]
        self.tasks: list[str] = hello["tasks"]

    def _connect(self) -> None:
        for option, value in {**SOCKET_OPTIONS, zmq.IPV6: "[" in self._endpoint}.items():
            self._socket.set(option, value)
        self._monitor: zmq.Socket[bytes] = self._socket.get_monitor_socket(zmq.EVENT_DISCONNECTED | zmq.EVENT_CLOSED)
        try:
            self._socket.connect(self._endpoint)
        except zmq.ZMQError as error:
            raise errors.InputError(
                f"Cannot connect to {self._endpoint!r}: {error.strerror}. Give the endpoint that `serve` printed."
            ) from None

    def request(self, header: Header, frames: Sequence[bytes] = ()) -> tuple[Header, list[bytes]]:
        try:
            text = json.dumps(header, separators=(",", ":"), allow_nan=False, default=_plain)
        except (TypeError, ValueError) as error:
            raise errors.InputError(f"Cannot send this {header['type']} request: {error}.") from None
        self.send(text[1:-1].encode(), frames)
        return self.receive()

    def send(self, members: bytes, frames: Sequence[bytes] = ()) -> None:
        """`members` is the header as JSON, less its braces and its id."""
        self.check_usable()
        self._last_id += 1
        message = b'{"id":%d,%b}' % (self._last_id, members)
        size = sum(map(len, frames), len(message)) if frames else len(message)
        if size > self._max_message_bytes:
            raise errors.LimitError(
                f"A message of {size} bytes is over the server's limit of {self._max_message_bytes}; "
                "send less at once, or serve with a higher --max-message."
            )
        try:
            if self.in_flight:
                self._abandon_request()
            self.in_flight = True
            if frames:
                self._socket.send_multipart([message, *frames])
            else:
                self._socket.send(message)
        except zmq.Again:
            self._check_alive()
            raise errors.ServerTimeoutError("The server has stopped taking requests.") from None

    def stay_awake(self, seconds: float) -> None:
        """Waits for a reply without sleeping, and gives the core to any other thread that wants it."""
        end = time.perf_counter() + seconds
        awaited = [(self._socket, POLLIN)]
        while not zmq.zmq_poll(awaited, 0) and time.perf_counter() < end:
            os.sched_yield()

    def receive(self, into: bytearray | None = None, one_frame: bool = False) -> tuple[Header, list[bytes]]:
        """Waits for the reply to the last request. Its first frame goes `into` the buffer, if one is given.

        `one_frame` says that no other follows it, which saves a slow question to pyzmq.
        """
        socket = self._socket
        while True:
            first = self._next_header()
            # Most steps have nothing more to say, and are not worth parsing.
            header = {} if first == b'{"id":%d}' % self._last_id else json.loads(first)
            if not header or header["id"] == self._last_id:
                break
            self._drop_frames()
        if into is not None and "error" not in header:
            socket.recv_into(into)
        frames = []
        while not one_frame and socket.get(RCVMORE):
            frames.append(socket.recv())
        self.in_flight = False
        if "error" in header:
            raise ERROR_TYPES.get(header["error"]["code"], errors.ServerError)(header["error"]["message"])
        return header, frames

    def _next_header(self) -> bytes:
        # Counted, and not read from a clock, so that a job which was suspended does not time out on resuming.
        waited_ms = 0
        while waited_ms < 1000 * self.timeout:
            try:
                return self._socket.recv()
            except zmq.Again:
                self._check_alive()
                waited_ms += WATCH_INTERVAL_MS
        raise errors.ServerTimeoutError(
            f"The server gave no answer within {self.timeout:g} s. If it is only slow, raise timeout=."
        )

    def _drop_frames(self) -> None:
        while self._socket.get(RCVMORE):
            self._socket.recv()

    def _abandon_request(self) -> None:
        """Ctrl-C may have come between two frames, in either direction."""
        # This ends a half-sent message, or is a message itself. The server refuses both.
        self._socket.send(b"")
        self._drop_frames()

    def check_usable(self) -> None:
        if os.getpid() != self._owner:
            raise errors.InputError(
                f"This env belongs to process {self._owner} and came here by fork. Make the env in the worker, "
                "or send it there pickled."
            )
        if not self.close.alive:
            raise errors.InputError("This env is closed; make a new one.")
        if self._death is not None:
            raise errors.ServerDiedError(self._death)

    def _check_alive(self) -> None:
        if not self._monitor.poll(0):
            return
        if self._server is not None:
            self._death = f"The server (process {self._server.pid}) is gone.{self._server.last_words()}"
        elif self._last_id == 1:
            raise errors.ServerError(f"No server answers at {self._endpoint}; run `python -m microplanet serve`.")
        else:
            self._death = f"The server at {self._endpoint} is gone."
        raise errors.ServerDiedError(self._death) from None
