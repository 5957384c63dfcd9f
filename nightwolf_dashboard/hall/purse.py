"""The purse: the wallet, the deposit, and the ways between them."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

import streamlit as st

from nightwolf_client import Account, Player, Refused, format_tokens, parse_tokens
from nightwolf_dashboard.guests import AsGuest
from nightwolf_dashboard.hall.forms import refusals, show_refusal
from nightwolf_dashboard.words import duration, tokens

_HINTING = "hinting deposit"
"""The session's key for an amount that waits for the player to accept its hint."""


class Holdings(NamedTuple):
    wallet: int
    account: Account
    now: int


async def read_holdings(player: Player) -> Holdings:
    asked = player.balance(player.wallet.address), player.account(), player.now()
    return Holdings(*await asyncio.gather(*asked))


def show_purse(run: AsGuest, holdings: Holdings) -> None:
    with st.form("purse", enter_to_submit=False):
        with st.container(horizontal=True):
            st.metric("In your wallet", format_tokens(holdings.wallet))
            st.metric("In your deposit", format_tokens(holdings.account.deposit))
        typed = st.text_input("Amount, in tokens", placeholder="2.5", autocomplete="off")
        with st.container(horizontal=True):
            errands = {"Take from the faucet": _pour, "Deposit": _deposit, "Give notice": _notice}
            pressed = [errand for label, errand in errands.items() if st.form_submit_button(label)]
        for errand in pressed:
            st.session_state.pop(_HINTING, None)
            with refusals("purse"):
                errand(run, _more_than_nothing(typed))
    if _HINTING in st.session_state:
        _show_hint(run, st.session_state[_HINTING])
    if holdings.account.noticed:
        _show_notice(run, holdings)
    st.markdown(
        "- The **wallet** receives awards, and pays for Friendly games.\n"
        "- The **deposit** pays stakes, and re-entry in Standard and Staked games, without showing "
        "which game you are in.\n"
        "- To withdraw from it, give **notice** and wait 24 hours."
    )


def _more_than_nothing(typed: str) -> int:
    if wei := parse_tokens(typed):
        return wei
    raise Refused("NoAmount")


def _pour(run: AsGuest, wei: int) -> None:
    _carry_out(run, partial(Player.faucet, amount=wei))


def _notice(run: AsGuest, wei: int) -> None:
    _carry_out(run, partial(Player.give_notice, amount=wei))


def _deposit(run: AsGuest, wei: int) -> None:
    try:
        _carry_out(run, partial(Player.deposit, amount=wei))
    except Refused as refused:
        if refused.name != "DepositWouldHint":
            raise
        st.session_state[_HINTING] = wei


def _show_hint(run: AsGuest, wei: int) -> None:
    with st.container(border=True):
        show_refusal("hint", Refused("DepositWouldHint"))
        with st.container(horizontal=True):
            is_accepted = st.button(f"Accept, and deposit {tokens(wei)}")
            st.button("Not now", on_click=st.session_state.pop, args=(_HINTING, None))
        if is_accepted:
            del st.session_state[_HINTING]
            with refusals("accepted"):
                _carry_out(run, partial(Player.deposit, amount=wei, accept_hint=True))


def _show_notice(run: AsGuest, holdings: Holdings) -> None:
    minutes = -((holdings.now - holdings.account.due_at) // 60)
    due = f"falls due in {duration(60 * minutes)}" if minutes > 0 else "has fallen due"
    with st.container(border=True):
        st.text(f"Your notice for {tokens(holdings.account.noticed)} {due}.")
        with st.container(horizontal=True):
            withdraws = st.button("Withdraw")
            cancels = st.button("Cancel the notice")
        with refusals("notice"):
            if withdraws:
                _carry_out(run, Player.withdraw)
            if cancels:
                _notice(run, 0)


def _carry_out(run: AsGuest, work: Callable[[Player], Awaitable[object]]) -> None:
    run(work)
    st.rerun()  # The balances above are out of date.
