"""Tells the accused and the drawn, wherever they are, that a case waits for them."""

from collections.abc import Sequence
from typing import NamedTuple

from nightwolf_client import Player
from nightwolf_client.althing.cases import Case
from nightwolf_dashboard.althing.sheet import show_sheet
from nightwolf_dashboard.places import Place, in_althing

_MOST_SHOWN = 3


class Summons(NamedTuple):
    case: Case
    is_accused: bool


def at_case(case: Case) -> Place:
    return in_althing("case", game=case.game, seat=case.seat)


async def read_summonses(player: Player) -> list[Summons]:
    """The oldest first, since its time runs out first."""
    cases, wallet = await player.court.summonses(), player.wallet.address
    return [Summons(case, case.awaits_reply(wallet)) for case in reversed(cases)]


def show_summonses(summonses: Sequence[Summons]) -> None:
    """It draws nothing if there are none."""
    if summonses:
        others = max(0, len(summonses) - _MOST_SHOWN)
        show_sheet("court/notice", summonses=summonses[:_MOST_SHOWN], others=others)
