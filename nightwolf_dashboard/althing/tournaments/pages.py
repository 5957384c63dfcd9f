"""The pages of tournaments: the lists, a new one, and each one's standings."""

import asyncio
import re
from functools import partial
from typing import NamedTuple

import streamlit as st

from nightwolf_client import NightwolfError, Player, Profile, Refused
from nightwolf_client.althing.standings import Listing, Stage, TournamentView
from nightwolf_dashboard.althing.sheet import Page, show_sheet
from nightwolf_dashboard.althing.tournaments import forms
from nightwolf_dashboard.althing.tournaments.schedule import Schedule
from nightwolf_dashboard.places import Place
from nightwolf_dashboard.visits import Visit
from nightwolf_dashboard.words import points

_LOOK_EVERY = 3
_NO_PAGE = "The list of tournaments has no such page."
_NO_TOURNAMENT = str(Refused("NoSuchTournament"))


class _Sight(NamedTuple):
    view: TournamentView
    schedule: Schedule
    profile: Profile | None
    lacks: int

    @property
    def news(self) -> object:
        """The page is drawn again when this changes."""
        return self.view, self.schedule.next_up(self.view)


def show_lists(visit: Visit, place: Place) -> None:
    after = {each: _number(place[each], _NO_PAGE) for each in ("coming", "begun") if each in place}

    async def look(player: Player) -> tuple[Listing, Listing, int]:
        return await asyncio.gather(
            player.tournaments.coming(after=after.get("coming")),
            player.tournaments.begun(after=after.get("begun")),
            player.now(),
        )

    coming, begun, now = visit.run(look)
    show_sheet("tournaments/lists", coming=coming, begun=begun, after=after, schedule=Schedule(now))


def show_new(visit: Visit, _: Place) -> None:
    show_sheet("tournaments/new", schedule=Schedule(0))
    forms.show_creation(visit, visit.run(Player.profile))


def show_tournament(visit: Visit, place: Place) -> None:
    forms.forget_creation()
    sight = visit.run(partial(_look, tournament=_number(place.get("id", ""), _NO_TOURNAMENT)))
    view, schedule, profile, lacks = sight
    wallet = profile.wallet if profile else ""
    show_sheet("tournaments/head", view=view, schedule=schedule)
    with st.container(key="tournament-forms"):
        if view.has_entrant(wallet) and not view.is_over:
            forms.show_seat(visit, view)
        elif view.stage is Stage.OPEN:
            forms.show_entry(visit, view, profile, lacks=lacks)
        if view.stage is Stage.OPEN and view.has_bots and view.organiser.wallet == wallet:
            forms.show_bots(visit, view)
    show_sheet("tournaments/standings", view=view, wallet=wallet, points=points)
    if not view.is_over:
        st.session_state.pop("looking", None)
        _follow(visit, sight)


@st.fragment(run_every=_LOOK_EVERY)
def _follow(visit: Visit, shown: _Sight) -> None:
    """It never waits for the server, since no button can be pressed while it runs."""
    looking = st.session_state.get("looking")
    if (
        looking
        and looking.done()
        and not looking.exception()
        and looking.result().news != shown.news
    ):
        st.rerun()
    if looking is None or looking.done():
        st.session_state["looking"] = visit.start(partial(_look, tournament=shown.view.id))


async def _look(player: Player, tournament: int) -> _Sight:
    view, now, profile, balance = await asyncio.gather(
        player.tournaments.read(tournament),
        player.now(),
        player.profile(),
        player.balance(player.wallet.address),
    )
    lacks = max(0, view.fee - balance) if player.deployment.is_local else 0
    return _Sight(view, Schedule(now), profile, lacks)


def _number(typed: str, otherwise: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", number := typed.strip().removeprefix("#")):
        raise NightwolfError(otherwise)
    return int(number)


PAGES: dict[str, Page] = {
    "tournaments": show_lists,
    "new-tournament": show_new,
    "tournament": show_tournament,
}
