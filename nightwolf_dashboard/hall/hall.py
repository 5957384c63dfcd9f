"""The hall: one button for a Standard game, and behind it the other modes and the purse."""

import streamlit as st

from nightwolf_client import NightwolfError, Player, Profile
from nightwolf_dashboard.guests import AsGuest
from nightwolf_dashboard.hall.forms import show_refusal
from nightwolf_dashboard.hall.friendly import show_friendly
from nightwolf_dashboard.hall.history import show_history
from nightwolf_dashboard.hall.purse import Holdings, read_holdings, show_purse
from nightwolf_dashboard.hall.tickets import show_staked, show_standard
from nightwolf_dashboard.words import tokens


def show_hall(run: AsGuest) -> None:
    profile, holdings = run(_look_around)
    with st.container(key="hall"):
        st.title("Nightwolf", anchor=False)
        st.markdown(
            "*A longhouse in Iceland, in the long winter. Not everyone by the fire is folk.*"
        )
        with st.container():  # Always there, or the tabs would be new ones after a sign-up.
            if profile:
                st.text(f"Welcome back, {profile.name}. You hold {tokens(holdings.wallet)}.")
        standard, staked, friendly, purse = st.tabs(["Standard", "Staked", "Friendly", "Purse"])
        with standard:
            show_standard(run, profile)
        with staked:
            show_staked(run, profile, holdings.account)
        with friendly:
            show_friendly(run, profile)
        with purse:
            show_purse(run, holdings)
        show_history(run)


def show_dead_end(error: NightwolfError) -> None:
    with st.container(key="dead-end"):
        st.title("Nightwolf", anchor=False)
        show_refusal("page", error)
        st.button("Back to the hall", on_click=st.query_params.clear)


async def _look_around(player: Player) -> tuple[Profile | None, Holdings]:
    return await player.profile(), await read_holdings(player)
