"""What the hall's forms share.

Streamlit reads most text as Markdown, so whatever a player wrote is shown by `st.text` alone.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import streamlit as st

from nightwolf_client import NightwolfError, Profile
from nightwolf_dashboard.places import Place


def ask_name(profile: Profile | None, label: str = "Profile name") -> str | None:
    """`None` for a player who has one."""
    return None if profile else st.text_input(label, placeholder="Þórdís", autocomplete="off")


@contextmanager
def refusals(form: str) -> Iterator[None]:
    """Shows why the work within was turned down. The form keeps what was typed."""
    try:
        yield
    except NightwolfError as error:
        show_refusal(form, error)


def show_refusal(form: str, error: NightwolfError) -> None:
    st.container(key=f"refusal-{form}").text(str(error))


def go_to(place: Place) -> NoReturn:
    st.query_params.from_dict(place)
    st.rerun()
