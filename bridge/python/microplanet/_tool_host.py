"""The Node process that plays the episodes of `microplanet.llm`. `agents/llm/requests.ts` has its requests."""

import collections
import contextlib
import itertools
import json
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from typing import Any

from microplanet._process import server_command
from microplanet.errors import InputError, ServerDiedError, ServerError


class ToolHost:
    """It leaves when its standard input closes, which this process's end does too."""

    def __init__(self, command: Sequence[str]) -> None:
        # A session of its own keeps it from a Ctrl-C that is meant for the caller.
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        self.numbers = itertools.count()
        #: Episodes that nobody holds any more. The collector may add one at any time, so they wait for a request.
        self.closed: collections.deque[int] = collections.deque()
        self._lock = threading.Lock()
        self._owner = os.getpid()

    def ask(self, op: str, **fields: Any) -> dict[str, Any]:
        if self._owner != os.getpid():
            raise InputError("This episode belongs to the process that began it; call reset() after a fork.")
        with self._lock:
            answer = self._exchange({"id": next(self.numbers), "op": op, **fields})
        if "refusal" in answer:
            raise InputError(answer["refusal"])
        if "failure" in answer:
            raise ServerError(answer["failure"])
        return answer

    def _exchange(self, request: dict[str, Any]) -> dict[str, Any]:
        assert self.process.stdin is not None and self.process.stdout is not None
        closed = [self.closed.popleft() for _ in range(len(self.closed))]
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.write(f"{json.dumps({**request, 'closed': closed})}\n".encode())
            self.process.stdin.flush()
        for line in self.process.stdout:
            # Any other line answers a request that was interrupted.
            if line.startswith(b'{"id":%d,' % request["id"]) and line.endswith(b"\n"):
                answer: dict[str, Any] = json.loads(line)
                return answer
        raise ServerDiedError(
            f"The tools' Node process exited with code {self.process.wait()}, and its episodes are lost. "
            "Standard error has its last words; reset() starts another."
        )


_hosts: dict[tuple[str, ...], ToolHost] = {}
_starting = threading.Lock()


def shared_host(node: str | os.PathLike[str] | None = None, task_files: Sequence[str] = ()) -> ToolHost:
    """One process serves all `Tools` with the same settings, since a trainer makes one for each rollout."""
    command = (*server_command(node), "host-tools", *(f"--tasks={file}" for file in task_files))
    with _starting:
        if command not in _hosts or _hosts[command].process.poll() is not None:
            _hosts[command] = ToolHost(command)
        return _hosts[command]


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_hosts.clear)
