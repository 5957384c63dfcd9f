"""The purse: the wallet, the deposit, and the ways between them."""

import asyncio
import html
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from nightwolf_client import Account, Phase, Player, Record, Refused, format_tokens, parse_tokens
from nightwolf_dashboard.hall.forms import refusals
from nightwolf_dashboard.visits import Visit
from nightwolf_dashboard.words import duration, tokens

_ABOUT = """
- The **wallet** pays for Friendly games. It receives each **award** once the time for grievances
  has passed.
- The **deposit** pays stakes, and re-entry in Standard and Staked games, without showing which
  game you are in.
- To withdraw from it, give **notice** and wait 24 hours.
"""
_Work = Callable[[Player, str], Awaitable[str]]
"""Does something with the amount that was typed, and says what."""


class _Errand(NamedTuple):
    typed: str
    done: Future[str]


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


def wait_for_errand() -> None:
    """Before the balances are read."""
    if errand := st.session_state.get("errand"):
        wait([errand.done])


def show_purse(visit: Visit, holdings: Holdings) -> None:
    errand: _Errand | None = st.session_state.get("errand")
    failure = errand.done.exception() if errand else None
    # Each errand gives the widgets new keys, so that a second click finds nothing to press.
    turn = st.session_state.get("errands", 0)
    field = f"amount {turn}"

    def offering(label: str, work: _Work, typed: str | None = None) -> dict[str, Any]:
        def begin() -> None:
            amount = st.session_state.get(field, "") if typed is None else typed
            if st.session_state.get("errands", 0) == turn:
                st.session_state["errands"] = turn + 1
                started = visit.start(lambda player: work(player, amount))
                st.session_state["errand"] = _Errand(amount, started)

        return {"label": label, "key": f"{label} {turn}", "on_click": begin}

    with st.form("purse", enter_to_submit=False):
        with st.container(horizontal=True):
            st.metric("In your wallet", format_tokens(holdings.wallet))
            st.metric("In your deposit", format_tokens(holdings.account.deposit))
            st.metric("Pending awards", format_tokens(holdings.pending))
        kept = errand.typed if errand and failure else ""
        st.text_input("Amount, in tokens", kept, key=field, placeholder="2.5", autocomplete="off")
        with st.container(horizontal=True):
            faucet: dict[str, _Work] = (
                {"Take from the faucet": _pour} if holdings.has_faucet else {}
            )
            for label, work in (faucet | {"Deposit": _deposit, "Give notice": _notice}).items():
                st.form_submit_button(**offering(label, work))
        with refusals():
            if errand:
                st.html(f'<p class="done" role="status">{html.escape(errand.done.result())}</p>')
    if isinstance(failure, Refused) and failure.name == "DepositWouldHint":
        label = f"Accept, and deposit {tokens(parse_tokens(kept))}"
        st.button(**offering(label, partial(_deposit, accept_hint=True), kept))
    if holdings.account.noticed:
        with st.container(border=True):
            st.text(_describe_notice(holdings))
            with st.container(horizontal=True):
                st.button(**offering("Withdraw", _withdraw, ""))
                st.button(**offering("Cancel the notice", _cancel_notice, ""))
    st.markdown(_ABOUT)
    st.session_state.pop("errand", None)


def _describe_notice(holdings: Holdings) -> str:
    minutes = -((holdings.now - holdings.account.due_at) // 60)
    due = f"falls due in {duration(60 * minutes)}" if minutes > 0 else "has fallen due"
    return f"Your notice for {tokens(holdings.account.noticed)} {due}."


def _more_than_nothing(typed: str) -> int:
    if wei := parse_tokens(typed):
        return wei
    raise Refused("NoAmount")


async def _pour(player: Player, typed: str) -> str:
    await player.faucet(wei := _more_than_nothing(typed))
    return f"The faucet gave you {tokens(wei)}."


async def _deposit(player: Player, typed: str, *, accept_hint: bool = False) -> str:
    await player.deposit(wei := _more_than_nothing(typed), accept_hint=accept_hint)
    return f"You deposited {tokens(wei)}."


async def _notice(player: Player, typed: str) -> str:
    await player.give_notice(_more_than_nothing(typed))
    return "Notice is given."


async def _cancel_notice(player: Player, _: str) -> str:
    await player.give_notice(0)
    return "The notice is cancelled."


async def _withdraw(player: Player, _: str) -> str:
    return f"You withdrew {tokens(await player.withdraw())}."
