"""Saving what must survive a crash."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

_M = TypeVar("_M", bound=BaseModel)


def save_private(path: Path, content: bytes) -> None:
    """Writes a file that only its owner can read: all of it reaches the disk, or none."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".part", delete=False) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)


def append_private(path: Path, line: str) -> None:
    """Adds a line to a file that only its owner can read, and returns once it is on disk."""
    path.touch(mode=0o600)
    with path.open("a") as file:
        file.write(f"\n{line}")  # The newline goes first, to end any line that a crash cut short.
        file.flush()
        os.fsync(file.fileno())


def read_lines(model: type[_M], path: Path) -> list[_M]:
    """What `append_private` has saved. A line that a crash cut short was never acted on."""
    found = []
    with suppress(FileNotFoundError):
        for line in path.read_bytes().splitlines():
            with suppress(ValueError):
                found.append(model.model_validate_json(line))
    return found
