"""What waits for a player, and what they wait for. The hall and the Althing tell them alone."""

import asyncio
from typing import NamedTuple

import streamlit as st

from nightwolf_client import Player
from nightwolf_dashboard.althing.court.notice import Summons, read_summonses, show_summonses
from nightwolf_dashboard.althing.sheet import show_sheet
from nightwolf_dashboard.althing.tournaments.notice import Notice, find_notices, show_notices
from nightwolf_dashboard.hall.forms import go_to
from nightwolf_dashboard.queue.tickets import Ticket, open_ticket

_LOOK_EVERY = 2


class Calls(NamedTuple):
    summonses: list[Summons]
    rounds: list[Notice]
    ticket: Ticket | None


async def read_calls(player: Player) -> Calls:
    summonses, rounds = await asyncio.gather(read_summonses(player), find_notices(player))
    return Calls(summonses, rounds, open_ticket(player))


def show_calls(calls: Calls, page: str = "") -> None:
    """A page that answers a call does not repeat it."""
    if page != "case":
        show_summonses(calls.summonses)
    if page != "tournament":
        show_notices(calls.rounds)
    if calls.ticket:
        show_sheet("waiting", ticket=calls.ticket)
        _keep_waiting(calls.ticket)


@st.fragment(run_every=_LOOK_EVERY)
def _keep_waiting(ticket: Ticket) -> None:
    """The queue's page leads on to the table, or says why there is none."""
    if ticket.seating.done():
        go_to(ticket.place)
    ticket.keep()
