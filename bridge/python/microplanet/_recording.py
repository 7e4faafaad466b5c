"""Writes the recordings that `microplanet replay` checks and the viewer plays."""

import contextlib
import json
import mimetypes
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from microplanet._write import prepare_output, write_file
from microplanet.errors import InputError, LimitError

FORMAT = {"format": "microplanet-recording", "version": 1}
HASH_DIGITS = 16
# This many keep a file under the size that can be read back.
MAX_ACTIONS = 1_000_000
# A reset takes as much of the file as this many actions.
ACTIONS_PER_RESET = 2
MAX_FILE_BYTES = 64 << 20
# Formats that a user may have in mind, and that `mimetypes` does not list.
DATA_SUFFIXES = {".npy", ".npz", ".pkl", ".pickle", ".pt", ".pth", ".hdf5", ".jsonl", ".yaml", ".yml", ".parquet"}


class Recorder:
    """Steps before the first reset belong to no recorded episode, and are left out."""

    def __init__(self) -> None:
        # Seed, first hash, and (actions, rewards, hash) for each step. One append adds either, so Ctrl-C splits none.
        self.episodes: list[tuple[int | None, str, list[tuple[list[int], list[float], str]]]] = []
        self._actions: list[int] = []
        self._count = 0

    def after_reset(self, seed: int | None, digest: str) -> None:
        self.episodes.append((seed, digest[:HASH_DIGITS], []))
        self._count += ACTIONS_PER_RESET

    def before_step(self, actions: list[int]) -> None:
        if self._count + len(actions) > MAX_ACTIONS:
            raise LimitError(f"A recording holds at most {MAX_ACTIONS} actions; record fewer episodes in each.")
        self._actions = actions

    def after_step(self, rewards: list[float], digest: str) -> None:
        if self.episodes:
            self.episodes[-1][2].append((self._actions, rewards, digest[:HASH_DIGITS]))
            self._count += len(self._actions)

    def to_json(self, description: dict[str, Any]) -> str:
        episodes = [
            {
                "seed": str(seed),
                "actions": [actions for actions, _, _ in steps],
                "rewards": [rewards for _, rewards, _ in steps],
                "hashes": [first, *(digest for _, _, digest in steps)],
            }
            for seed, first, steps in self.episodes
        ]
        recording = {**FORMAT, "task": description["task"], "options": description["options"], "episodes": episodes}
        return json.dumps(recording, separators=(",", ":"))


def _is_recording(path: Path) -> bool:
    if path.stat().st_size > MAX_FILE_BYTES:
        return False
    try:
        document = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        return False
    return isinstance(document, dict) and document.get("format") == FORMAT["format"]


def _names_another_format(path: Path) -> bool:
    kind, compression = mimetypes.MimeTypes().guess_type(f"file{path.suffix.lower()}")
    return kind not in (None, "application/json") or compression is not None or path.suffix.lower() in DATA_SUFFIXES


@contextlib.contextmanager
def recording_to(path: str | os.PathLike[str], description: dict[str, Any]) -> Iterator[Recorder]:
    """Refuses a bad path before anything is played. What was recorded is written even if the block raises."""
    if _names_another_format(Path(path)):
        raise InputError(f"{path}: a recording is JSON; end its name with .json. For a film, use RecordVideo.")
    target, recorder = prepare_output(path, _is_recording), Recorder()
    try:
        yield recorder
    finally:
        if recorder.episodes:
            write_file(target, recorder.to_json(description).encode(), _is_recording)
    if not recorder.episodes:
        raise InputError(f"{target}: nothing was recorded; call reset() inside the `with` block.")
