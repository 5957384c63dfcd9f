"""A case's page: the pleas, the jury, and what the accused or a juror may do."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

import streamlit as st

from nightwolf_client import Message, NightwolfError, Player
from nightwolf_client.althing.cases import RELIEFS, Case, Stage
from nightwolf_client.althing.court import Hearing
from nightwolf_dashboard.althing.court import words
from nightwolf_dashboard.althing.court.forms import ask_plea, number_in, read_longhouse, show_unsent
from nightwolf_dashboard.althing.sheet import show_sheet
from nightwolf_dashboard.hall.forms import refusals
from nightwolf_dashboard.places import Place
from nightwolf_dashboard.visits import Visit

_LOOK_EVERY = 2


class _Sight(NamedTuple):
    hearing: Hearing
    wallet: str
    now: int
    heard: list[Message]
    own_vote: int | None


def show_hearing(visit: Visit, place: Place) -> None:
    game, seat = number_in(place, "game"), number_in(place, "seat")
    hearing, wallet, now, heard, own_vote = visit.run(partial(_look, game=game, seat=seat))
    case, key = hearing.case, f"reply {game} {seat}"
    show_sheet("court/case", **vars(hearing), wallet=wallet, now=now, words=words)
    with st.container(key="court-part"):
        if case.awaits_reply(wallet):
            _ask_reply(visit, hearing, heard, key)
        elif (accused := case.defendant(wallet)) and accused.seat not in case.replied:
            show_unsent(key)
        elif case.stage is Stage.VOTING and case.juror(wallet):
            _ask_ballot(visit, case, own_vote, has_voted=not case.awaits_ballot(wallet))
    show_sheet("court/jury", case=case, votes=hearing.votes, wallet=wallet)
    # News could take the reply's form away, with whatever has been typed in it.
    if case.stage is not Stage.CLOSED and not case.awaits_reply(wallet):
        st.session_state.pop("case news", None)
        _follow(visit, case)


async def _look(player: Player, game: int, seat: int) -> _Sight:
    wallet = player.wallet.address
    hearing, now = await asyncio.gather(player.court.hearing(game, seat), player.now())
    heard = await read_longhouse(player, game) if hearing.case.awaits_reply(wallet) else []
    return _Sight(hearing, wallet, now, heard, player.court.own_vote(game, seat))


def _ask_reply(visit: Visit, hearing: Hearing, heard: list[Message], key: str) -> None:
    case = hearing.case
    with st.form(f"replying {case.number}", enter_to_submit=False):
        st.subheader("Your reply", anchor=False)
        plea = ask_plea(hearing.record, heard, key)
        if st.form_submit_button("Send your one reply", type="primary"):
            _act(visit, lambda player: player.court.reply(case.game, case.seat, *plea))
    show_sheet("court/heard", record=hearing.record, heard=heard)


def _ask_ballot(visit: Visit, case: Case, own_vote: int | None, *, has_voted: bool) -> None:
    with st.form(f"ballot {case.number}", enter_to_submit=False):
        st.subheader("Your ballot", anchor=False)
        percent = st.radio(
            "How much of the accused's awards should go to the game's other players?",
            RELIEFS,
            index=None,
            format_func=lambda percent: f"{percent}%" if percent else "None",
            horizontal=True,
        )
        if has_voted:
            cast = "" if own_vote is None else f" for {own_vote}% relief"
            st.text(f"Your ballot{cast} is sealed. It will be opened for you: you need not return.")
        else:
            st.caption("It stays sealed until all have voted. Not voting may cost you a token.")
        label = "Change your ballot" if has_voted else "Seal your ballot"
        if st.form_submit_button(label, type="primary", key=f"sealing {case.number}"):

            async def vote(player: Player) -> None:
                if percent is None:
                    raise NightwolfError("Choose the relief first.")
                if not has_voted or percent != own_vote:
                    await player.court.vote(case.game, case.seat, percent)

            _act(visit, vote)


def _act(visit: Visit, work: Callable[[Player], Awaitable[None]]) -> None:
    with refusals():
        visit.run(work)
        st.rerun()


@st.fragment(run_every=_LOOK_EVERY)
def _follow(visit: Visit, shown: Case) -> None:
    """It never waits for an answer, since buttons take no click while it runs."""
    asked = st.session_state.get("case news")
    if asked and not asked.done():
        return
    if asked and not asked.exception() and shown not in asked.result():
        st.rerun()
    st.session_state["case news"] = visit.start(lambda player: player.court.cases_of(shown.game))
