"""Reads the files that options name. A server is sent their contents, and never a path."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from microplanet.errors import InputError

FILE_OPTIONS = {"map", "tilesets", "legend", "surface_rule", "surfaceRule", "noises", "ores"}
MAX_FILE_BYTES = 64 << 20


def _path_in(value: object) -> Path | None:
    if isinstance(value, os.PathLike):
        return Path(value)
    # Unlike Path.is_file, this is simply false for a string too long to be a path.
    if isinstance(value, str) and (value.lower().endswith(".json") or os.path.isfile(value)):  # noqa: PTH113
        return Path(value)
    return None


def _read(path: Path) -> Any:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path}: over the limit of 64 MiB for a file.")
        return json.loads(path.read_text(encoding="utf-8-sig"))
    except json.JSONDecodeError as error:
        raise InputError(f"{path}: line {error.lineno}, column {error.colno}: not valid JSON: {error.msg}.") from None
    except RecursionError:
        raise InputError(f"{path}: nested too deeply; flatten it.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8.") from None


def _files_beside_map(options: Mapping[str, Any]) -> dict[str, Path]:
    path = _path_in(options.get("map"))
    if path is None:
        return {}
    beside = {"tilesets": path.parent / "Tilesets.json", "legend": path.parent / f"{path.stem}.legend.json"}
    return {name: file for name, file in beside.items() if file.is_file()}


def read_files(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options as the caller spelt them, with the contents of each file in place of its path."""
    read = {**_files_beside_map(options), **options}
    for name, value in read.items():
        if name == "planet" and isinstance(value, Mapping):
            read[name] = read_files(value)
        elif name in FILE_OPTIONS and (path := _path_in(value)):
            read[name] = _read(path)
    return read
