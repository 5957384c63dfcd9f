"""The Streamlit script: the hall, or the table of the game in the page's address."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import streamlit as st

from nightwolf_client import NightwolfError
from nightwolf_dashboard import hall
from nightwolf_dashboard.guard import guest_token
from nightwolf_dashboard.guests import Guests

STATIC = Path(__file__).parent / "static"


def show_page(guests: Guests) -> None:
    st.set_page_config(page_title="Nightwolf", page_icon="🐺", layout="wide")
    st.html(STATIC / "page.css")
    token = guest_token(st.context.cookies)
    if token is None:
        st.text("A cookie keeps your guest wallet. Allow cookies for this page, and reload.")
        return
    run = partial(guests.run, token)
    try:
        game = run(partial(hall.game_to_show, asked=st.query_params.get("game")))
        if game is None:
            st.query_params.clear()
            hall.show_hall(run)
        else:
            st.query_params["game"] = str(game)
            _table()(key=f"table-{game}", data=game)
    except NightwolfError as error:
        st.text(str(error))


@cache
def _table() -> Callable[..., object]:
    """The component draws from its own WebSocket, so that no move reruns this script."""
    html, css, js = (
        (STATIC / f"table.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    return st.components.v2.component("nightwolf_table", html=html, css=css, js=js)
