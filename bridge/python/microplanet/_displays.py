"""Where `human` rendering shows its pictures. Each display draws a picture over the one before."""

import base64
import shutil
import struct
import sys
import uuid
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

# The sides of a picture on the terminal, and the blocks across it.
SMALLEST, LARGEST = 32, 160
TERMINAL_SPAN = 12
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Eight bits a channel, RGB, and the plain choices of compression, filters and interlacing.
PNG_FORMAT = bytes([8, 2, 0, 0, 0])

Picture = NDArray[np.uint8]


def _as_text(picture: Picture) -> list[str]:
    """A character shows two pixels: the upper half block in one colour, on a background of another."""
    pairs = np.concatenate([picture[:-1:2], picture[1::2]], axis=2).tolist()
    cell = "\x1b[38;2;{};{};{}m\x1b[48;2;{};{};{}m\u2580"
    return ["".join(cell.format(*pair) for pair in row) + "\x1b[0m" for row in pairs]


def _as_png(picture: Picture) -> bytes:
    """A notebook need not have an imaging library. Each row starts with the number of its filter, 0 for none."""
    height, width, _ = picture.shape
    rows = b"".join(b"\0" + row.tobytes() for row in picture)
    chunks = [b"IHDR" + struct.pack(">II", width, height) + PNG_FORMAT, b"IDAT" + zlib.compress(rows), b"IEND"]
    return PNG_SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


class Terminal:
    def __init__(self) -> None:
        self._lines_shown = 0

    def default_options(self) -> dict[str, Any]:
        columns, rows = shutil.get_terminal_size()
        width, height = (max(SMALLEST, min(LARGEST, side)) for side in (columns, 2 * (rows - 1)))
        return {"view": "above", "span": TERMINAL_SPAN, "width": width, "height": height, "panel": width == LARGEST}

    def show(self, picture: Picture) -> None:
        lines = _as_text(picture)
        sys.stdout.write("\x1b[F" * self._lines_shown + "\n".join(lines) + "\n")
        sys.stdout.flush()
        self._lines_shown = len(lines)


class Notebook:
    """Each run of a cell gets a picture of its own, since that of an earlier run may have been cleared."""

    def __init__(self) -> None:
        self._id = uuid.uuid4().hex
        self._cell: int | None = None

    def default_options(self) -> dict[str, Any]:
        return {}

    def show(self, picture: Picture) -> None:
        ipython = sys.modules["IPython"]
        cell = ipython.get_ipython().execution_count
        bundle = {"image/png": base64.b64encode(_as_png(picture)).decode()}
        ipython.display.display(bundle, raw=True, display_id=f"{self._id}-{cell}", update=cell == self._cell)
        self._cell = cell


def find_display() -> Terminal | Notebook:
    """IPython on a terminal has a shell too, but no kernel."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return Notebook() if hasattr(shell, "kernel") else Terminal()
