"""The one way in which this package writes a file."""

import contextlib
import os
import shutil
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path

from microplanet.errors import InputError, WriteError

#: Tells whether a file is an earlier output, which may be replaced.
IsOwn = Callable[[Path], bool]


@contextlib.contextmanager
def _draft_beside(target: Path) -> Iterator[Path]:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".microplanet-draft-{uuid.uuid4()}")
    draft.touch()
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _check_replaceable(target: Path, is_own: IsOwn) -> None:
    if not target.exists():
        return
    if target.is_dir():
        raise InputError(f"{target}: is a folder; name a file.")
    # Nothing is lost with an empty file, such as `tempfile` makes.
    if not target.is_file() or (target.stat().st_size > 0 and not is_own(target)):
        raise InputError(f"{target}: Microplanet did not write this file; remove it, or choose another path.")
    if not os.access(target, os.W_OK):
        raise InputError(f"{target}: is read-only; choose another path.")


def prepare_output(path: str | os.PathLike[str], is_own: IsOwn) -> Path:
    """Refuses a path before the work starts. Returns the file itself, past any link or later change of folder."""
    target = Path(os.path.realpath(Path(path).expanduser()))
    try:
        _check_replaceable(target, is_own)
        with _draft_beside(target):
            return target
    except OSError as error:
        raise InputError(f"{target}: cannot be written: {error.strerror}. Choose another path.") from None


def write_file(target: Path, contents: bytes, is_own: IsOwn) -> None:
    """The old file stays until all of the new one is on the disk."""
    try:
        _check_replaceable(target, is_own)
        with _draft_beside(target) as draft:
            with draft.open("wb") as file:
                file.write(contents)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise WriteError(error.errno, error.strerror, str(target)) from None
