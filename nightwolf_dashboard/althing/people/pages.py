"""Profiles, their records and the leaderboard: pages."""

import asyncio
import re
from functools import partial
from typing import Any

from nightwolf_client import Player, Refused, Role, format_tokens
from nightwolf_dashboard.althing.people.forms import show_award_address, show_sign_up
from nightwolf_dashboard.althing.sheet import Page, show_sheet
from nightwolf_dashboard.places import Place
from nightwolf_dashboard.visits import Visit
from nightwolf_dashboard.words import MODES, OUTCOMES

_WORDS = {"modes": MODES, "outcomes": OUTCOMES, "roles": list(Role), "amount": format_tokens}


def show_leaderboard(visit: Visit, place: Place) -> None:
    async def read(player: Player) -> dict[str, Any]:
        board = await player.people.leaderboard(place.get("start"))
        return {"board": board, "own": player.wallet.address, "start": place.get("start")}

    show_sheet("people/leaderboard", **visit.run(read))


def show_profile(visit: Visit, place: Place) -> None:
    typed = place.get("wallet", place.get("name"))
    try:
        sight = visit.run(partial(_read_profile, typed=typed, page=place.get("leaf", "1").strip()))
    except Refused as refused:
        if typed is None and refused.name == "NoSuchPlayer":
            show_sign_up(visit)
        else:
            show_sheet("people/not_found", typed=typed or "", refusal=refused)
        return
    show_sheet("people/profile", **sight, **_WORDS)
    if sight["balances"]:
        show_award_address(visit)


async def _read_profile(player: Player, typed: str | None, page: str) -> dict[str, Any]:
    if not re.fullmatch("[0-9]{1,9}", page):
        raise Refused("PageNotInList")
    people = player.people
    career = await people.career(None if typed is None else await people.find(typed))
    past, needs_identity, is_attested = await asyncio.gather(
        people.past_games(career.wallet, page=int(page)),
        people.needs_identity(),
        player.is_attested(career.wallet),
    )
    # Another's balance would move with their stakes and bonds, and so show that they are playing.
    own = [career.award_address, career.wallet] * (career.wallet == player.wallet.address)
    return {
        "career": career,
        "past": past,
        "is_attested": is_attested if needs_identity else None,
        "balances": await asyncio.gather(*map(player.balance, dict.fromkeys(own))),
    }


PAGES: dict[str, Page] = {"people": show_leaderboard, "profile": show_profile}
