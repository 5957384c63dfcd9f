"""Queueing for the two anonymous modes, Standard and Staked."""

import asyncio
from functools import partial

import streamlit as st

from nightwolf_client import Account, Mode, NightwolfError, Player, Profile, Refused, parse_tokens
from nightwolf_dashboard.guests import AsGuest, introduce
from nightwolf_dashboard.hall.forms import ask_name, go_to, refusals
from nightwolf_dashboard.places import Place, at_table, table_in_play
from nightwolf_dashboard.words import tokens

_TIME_TO_SEAT = 30
_RULES = """
- **Thirteen** sit by the fire. Four are **nightwolves**, who know one another. One of the nine
  innocents is the **seeress**.
- **By day** everyone talks, nominates, and casts a sealed ballot. The nominee with the most votes
  is purged.
- **By night** the pack takes one player, and the seeress learns the faction of one.
- The game ends when a faction is gone, or in a truce with one of each left. Survivors who took
  part share **11.375 tokens**.
"""
_STAKES = """
- The Standard game, among thirteen who have chosen **the same stake**.
- Survivors who took part **share all thirteen stakes**. A void game costs nobody anything.
- The stake is taken from your **deposit** when the game is settled.
"""
_ANONYMITY = (
    "You play under a Norse avatar. When the game ends, your name, your role "
    "and your moves become public."
)


def show_standard(run: AsGuest, profile: Profile | None) -> None:
    with st.form("standard"):
        name = ask_name(profile, "Your name")
        pressed = st.form_submit_button("Take a seat", type="primary", width="stretch")
        reentry = _ask_reentry()
        st.caption(_ANONYMITY)
        if pressed:
            with refusals("standard"):
                _take_seat(run, name, None, reentry=reentry)
    st.markdown(_RULES)


def show_staked(run: AsGuest, profile: Profile | None, account: Account) -> None:
    with st.form("staked"):
        name = ask_name(profile)
        stake = st.text_input("Stake, in tokens", placeholder="1 or more", autocomplete="off")
        st.text(f"Your deposit can cover {tokens(account.free)}.")
        pressed = st.form_submit_button("Stake and sit down", type="primary", width="stretch")
        reentry = _ask_reentry()
        st.caption(_ANONYMITY)
        if pressed:
            with refusals("staked"):
                _take_seat(run, name, parse_tokens(stake), reentry=reentry)
    st.markdown(_STAKES)


def _ask_reentry() -> bool:
    return st.checkbox(
        "Allow re-entry: if I fall, I may come back once, for a token from my deposit"
    )


def _take_seat(run: AsGuest, name: str | None, stake: int | None, *, reentry: bool) -> None:
    with st.spinner("Finding you a place by the fire"):
        place = run(partial(_queue, name=name, stake=stake, reentry=reentry))
    go_to(place)


async def _queue(player: Player, name: str | None, stake: int | None, *, reentry: bool) -> Place:
    await introduce(player, name)
    if place := await table_in_play(player, (Mode.STANDARD, Mode.STAKED)):
        return place  # Another tab has taken a seat.
    try:
        async with (
            asyncio.timeout(_TIME_TO_SEAT),
            await player.queue(stake=stake, reentry=reentry) as seat,
        ):
            return at_table(seat.view.game)
    except TimeoutError:
        raise NightwolfError("No table could be filled. Try again.") from None
    except Refused as refused:
        if refused.name == "DepositTooSmall":
            raise NightwolfError(f"{refused} Add to it under Purse.") from None
        raise
