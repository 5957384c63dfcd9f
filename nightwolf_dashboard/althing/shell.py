"""What every page of the Althing has around it: the ways to the others, and into a game."""

import asyncio
from functools import partial

import streamlit as st

from nightwolf_client import NightwolfError, Player, Profile, Unreachable
from nightwolf_dashboard.althing.boards import pages as boards
from nightwolf_dashboard.althing.calls import Calls, read_calls, show_calls
from nightwolf_dashboard.althing.court import pages as court
from nightwolf_dashboard.althing.people import pages as people
from nightwolf_dashboard.althing.sheet import show_sheet
from nightwolf_dashboard.althing.tournaments import pages as tournaments
from nightwolf_dashboard.banner import show_banner
from nightwolf_dashboard.hall.forms import ask_name, go_to, refusals, show_refusal
from nightwolf_dashboard.places import Place
from nightwolf_dashboard.queue.tickets import enter_queue, waiting_ticket
from nightwolf_dashboard.visits import Visit, introduce

_PARTS = {
    "people": people.PAGES,
    "boards": boards.PAGES,
    "court": court.PAGES,
    "tournaments": tournaments.PAGES,
}
_NEXT_GAME = "Enter the next game"


def show_althing(visit: Visit, place: Place) -> None:
    page = place["althing"].strip().lower() or "people"
    part = next((part for part, pages in _PARTS.items() if page in pages), None)
    is_own = page == "profile" and not place.keys() & {"wallet", "name"}
    profile, calls, is_up_to_date = visit.run(_look_around)
    with st.container(key="althing"):
        show_banner("The Althing", "Where players meet between games.")
        with st.container(key="ways", horizontal=True, vertical_alignment="center"):
            show_sheet("ways", current=page if is_own else part, place=place)
            with st.container(key="next-game", horizontal=True, vertical_alignment="center"):
                st.caption("When a game ends, your name, role and moves become public.")  # S2
                refusal = _offer_next_game(visit, profile)
        # Always there, or a refusal would give the page new widgets and lose what was typed.
        with st.container(key="greeting"):
            if refusal:
                show_refusal(refusal)
            if not is_up_to_date:
                st.caption("The server is still reading the chain, so these pages may be behind.")
            show_calls(calls, page)
        with st.container(key="page"):
            try:
                if part is None:
                    show_refusal("The Althing has no such page.")
                else:
                    _PARTS[part][page](visit, place)
            except Unreachable:
                raise  # The dead end keeps trying.
            except NightwolfError as error:
                show_refusal(error)


async def _look_around(player: Player) -> tuple[Profile | None, Calls, bool]:
    return await asyncio.gather(player.profile(), read_calls(player), player.people.is_up_to_date())


def _offer_next_game(visit: Visit, profile: Profile | None) -> NightwolfError | None:
    if profile is None:
        with st.popover(_NEXT_GAME, type="primary"), st.form("newcomer", border=False):
            name = ask_name(visit, None, "Your name")
            if st.form_submit_button("Take a seat", type="primary", width="stretch"):
                with refusals():
                    go_to(visit.run(partial(_enter, visit=visit, name=name)))
    elif st.button(_NEXT_GAME, type="primary"):
        try:
            go_to(visit.run(partial(_enter, visit=visit, name=None)))
        except NightwolfError as error:
            return error
    return None


async def _enter(player: Player, visit: Visit, name: str | None) -> Place:
    """A Standard game, unless the player is already waiting for one on terms of their own."""
    await introduce(player, name)
    if (ticket := waiting_ticket(player)) is None:
        return await enter_queue(visit, player, None, reentry=True)
    if ticket.wish.tournament:
        raise NightwolfError("You are waiting for a tournament's round. Stop waiting first.")
    return ticket.place
