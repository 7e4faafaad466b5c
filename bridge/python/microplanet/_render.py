"""The render modes. The server draws, so none needs a display."""

import shutil
import sys
import time
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from microplanet._remote import Remote
from microplanet.errors import InputError

FPS = 10
BATCH_MODES = ["rgb_array", "ansi"]
MODES = [*BATCH_MODES, "human"]
# The sides of a picture on the terminal, and the blocks across it.
SMALLEST, LARGEST = 32, 160
TERMINAL_SPAN = 12

Picture = NDArray[np.uint8]


def _as_text(picture: Picture) -> list[str]:
    """A character shows two pixels: the upper half block in one colour, on a background of another."""
    pairs = np.concatenate([picture[:-1:2], picture[1::2]], axis=2).tolist()
    cell = "\x1b[38;2;{};{};{}m\x1b[48;2;{};{};{}m\u2580"
    return ["".join(cell.format(*pair) for pair in row) + "\x1b[0m" for row in pairs]


class Renderer:
    def __init__(self, mode: str | None, options: Mapping[str, Any] | None, modes: list[str]) -> None:
        if mode is not None and mode not in modes:
            raise InputError(f"render_mode is one of {[None, *modes]}, not {mode!r}.")
        if not isinstance(options, Mapping | None):
            raise InputError(f"render_options is a dict such as {{'view': 'section'}}, not {options!r}.")
        self._mode = mode
        self._options = dict(options or {})
        self._lines_shown = 0
        self._due = 0.0

    def draw(self, remote: Remote) -> list[Any]:
        """A picture or a text for each world; `None` if the mode gives neither."""
        if self._mode == "rgb_array":
            return self._pictures(remote, self._options)
        if self._mode == "ansi":
            return [text.decode() for text in remote.ask("render", options=self._options, text=True)[1]]
        self.show(remote)
        return [None]

    def show(self, remote: Remote) -> None:
        """In human mode, draws over the last picture on the terminal, and keeps to the frame rate."""
        if self._mode != "human":
            return
        columns, rows = shutil.get_terminal_size()
        width, height = (max(SMALLEST, min(LARGEST, side)) for side in (columns, 2 * (rows - 1)))
        fitted = {"view": "above", "span": TERMINAL_SPAN, "width": width, "height": height, "panel": width == LARGEST}
        lines = _as_text(self._pictures(remote, {**fitted, **self._options})[0])
        time.sleep(max(0, self._due - time.monotonic()))
        self._due = time.monotonic() + 1 / FPS
        sys.stdout.write("\x1b[F" * self._lines_shown + "\n".join(lines) + "\n")
        sys.stdout.flush()
        self._lines_shown = len(lines)

    @staticmethod
    def _pictures(remote: Remote, options: Mapping[str, Any]) -> list[Picture]:
        header, frames = remote.ask("render", options=options)
        return [np.frombuffer(frame, np.uint8).reshape(header["shape"]).copy() for frame in frames]
