"""How a console finds a running `nightwolf play`, and proves that it may move the chain's clock."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Self

from filelock import FileLock, Timeout
from pydantic import Field

from nightwolf_client.chain.fields import Bytes32, Model
from nightwolf_client.files import save_private

LONGEST_SKIP = 30 * 24 * 3_600


class TimeSkip(Model):
    secret: Bytes32
    to: Annotated[int, Field(ge=0)]


class Signpost(Model):
    """Only the data folder's owner can read it, and its secret lasts for one run."""

    url: str
    page: str
    secret: Bytes32 = Field(default_factory=lambda: secrets.token_bytes(32), repr=False)

    @classmethod
    def read(cls, folder: Path) -> Self | None:
        """One that a crash left behind does not count: nobody then holds the folder's lock."""
        with suppress(OSError, ValueError):
            signpost = cls.model_validate_json((folder / "play.json").read_bytes())
            try:
                with FileLock(folder / "lock", blocking=False):
                    return None
            except Timeout:
                return signpost
        return None

    @contextmanager
    def posted(self, folder: Path) -> Iterator[None]:
        save_private(path := folder / "play.json", self.model_dump_json().encode())
        try:
            yield
        finally:
            path.unlink(missing_ok=True)
