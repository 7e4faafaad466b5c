"""What the envs of a process share of ZeroMQ, and what happens when the process can open no more files."""

import contextlib
import errno
import functools
import os
from collections.abc import Iterator

import zmq

from microplanet.errors import LimitError

# More descriptors than starting a server, ZeroMQ's threads and a connection take together.
HEADROOM = 16


@functools.cache
def _context_of(pid: int) -> zmq.Context[zmq.Socket[bytes]]:
    """A forked child needs its own. `Context.instance()` would share its fate with the rest of the program."""
    context = zmq.Context()
    context.set(zmq.MAX_SOCKETS, context.get(zmq.SOCKET_LIMIT))
    return context


def open_dealer() -> zmq.Socket[bytes]:
    return _context_of(os.getpid()).socket(zmq.DEALER)


@contextlib.contextmanager
def with_descriptors_to_spare() -> Iterator[None]:
    """ZeroMQ's threads abort the process, or fall silent, if they find no descriptor. So room is checked first."""
    try:
        with contextlib.ExitStack() as probes:
            for _ in range(HEADROOM):
                probes.callback(os.close, os.open(os.devnull, os.O_RDONLY))
        yield
    except (OSError, zmq.ZMQError) as error:
        if error.errno not in (errno.EMFILE, errno.ENFILE):
            raise
        raise LimitError(
            "This process has too many open files for another env. Close some envs, raise `ulimit -n`, "
            "or use gym.make_vec, whose envs share one connection."
        ) from None
