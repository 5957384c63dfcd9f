"""The shape of each part of the Althing on the server."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fastapi import APIRouter

from nightwolf_client.chain.sender import Sender
from nightwolf_client.server.althing.index import Index, Reader
from nightwolf_client.server.host import Host


@dataclass(frozen=True)
class Grounds:
    """What all the booths share."""

    host: Host
    sender: Sender
    """The oracle's."""
    index: Index
    home: Path
    """For what cannot be rebuilt from the chain."""


class Booth:
    readers: Sequence[Reader] = ()
    """What fills its tables in the index."""

    def __init__(self, grounds: Grounds) -> None:
        self.grounds = grounds
        self.routes = APIRouter()
        """Served under `/althing`, once the index has every block that the server has seen."""

    async def tend(self) -> None:
        """Does whatever has fallen due. It is called again and again, one call at a time."""

    def close(self) -> None:
        """Lets go of its files."""
