"""The purse: the wallet, the deposit, and the ways between them."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import NamedTuple

import streamlit as st

from nightwolf_client import Account, Phase, Player, Record, Refused, format_tokens, parse_tokens
from nightwolf_dashboard.guests import Visit
from nightwolf_dashboard.hall.forms import refusals, show_refusal
from nightwolf_dashboard.words import duration, tokens

_HINTING = "hinting deposit"
"""The session's key for an amount that waits for the player to accept its hint."""


class Holdings(NamedTuple):
    wallet: int
    account: Account
    now: int
    pending: int
    """Awards that wait out their grievance window."""
    has_faucet: bool


async def read_holdings(player: Player, records: Iterable[Record]) -> Holdings:
    wallet = player.wallet.address
    held = await asyncio.gather(player.balance(wallet), player.account(), player.now())
    unpaid = (each.result for each in records if each.result and each.phase is Phase.SETTLED)
    pending = sum(
        wei for each in unpaid for seat, wei in each.awards.items() if each.players[seat] == wallet
    )
    return Holdings(*held, pending, player.deployment.is_local)


def show_purse(visit: Visit, holdings: Holdings) -> None:
    with st.form("purse", enter_to_submit=False):
        with st.container(horizontal=True):
            st.metric("In your wallet", format_tokens(holdings.wallet))
            st.metric("In your deposit", format_tokens(holdings.account.deposit))
            st.metric("Pending awards", format_tokens(holdings.pending))
        typed = st.text_input("Amount, in tokens", placeholder="2.5", autocomplete="off")
        with st.container(horizontal=True):
            faucet = {"Take from the faucet": _pour} if holdings.has_faucet else {}
            errands = faucet | {"Deposit": _deposit, "Give notice": _notice}
            pressed = [errand for label, errand in errands.items() if st.form_submit_button(label)]
        for errand in pressed:
            st.session_state.pop(_HINTING, None)
            with refusals():
                errand(visit, _more_than_nothing(typed))
    if _HINTING in st.session_state:
        _show_hint(visit, st.session_state[_HINTING])
    if holdings.account.noticed:
        _show_notice(visit, holdings)
    st.markdown(
        "- The **wallet** pays for Friendly games. It receives each **award** once the time for "
        "grievances has passed.\n"
        "- The **deposit** pays stakes, and re-entry in Standard and Staked games, without showing "
        "which game you are in.\n"
        "- To withdraw from it, give **notice** and wait 24 hours."
    )


def _more_than_nothing(typed: str) -> int:
    if wei := parse_tokens(typed):
        return wei
    raise Refused("NoAmount")


def _pour(visit: Visit, wei: int) -> None:
    _carry_out(visit, partial(Player.faucet, amount=wei))


def _notice(visit: Visit, wei: int) -> None:
    _carry_out(visit, partial(Player.give_notice, amount=wei))


def _deposit(visit: Visit, wei: int) -> None:
    try:
        _carry_out(visit, partial(Player.deposit, amount=wei))
    except Refused as refused:
        if refused.name != "DepositWouldHint":
            raise
        st.session_state[_HINTING] = wei


def _show_hint(visit: Visit, wei: int) -> None:
    with st.container(border=True):
        show_refusal(Refused("DepositWouldHint"))
        with st.container(horizontal=True):
            is_accepted = st.button(f"Accept, and deposit {tokens(wei)}")
            st.button("Not now", on_click=st.session_state.pop, args=(_HINTING, None))
        if is_accepted:
            del st.session_state[_HINTING]
            with refusals():
                _carry_out(visit, partial(Player.deposit, amount=wei, accept_hint=True))


def _show_notice(visit: Visit, holdings: Holdings) -> None:
    minutes = -((holdings.now - holdings.account.due_at) // 60)
    due = f"falls due in {duration(60 * minutes)}" if minutes > 0 else "has fallen due"
    with st.container(border=True):
        st.text(f"Your notice for {tokens(holdings.account.noticed)} {due}.")
        with st.container(horizontal=True):
            withdraws = st.button("Withdraw")
            cancels = st.button("Cancel the notice")
        with refusals():
            if withdraws:
                _carry_out(visit, Player.withdraw)
            if cancels:
                _notice(visit, 0)


def _carry_out(visit: Visit, work: Callable[[Player], Awaitable[object]]) -> None:
    visit.run(work)
    st.rerun()  # The balances above are out of date.
