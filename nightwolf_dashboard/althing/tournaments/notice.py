"""Tells an entrant, wherever they are, that a round is near."""

import asyncio
from typing import NamedTuple

from nightwolf_client import Player
from nightwolf_dashboard.althing.sheet import show_sheet
from nightwolf_dashboard.althing.tournaments.schedule import Schedule

_NEAR = 24 * 3_600
_MOST = 3


class Notice(NamedTuple):
    tournament: int
    name: str
    next_up: str


async def find_notices(player: Player) -> list[Notice]:
    entered, now = await asyncio.gather(player.tournaments.entered(), player.now())
    near = (t for t in entered.tournaments if not t.is_over and t.due_at < now + _NEAR)
    return [Notice(each.id, each.name, Schedule(now).next_up(each)) for each in near][:_MOST]


def show_notices(notices: list[Notice]) -> None:
    """With none, it draws nothing."""
    if notices:
        show_sheet("tournaments/notice", notices=notices)
