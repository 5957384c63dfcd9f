"""The Streamlit script: the hall, or the lobby or table in the page's address."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import streamlit as st

from nightwolf_client import NightwolfError
from nightwolf_dashboard.guard import guest_token
from nightwolf_dashboard.guests import Guests
from nightwolf_dashboard.hall.hall import show_dead_end, show_hall
from nightwolf_dashboard.places import find_place

STATIC = Path(__file__).parent / "static"


def show_page(guests: Guests) -> None:
    st.set_page_config(page_title="Nightwolf", page_icon="🐺", layout="wide")
    st.html(STATIC / "page.css")
    token = guest_token(st.context.cookies)
    if token is None:
        st.text("A cookie keeps your guest wallet. Allow cookies for this page, and reload.")
        return
    run, asked = partial(guests.run, token), st.query_params.to_dict()
    try:
        place = run(partial(find_place, asked=asked))
        if place != asked:
            st.query_params.from_dict(place)
        if "game" in place:
            _show_live("table", place["game"])
        elif "saga" in place:
            _show_live("saga", place["saga"])
        elif "lobby" in place:
            _show_live("lobby", place["lobby"])
        else:
            show_hall(run)
    except NightwolfError as error:
        show_dead_end(error)


def _show_live(name: str, which: str) -> None:
    """The component draws from its own WebSocket, and reruns this script only to go elsewhere."""
    key = f"{name}-{which}"

    def go() -> None:
        # A second call can come when the component has already gone.
        if place := st.session_state.get(key, {}).get("go"):
            st.query_params.from_dict(place)

    _component(name)(key=key, data=which, on_go_change=go)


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
