"""What the hall's forms share.

Streamlit reads most text as Markdown, so whatever a player wrote goes through `st.text`, or is
escaped for `st.html`.
"""

import html
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import streamlit as st

from nightwolf_client import NightwolfError, Profile
from nightwolf_dashboard.places import Place
from nightwolf_dashboard.visits import Visit

_NAMES = ("Asa", "Bera", "Dalla", "Finn", "Gest", "Halla", "Ivar", "Kol", "Orm", "Tofa", "Ulf")
_BYNAMES = (
    *("Ashwalker", "Barefoot", "Coalbiter", "Fairhair", "Farsailer", "Greycloak", "Ironside"),
    *("Longshanks", "Netmender", "Redbeard", "Sealcatcher", "Sharpeye", "Winterborn"),
)


def ask_name(visit: Visit, profile: Profile | None, label: str = "Profile name") -> str | None:
    """`None` for a player who has one. A guest who types nothing gets the name that is shown."""
    if profile:
        return None
    if visit.sign_in:
        return st.text_input(label, placeholder="It is yours for good", autocomplete="off")
    drawn = f"{secrets.choice(_NAMES)} {secrets.choice(_BYNAMES)} {secrets.randbelow(98) + 2}"
    offered = str(st.session_state.setdefault("offered name", drawn))
    typed = st.text_input(label, placeholder=f"{offered}, or type your own", autocomplete="off")
    return typed.strip() or offered


@contextmanager
def refusals() -> Iterator[None]:
    """Shows why the work within was turned down. The form keeps what was typed."""
    try:
        yield
    except NightwolfError as error:
        show_refusal(error)


def show_refusal(error: NightwolfError | str) -> None:
    st.html(f'<p class="refusal" role="alert">{html.escape(str(error))}</p>')


def go_to(place: Place) -> NoReturn:
    st.query_params.from_dict(place)
    st.rerun()
