"""Saving what must survive a crash."""

import os
import tempfile
from pathlib import Path


def save_private(path: Path, content: bytes) -> None:
    """Writes a file that only its owner can read: all of it reaches the disk, or none."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".part", delete=False) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)
