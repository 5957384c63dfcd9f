"""What the parts of the Althing need of their player."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlencode

from nightwolf_client.chain.fields import Model
from nightwolf_client.chain.node import fetch
from nightwolf_client.keyring import Keyring, SeatKeys
from nightwolf_client.purse import Purse
from nightwolf_client.seat import Seat

_Answer = TypeVar("_Answer", bound=Model)


@dataclass(frozen=True)
class Desk:
    url: str
    purse: Purse
    """It has the node, the deployment and the wallet, and gets signed calls mined."""
    keyring: Keyring
    folder: Path | None
    """This wallet's private files, for this deployment."""
    sit: Callable[[SeatKeys], Awaitable[Seat]]

    async def get(self, answer: type[_Answer], path: str, **query: object) -> _Answer:
        """Asks one of the server's `/althing` routes. A value of `None` is left out."""
        given = urlencode({name: value for name, value in query.items() if value is not None})
        return answer.model_validate(await self._fetch(f"{path}?{given}"))

    async def post(self, answer: type[_Answer], path: str, body: Model) -> _Answer:
        return answer.model_validate(await self._fetch(path, body.model_dump(mode="json")))

    async def _fetch(self, path: str, body: object = None) -> object:
        return await fetch(self.purse.node.http, f"{self.url}/althing/{path}", body)
