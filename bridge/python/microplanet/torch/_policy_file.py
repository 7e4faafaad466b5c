"""Reads a run's `policy.safetensors`. `agents/models/archive.ts` and `policy-file.ts` define it."""

import dataclasses
import hashlib
import json
import os
from pathlib import Path
from typing import Any

import safetensors.torch

from microplanet._options import GROUPS, snake_case
from microplanet.errors import InputError
from microplanet.torch._inputs import InputShape
from microplanet.torch._model import ENCODERS, Architecture, Model, build_model
from microplanet.torch._turning import Turning

FORMAT, VERSIONS = "microplanet-policy", ("1", "2")
#: The header's length comes first, in this many bytes.
WORD = 8
#: Which worlds to play on is the caller's choice, and so is the limit on a batch's memory.
CALLERS_OPTIONS = ("split", "stream", "maxMemory")


@dataclasses.dataclass(frozen=True)
class StoredPolicy:
    model: Model
    task: str | list[str]
    agent: str
    steps: int
    env_options: dict[str, Any]


def read_policy(path: str | os.PathLike[str]) -> StoredPolicy:
    """`path` is a run's folder, or the file itself."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"A policy is loaded from the path of a run, not from a {type(path).__name__}.")
    file = Path(os.path.expanduser(path))  # noqa: PTH111
    try:
        file = file / "policy.safetensors" if file.is_dir() else file
        contents = file.read_bytes()
    except OSError as error:
        raise InputError(f"{file}: cannot be read: {error.strerror}. Name a folder that train has written.") from None
    text = _checked_note(contents, file)
    try:
        note = json.loads(text)
        _check_known(file, "agent", note["agent"], ("ppo", "dqn"))
        model = build_model(_architecture(note["architecture"], file), safetensors.torch.load(contents), note["steps"])
        options = {name: value for name, value in note["options"].items() if name not in CALLERS_OPTIONS}
        return StoredPolicy(model, note["task"], note["agent"], note["steps"], _spelt_for_python(options))
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, RuntimeError, safetensors.SafetensorError) as error:
        raise _damaged(file, "its arrays do not fit its note") from error


def _damaged(file: Path, cause: str) -> InputError:
    return InputError(f"{file}: this policy is damaged ({cause}); restore it from a copy, or train again.")


def _checked_note(contents: bytes, file: Path) -> str:
    """The checksum covers the header's entries in their order, which the safetensors library does not give."""
    end = WORD + int.from_bytes(contents[:WORD], "little")
    try:
        entries = json.loads(contents[WORD:end])
        metadata = entries.pop("__metadata__")
        kind, version, note, checksum = (metadata[key] for key in ("format", "version", "note", "sha256"))
        described = json.dumps([note, entries], separators=(",", ":"), ensure_ascii=False).encode()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise _damaged(file, "its header cannot be read") from None
    if kind != FORMAT:
        raise InputError(f"{file}: expected a policy, not a {kind}; choose a run's policy.safetensors.")
    if version not in VERSIONS:
        raise InputError(
            f"{file}: it has format version {version}, and this release reads {' and '.join(VERSIONS)}; "
            "use the release that wrote it."
        )
    if hashlib.sha256(described + contents[end:]).hexdigest() != checksum:
        raise _damaged(file, "its checksum does not match")
    return str(note)


def _check_known(file: Path, what: str, value: object, known: tuple[str, ...]) -> None:
    if value not in known:
        raise InputError(f"{file}: this release does not know the {what} {value!r}; use the release that wrote it.")


def _architecture(stored: dict[str, Any], file: Path) -> Architecture:
    window = stored["input"].get("window")
    # A policy of version 1 names neither its encoder nor its memory.
    encoder, memory = stored.get("encoder", "convolution" if window else "linear"), stored.get("memory", "none")
    if encoder not in ENCODERS:
        raise InputError(
            f"{file}: its encoder {encoder!r} is TensorFlow.js code that is not built in, so PyTorch cannot run it; "
            "load it in Node, with loadPolicy(path, { encoder })."
        )
    _check_known(file, "memory", memory, ("none", "gru"))
    shape = InputShape(tuple(window) if window else None, stored["input"]["vector"])
    turning = Turning(**stored["input"]["turning"]) if encoder == "egocentric" else None
    return Architecture(shape, encoder, stored["hidden"], memory == "gru", stored["outputs"], turning)


def _spelt_for_python(options: dict[str, Any]) -> dict[str, Any]:
    return {
        snake_case(name): _spelt_for_python(value) if name in GROUPS and isinstance(value, dict) else value
        for name, value in options.items()
    }
