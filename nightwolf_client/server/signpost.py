"""How a client finds a running `nightwolf play`, and proves that it may move the chain's clock."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Self

from filelock import FileLock, Timeout
from pydantic import Field

from nightwolf_client.chain.fields import Bytes32, Model
from nightwolf_client.errors import NightwolfError
from nightwolf_client.files import save_private
from nightwolf_client.processes import LOOPBACK
from nightwolf_client.servers import parse_server

LONGEST_SKIP = 30 * 24 * 3_600


class TimeSkip(Model):
    secret: Bytes32
    game: int
    """The caller's own: the only one whose phase the skip may end."""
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


def find_server(typed: str | None, folder: Path) -> str:
    """By default that of the folder's `nightwolf play`, for which its page's address will do."""
    signpost = Signpost.read(folder)
    if typed is not None:
        url, host = parse_server(typed)
        url = url.replace(host, LOOPBACK, 1) if host == "localhost" else url
        return signpost.url if signpost and url == signpost.page else url
    if signpost is None:
        raise NightwolfError(
            f"No `nightwolf play` is running in {folder}. "
            "Start one with `make play`, or give its data folder or a server's address."
        )
    return signpost.url
