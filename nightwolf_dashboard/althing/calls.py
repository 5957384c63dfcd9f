"""What waits for a player in the Court and in tournaments, told in the hall and the Althing."""

import asyncio
from typing import NamedTuple

from nightwolf_client import Player
from nightwolf_dashboard.althing.court.notice import Summons, read_summonses, show_summonses
from nightwolf_dashboard.althing.tournaments.notice import Notice, find_notices, show_notices


class Calls(NamedTuple):
    summonses: list[Summons]
    rounds: list[Notice]


async def read_calls(player: Player) -> Calls:
    return Calls(*await asyncio.gather(read_summonses(player), find_notices(player)))


def show_calls(calls: Calls, page: str = "") -> None:
    """A page that answers a call does not repeat it."""
    if page != "case":
        show_summonses(calls.summonses)
    if page != "tournament":
        show_notices(calls.rounds)
