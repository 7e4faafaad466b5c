"""Starts and stops the Node server that this package carries."""

import collections
import contextlib
import functools
import json
import os
import re
import shutil
import subprocess
import sys
import threading
import weakref
from collections.abc import Sequence
from pathlib import Path

from microplanet.errors import ServerError, ServerTimeoutError

SERVER_FOLDER = Path(__file__).parent / "server"
OLDEST_NODE = (20, 19)
KEPT_LINES = 20
# Seconds that a server gets to leave by itself.
EXIT_GRACE = 0.5
START_TIMEOUT = 120.0
NODE_REMEDY = "Install Node.js 20.19 or later and put it on PATH, or name it in MICROPLANET_NODE or with node=."


@functools.cache
def _check_version(node: str) -> None:
    try:
        result = subprocess.run([node, "--version"], capture_output=True, text=True, timeout=START_TIMEOUT)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ServerError(f"Cannot run {node}: {error}. {NODE_REMEDY}") from None
    version = re.match(r"v(\d+)\.(\d+)", result.stdout)
    if version is None:
        raise ServerError(f"{node} gave no version of Node.js. {NODE_REMEDY}\n{result.stderr}".strip())
    if (int(version[1]), int(version[2])) < OLDEST_NODE:
        raise ServerError(f"{node} is Node.js {result.stdout.strip()}, which is too old. {NODE_REMEDY}")


def server_command(node: str | os.PathLike[str] | None = None) -> list[str]:
    """The command that runs the bundled `microplanet`, to which its arguments are added."""
    name = os.fspath(node or os.environ.get("MICROPLANET_NODE") or "node")
    path = shutil.which(name)
    if path is None:
        raise ServerError(f"Node.js was not found as {name!r}. {NODE_REMEDY}")
    _check_version(path)
    return [path, str(SERVER_FOLDER / "lib" / "serve-main.mjs")]


class ServerProcess:
    """A server for one client. It leaves when its standard input closes, so it cannot outlive this process."""

    def __init__(self, node: str | os.PathLike[str] | None, task_files: Sequence[str]) -> None:
        self._process = subprocess.Popen(
            [*server_command(node), "serve", "--json", "--attached", *(f"--tasks={file}" for file in task_files)],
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
            if not self._started.wait(START_TIMEOUT):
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
                    sys.stderr.write(line)
                elif line.startswith('{"endpoint":'):
                    address = json.loads(line)
                    self.endpoint, self.token = address["endpoint"], address.get("token")
                    sys.stderr.writelines(self._lines)
                    self._started.set()
                else:
                    self._lines.append(line)
        self._started.set()

    def last_words(self) -> str:
        """How the server ended, if it has, and its last lines of output: the tail of an error message."""
        text = ""
        with contextlib.suppress(subprocess.TimeoutExpired):
            code = self._process.wait(EXIT_GRACE)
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
        try:
            self._process.wait(EXIT_GRACE)
        except subprocess.TimeoutExpired:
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
