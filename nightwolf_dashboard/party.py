"""The page on the local network, for friends who have its invitation."""

import hmac
from collections.abc import Mapping
from typing import TYPE_CHECKING
from urllib.parse import parse_qs, urlencode, urlsplit

if TYPE_CHECKING:
    from nightwolf_client import LobbyView

PARTY_LINK = "NIGHTWOLF_PARTY"
"""The environment variable that has the link. Other users could read an argument."""


class Party:
    def __init__(self, link: str) -> None:
        parts = urlsplit(link)
        self.address, self.host = str(parts.hostname), parts.netloc.removesuffix(":80")
        (self.secret,) = parse_qs(parts.query)["party"]
        self.lobbies: dict[int, LobbyView] = {}
        """By game, the open lobbies that are hosted here. Everyone at the party is invited."""

    def admits(self, secret: str) -> bool:
        return hmac.compare_digest(secret.encode(errors="replace"), self.secret.encode())

    def link(self, place: Mapping[str, str]) -> str:
        return f"http://{self.host}/?{urlencode({'party': self.secret, **place})}"
