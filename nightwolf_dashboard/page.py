"""The Streamlit script: the hall, or the live place in the page's address."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import streamlit as st

from nightwolf_client import NightwolfError, Player
from nightwolf_dashboard.guard import HOST, guest_token
from nightwolf_dashboard.hall.hall import show_dead_end, show_hall
from nightwolf_dashboard.party import Party
from nightwolf_dashboard.places import IN_QUEUE, Place, find_place, in_lobby
from nightwolf_dashboard.queue.tickets import is_queued
from nightwolf_dashboard.visits import Visit, Visitors

STATIC = Path(__file__).parent / "static"
_COMPONENTS = {"game": "table", "saga": "saga", "lobby": "lobby", "queue": "queue"}


def show_page(visitors: Visitors) -> None:
    st.set_page_config(page_title="Nightwolf", page_icon=STATIC / "art" / "icon.svg", layout="wide")
    st.html(STATIC / "page.css")
    token = guest_token(st.context.cookies)
    if token is None:
        st.text("A cookie keeps your place. Allow cookies for this page, and reload.")
        return
    _component("wallet")(key="wallet")  # First, so that it stays through every change of place.
    visit, asked = Visit(visitors, token), st.query_params.to_dict()
    is_at_home = st.context.headers["host"].partition(":")[0] == HOST
    try:
        place = visit.run(partial(_find, asked=asked, party=None if is_at_home else visitors.party))
        match list(place.items()):
            case [(name, which)] if name in _COMPONENTS:
                _show_live(_COMPONENTS[name], which)
            case _:
                show_hall(visit, is_at_home=is_at_home)
    except NightwolfError as error:
        show_dead_end(error)


async def _find(player: Player, asked: Place, party: Party | None) -> Place:
    """With nowhere else to be, a party's guest is shown straight into its newest lobby."""
    if place := await find_place(player, asked):
        return place
    if is_queued(player):
        return IN_QUEUE
    if party and party.lobbies:
        return in_lobby(party.lobbies[max(party.lobbies)].invitation)
    return {}


def _show_live(name: str, which: str) -> None:
    """The component draws from its own WebSocket, and reruns this script only to go elsewhere."""
    key = f"{name}-{which}"

    def go() -> None:
        # A second call can come when the component has already gone.
        if (place := st.session_state.get(key, {}).get("go")) is not None:
            st.query_params.from_dict(place)

    # A bare string would have Streamlit import pandas, to see whether it is a table.
    _component(name)(key=key, data=[which], on_go_change=go)


@cache
def _component(name: str) -> Callable[..., object]:
    """The files of its folder, after the common ones. Its scripts become one module."""

    def joined(kind: str) -> str:
        folders = ["stage", name] if name in ("table", "saga") else [name]
        own = (path for each in folders for path in sorted((STATIC / each).glob(f"*.{kind}")))
        paths = [*STATIC.glob(f"common.{kind}"), *own]
        return "\n".join(path.read_text("utf-8") for path in paths)

    return st.components.v2.component(
        f"nightwolf_{name}", html=joined("html"), css=joined("css"), js=joined("js")
    )
