"""Handles to states that stay on the server."""

import weakref
from collections.abc import Iterable

from microplanet._remote import Remote
from microplanet.errors import InputError


class Saved:
    """A state kept on the server. It is released by `free()`, by garbage collection, or with its env."""

    def __init__(self, remote: Remote, number: int) -> None:
        self._remote = remote
        self._number = number
        # A finalizer can run in the middle of a request, so it only leaves a note, which the next save takes along.
        self._discard = weakref.finalize(self, remote.discarded.append, number)

    def free(self) -> None:
        free([self], self._remote)

    def __reduce__(self) -> str:
        raise TypeError("A saved state stays on its server; use snapshot() for one that can be copied or pickled.")


def numbers_of(states: Iterable[object], remote: Remote) -> list[int]:
    """The numbers by which `remote` knows these states."""
    numbers = []
    for state in states:
        if not isinstance(state, Saved):
            raise InputError(f"Expected only states that save() returned, not a {type(state).__name__} among them.")
        if state._remote is not remote:
            raise InputError("This state was saved by another env; use snapshot() to carry one across.")
        numbers.append(state._number)
    return numbers


def free(states: list[Saved], remote: Remote) -> None:
    """Frees them in one request."""
    numbers_of(states, remote)
    for state in states:
        state._discard()
    if remote.discarded and remote.connection.close.alive:
        remote.ask("free", saved=remote.take_discarded())
