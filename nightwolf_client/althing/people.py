"""Profiles, their records and the leaderboard."""

import itertools
import re

from nightwolf_client.addresses import parse_address
from nightwolf_client.althing.careers import Career, Indexing, Leaderboard, PastGames
from nightwolf_client.althing.desk import Desk
from nightwolf_client.errors import Refused
from nightwolf_client.names import check_name, tidy_name

_ADDRESS = re.compile(r"0[xX]\w{23,}|[0-9a-fA-F]{25,}")
"""Too long for a name, so meant for an address, if perhaps a mistyped one."""
_LONGEST_START = 64


class People:
    """A `wallet` is an address in any case, and by default the player's own."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    async def find(self, typed: str) -> str:
        """The wallet of the profile with this address, this name, or one that looks like it."""
        node, on = self._desk.purse.node, self._desk.purse.deployment
        name = tidy_name(typed)
        if _ADDRESS.fullmatch(name):
            return (await self.career(name)).wallet
        try:
            found = await node.calls([on.on_profiles("walletNamed", s) for s in _spellings(name)])
        except Refused:
            await check_name(node, on, name)  # It says which character is in the way.
            raise
        if not (wallets := [each for each in found if int(each, 16)]):
            raise Refused("NoSuchPlayer")
        return parse_address(wallets[0])

    async def career(self, wallet: str | None = None) -> Career:
        return await self._desk.get(Career, f"people/{self._or_own(wallet)}")

    async def past_games(self, wallet: str | None = None, *, page: int = 1) -> PastGames:
        """Newest first. Pages count from 1."""
        return await self._desk.get(PastGames, f"people/{self._or_own(wallet)}/games", page=page)

    async def leaderboard(self, start: str | None = None) -> Leaderboard:
        """From the top, or from a `start` that an earlier answer gave."""
        if start and len(start) > _LONGEST_START:
            raise Refused("PageNotInList")
        return await self._desk.get(Leaderboard, "leaderboard", start=start or None)

    async def needs_identity(self) -> bool:
        """Whether this deployment asks for attestations. If not, `is_attested` holds for all."""
        purse = self._desk.purse
        return bool(await purse.node.call(purse.deployment.on_identity("IS_REQUIRED")))

    async def is_up_to_date(self) -> bool:
        """If not, the server is still reading the chain, and the Althing's answers are old."""
        return (await self._desk.get(Indexing, "index")).is_current

    def _or_own(self, wallet: str | None) -> str:
        return parse_address(self._desk.purse.wallet.address if wallet is None else wallet)


def _spellings(name: str) -> list[str]:
    """As typed, and then with "th" read as Þ, which few keyboards have."""
    first, *rest = re.split("th", name, maxsplit=3, flags=re.IGNORECASE)
    endings = itertools.product(*((f"th{part}", f"þ{part}") for part in rest))
    return [each for ending in endings if len(each := first + "".join(ending)) > 1] or [name]
