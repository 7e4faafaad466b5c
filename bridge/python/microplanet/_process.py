"""Starts and stops the Node server that this package carries."""

import collections
import contextlib
import functools
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from microplanet.errors import ServerError, ServerTimeoutError

if sys.platform == "linux":
    import resource

SERVER_FOLDER = Path(__file__).parent / "server"
OLDEST_NODE = (20, 19)
KEPT_LINES = 20
# Seconds that a server gets to leave by itself.
EXIT_GRACE = 0.5
START_TIMEOUT = 120.0
WAIT_SLICE = 0.1
JOB_SIGNALS = {getattr(signal, f"SIG{name}", None) for name in ("HUP", "INT", "QUIT", "TERM", "USR2", "ALRM", "XCPU")}
NODE_REMEDY = "Install Node.js 20.19 or later and put it on PATH, or name it in MICROPLANET_NODE or with node=."


def _wait_for_start(has_started: Callable[[float], bool]) -> bool:
    """Counts short waits and reads no clock, so that a job which was suspended does not time out on resuming."""
    return any(has_started(WAIT_SLICE) for _ in range(round(START_TIMEOUT / WAIT_SLICE)))


def _has_exited(process: subprocess.Popen[Any], within: float) -> bool:
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(within)
    return process.returncode is not None


@functools.cache
def _check_version(node: str) -> None:
    try:
        # A session of its own keeps it from signals that are meant for the job.
        process = subprocess.Popen(
            [node, "--version"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True
        )
    except OSError as error:
        raise ServerError(f"Cannot run {node}: {error}. {NODE_REMEDY}") from None
    if not _wait_for_start(functools.partial(_has_exited, process)):
        process.kill()
    output, complaint = process.communicate()
    version = re.match(r"v(\d+)\.(\d+)", output)
    if version is None:
        raise ServerError(f"{node} gave no version of Node.js. {NODE_REMEDY}\n{complaint}".strip())
    if (int(version[1]), int(version[2])) < OLDEST_NODE:
        raise ServerError(f"{node} is Node.js {output.strip()}, which is too old. {NODE_REMEDY}")


def _node_flags() -> list[str]:
    """Node gives each WebAssembly memory 10 GiB of address space in place of bounds checks, which is faster."""
    if sys.platform == "linux" and resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
        return ["--disable-wasm-trap-handler"]
    return []


def server_command(node: str | os.PathLike[str] | None = None) -> list[str]:
    """The command that runs the bundled `microplanet`, to which its arguments are added."""
    name = os.path.expanduser(node or os.environ.get("MICROPLANET_NODE") or "node")  # noqa: PTH111
    path = shutil.which(name)
    if path is None:
        raise ServerError(f"Node.js was not found as {name!r}. {NODE_REMEDY}")
    _check_version(path)
    return [path, *_node_flags(), str(SERVER_FOLDER / "lib" / "serve-main.mjs")]


def _pass_on(text: str) -> None:
    """The terminal may have closed. The server's output must still be read, or it would block."""
    with contextlib.suppress(OSError, ValueError):
        print(text, end="", file=sys.stderr)


class ServerProcess:
    """A server for one client. It leaves when its standard input closes, and no signal but SIGKILL ends it."""

    def __init__(self, node: str | os.PathLike[str] | None, task_files: Sequence[str]) -> None:
        command = [*server_command(node), "serve", "--json", "--attached", *(f"--tasks={file}" for file in task_files)]
        try:
            self._start(command)
        except ServerError:
            # Node undoes any shield from signals that it inherits, so one can end it in its first moments.
            if -self._process.returncode not in JOB_SIGNALS:
                raise
            self._start(command)

    def _start(self, command: Sequence[str]) -> None:
        self._process = subprocess.Popen(
            command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        _running.add(self)
        self.pid = self._process.pid
        self.endpoint = ""
        self.token: str | None = None
        self._lines: collections.deque[str] = collections.deque(maxlen=KEPT_LINES)
        self._started = threading.Event()
        self._reader = threading.Thread(target=self._read_output, name="microplanet server output", daemon=True)
        self._reader.start()
        try:
            if not _wait_for_start(self._started.wait):
                raise ServerTimeoutError(f"The server did not start within {START_TIMEOUT:g} s.{self.last_words()}")
            if not self.endpoint:
                raise ServerError(f"The server could not start.{self.last_words()}")
        except BaseException:
            self.stop()
            raise

    def _read_output(self) -> None:
        """Picks out the address, and passes on what else is printed: warnings, and the output of a user's task."""
        assert self._process.stdout is not None
        with self._process.stdout as output:
            for raw in output:
                line = raw.decode(errors="replace")
                if self.endpoint:
                    self._lines.append(line)
                    _pass_on(line)
                elif line.startswith('{"endpoint":'):
                    address = json.loads(line)
                    self.endpoint, self.token = address["endpoint"], address.get("token")
                    _pass_on("".join(self._lines))
                    self._started.set()
                else:
                    self._lines.append(line)
        self._started.set()

    def last_words(self) -> str:
        """How the server ended, if it has, and its last lines of output: the tail of an error message."""
        text = ""
        if _has_exited(self._process, EXIT_GRACE):
            code = self._process.returncode
            self._reader.join(EXIT_GRACE)
            text = f" It was ended by signal {-code}." if code < 0 else f" It exited with code {code}."
        return f"{text} Its last output:\n{''.join(self._lines.copy()).rstrip()}" if self._lines else text

    def remove_socket(self) -> None:
        """A connection outlasts its file. With the file gone, no death of either side can leave it behind."""
        if self.endpoint.startswith("ipc://"):
            socket = Path(self.endpoint.removeprefix("ipc://"))
            with contextlib.suppress(OSError):
                socket.unlink()
                socket.parent.rmdir()

    def close_input(self) -> None:
        assert self._process.stdin is not None
        self._process.stdin.close()

    def stop(self) -> None:
        self.close_input()
        if not _has_exited(self._process, EXIT_GRACE):
            self._process.kill()
            self._process.wait()
        self.remove_socket()


_running: weakref.WeakSet[ServerProcess] = weakref.WeakSet()


def _disown_servers() -> None:
    """A forked child must not hold its parent's servers open after the parent has died."""
    for server in _running:
        server.close_input()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_servers)
