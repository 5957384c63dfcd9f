"""Creating a tournament, entering it, leaving it and taking one's seat."""

from collections.abc import Awaitable, Callable

import streamlit as st

from nightwolf_client import Player, Profile, Refused, parse_tokens
from nightwolf_client.althing.standings import Stage, TournamentView
from nightwolf_client.althing.tournaments import MOST_ENTRANTS
from nightwolf_dashboard.hall.forms import ask_name, go_to, refusals
from nightwolf_dashboard.places import at_tournament
from nightwolf_dashboard.queue.tickets import turn_up
from nightwolf_dashboard.visits import Visit, introduce
from nightwolf_dashboard.words import tokens

_UNITS = {"minutes": 60, "hours": 3_600, "days": 24 * 3_600}
_ROUNDS = range(1, 10)
_FILLED_TO = 26


def show_creation(visit: Visit, profile: Profile | None) -> None:
    with st.form("tournament"):
        organiser = ask_name(visit, profile)
        name = st.text_input("Tournament name", autocomplete="off")
        left, right = st.columns(2)
        fee = left.text_input("Entry fee, in tokens", "1", autocomplete="off")
        rounds = right.selectbox("Qualifying rounds", _ROUNDS, index=1)
        left, right = st.columns(2)
        with left:
            starts_in = _ask_length("Starts in", 10)
        with right:
            pause = _ask_length("Pause between rounds", 2)
        st.caption("Entries close at the start. Organising costs nothing, and does not enter you.")
        if not st.form_submit_button("Create the tournament", type="primary"):
            return
        plan = name, fee, rounds, starts_in, pause

        async def create(player: Player) -> int:
            terms = {
                "fee": parse_tokens(fee),
                "rounds": rounds,
                "starts_in": starts_in,
                "pause": pause,
            }
            await player.tournaments.check(name, **terms)  # Before a profile is made for good.
            await introduce(player, organiser)
            return await player.tournaments.create(name, **terms)

        with refusals():
            # A second press, while the first is on its way, waits for the same tournament.
            asked, creating = st.session_state.get("creating", (None, None))
            if asked != plan or (creating.done() and creating.exception()):
                st.session_state["creating"] = plan, (creating := visit.start(create))
            go_to(at_tournament(creating.result()))


def forget_creation() -> None:
    st.session_state.pop("creating", None)


def show_entry(visit: Visit, view: TournamentView, profile: Profile | None, *, lacks: int) -> None:
    """`lacks` is what a faucet would have to add to the wallet, if there is one."""
    with st.form("entry"):
        name = ask_name(visit, profile)
        if lacks:
            st.text(f"Your wallet is {tokens(lacks)} short, which the local faucet will add.")
        st.text("Entrants are public. You can leave, and have your fee back, until the start.")
        if st.form_submit_button(f"Enter for {tokens(view.fee)}", type="primary"):

            async def enter(player: Player) -> None:
                await introduce(player, name)
                if lacks:
                    await player.faucet(lacks)
                await player.tournaments.enter(view.id)

            _do(visit, enter, done_if="AlreadyEntered")


def show_seat(visit: Visit, view: TournamentView) -> None:
    with st.form("seat"):
        st.text("You have entered. To play a round, take your seat and keep that page open.")
        with st.container(horizontal=True):
            is_coming = st.form_submit_button("Take your seat", type="primary")
            is_leaving = view.stage is Stage.OPEN and st.form_submit_button("Leave the tournament")
        if is_coming:
            with refusals():
                go_to(visit.run(lambda player: turn_up(visit, player, view.id)))
        if is_leaving:
            _do(visit, lambda player: player.tournaments.leave(view.id), done_if="NotAnEntrant")


def show_bots(visit: Visit, view: TournamentView) -> None:
    with st.form("bots"):
        label = "Fill with bots, to this many entrants"
        entrants = st.number_input(label, 1, MOST_ENTRANTS, _FILLED_TO)
        if st.form_submit_button("Add bots"):
            with st.spinner("The bots are entering"):
                _do(visit, lambda player: player.tournaments.fill(view.id, entrants))


def _ask_length(label: str, minutes: int) -> int:
    number, unit = st.columns(2, wrap=False, vertical_alignment="bottom")
    count = number.number_input(label, min_value=0, value=minutes)
    chosen = unit.selectbox(f"{label}: unit", _UNITS, label_visibility="collapsed")
    return count * _UNITS[chosen]


def _do(visit: Visit, work: Callable[[Player], Awaitable[object]], done_if: str = "") -> None:
    """`done_if` is the refusal that a second press would meet."""
    with refusals():
        try:
            visit.run(work)
        except Refused as refused:
            if refused.name != done_if:
                raise
        st.rerun()
