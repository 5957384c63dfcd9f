"""The Streamlit script: the hall, the Althing, or the live place in the page's address."""

from functools import partial

import streamlit as st

from nightwolf_client import NightwolfError, Player
from nightwolf_dashboard.althing.shell import show_althing
from nightwolf_dashboard.components import STATIC, component, show_component
from nightwolf_dashboard.guard import HOST, guest_token
from nightwolf_dashboard.hall.hall import show_dead_end, show_hall
from nightwolf_dashboard.party import Party
from nightwolf_dashboard.places import Place, find_place, in_lobby
from nightwolf_dashboard.queue.tickets import note_arrival, waiting_ticket
from nightwolf_dashboard.visits import Visit, Visitors

_COMPONENTS = {"game": "table", "saga": "saga", "lobby": "lobby", "queue": "queue"}


def show_page(visitors: Visitors) -> None:
    st.set_page_config(page_title="Nightwolf", page_icon=STATIC / "art" / "icon.svg", layout="wide")
    st.html(STATIC / "page.css")
    token = guest_token(st.context.cookies)
    if token is None:
        st.text("A cookie keeps your place. Allow cookies for this page, and reload.")
        return
    component("wallet")(key="wallet")  # First, so that it stays through every change of place.
    visit, asked = Visit(visitors, token), st.query_params.to_dict()
    is_at_home = st.context.headers["host"].partition(":")[0] == HOST
    try:
        place = visit.run(partial(_find, asked=asked, party=None if is_at_home else visitors.party))
        match list(place.items()):
            case [(name, which)] if name in _COMPONENTS:
                show_component(_COMPONENTS[name], which, key=f"{_COMPONENTS[name]}-{which}")
            case _ if "althing" in place:
                show_althing(visit, place)
            case _:
                show_hall(visit, is_at_home=is_at_home)
    except NightwolfError as error:
        show_dead_end(error)


async def _find(player: Player, asked: Place, party: Party | None) -> Place:
    """With nowhere else to be, a party's guest is shown straight into its newest lobby."""
    if place := await find_place(player, asked):
        note_arrival(player, place)
        return place
    if ticket := waiting_ticket(player):
        return ticket.place
    if party and party.lobbies:
        return in_lobby(party.lobbies[max(party.lobbies)].invitation)
    return {}
