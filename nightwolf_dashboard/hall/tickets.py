"""Queueing for the two anonymous modes, Standard and Staked."""

import streamlit as st

from nightwolf_client import Account, Player, Profile, parse_tokens
from nightwolf_dashboard.hall.forms import ask_name, go_to, refusals
from nightwolf_dashboard.places import Place
from nightwolf_dashboard.queue.tickets import enter_queue
from nightwolf_dashboard.visits import Visit, introduce
from nightwolf_dashboard.words import tokens

_STAKES = """
- The Standard game, among thirteen who have chosen **the same stake**.
- Survivors who took part **share all thirteen stakes**. A void game costs nobody anything.
- The stake is taken from your **deposit** when the game is settled.
"""
_ANONYMITY = (
    "You play under a Norse avatar. When the game ends, your name, your role "
    "and your moves become public."
)


def show_standard(visit: Visit, profile: Profile | None) -> None:
    with st.form("standard"):
        name = ask_name(visit, profile, "Your name")
        pressed = st.form_submit_button("Take a seat", type="primary", width="stretch")
        reentry = _ask_reentry()
        st.caption(_ANONYMITY)
        if pressed:
            with refusals():
                _take_seat(visit, name, None, reentry=reentry)


def show_staked(visit: Visit, profile: Profile | None, account: Account) -> None:
    with st.form("staked"):
        name = ask_name(visit, profile)
        stake = st.text_input("Stake, in tokens", placeholder="1 or more", autocomplete="off")
        st.text(f"Your deposit can cover {tokens(account.free)}.")
        pressed = st.form_submit_button("Stake and sit down", type="primary", width="stretch")
        reentry = _ask_reentry()
        st.caption(_ANONYMITY)
        if pressed:
            with refusals():
                _take_seat(visit, name, parse_tokens(stake), reentry=reentry)
    st.markdown(_STAKES)


def _ask_reentry() -> bool:
    return st.checkbox("If I fall, offer me one way back, for a token", value=True)


def _take_seat(visit: Visit, name: str | None, stake: int | None, *, reentry: bool) -> None:
    async def queue(player: Player) -> Place:
        await introduce(player, name)
        return await enter_queue(visit, player, stake, reentry=reentry)

    with st.spinner("Finding you a place by the fire"):
        place = visit.run(queue)
    go_to(place)
