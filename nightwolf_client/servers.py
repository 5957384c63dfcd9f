"""A server's address as people type it, and whether Nightwolf answers there."""

import re
from typing import TYPE_CHECKING

from nightwolf_client.errors import NightwolfError, Unreachable
from nightwolf_client.processes import LOOPBACK

if TYPE_CHECKING:
    from nightwolf_client import Deployment

_SERVER = re.compile(
    r"(?P<scheme>https?://)?(?P<host>[\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[\w./-]*)?", re.IGNORECASE
)


def parse_server(typed: str) -> tuple[str, str]:
    """Its URL and its host name."""
    if not (parts := _SERVER.fullmatch(typed.strip())):
        raise NightwolfError("Give the server's address, such as https://nightwolf.example.")
    host = parts["host"].lower()
    scheme = parts["scheme"] or ("http://" if host in (LOOPBACK, "localhost") else "https://")
    return f"{scheme.lower()}{host}{parts.string[parts.end('host') :]}".rstrip("/"), host


async def check_server(server: str) -> "Deployment":
    from pydantic import ValidationError

    from nightwolf_client import KeyWallet, Player

    try:
        async with Player(server, KeyWallet()) as player:
            return player.deployment
    except (Unreachable, ValidationError):
        raise NightwolfError(f"No Nightwolf server answers at {server}. Check it.") from None
