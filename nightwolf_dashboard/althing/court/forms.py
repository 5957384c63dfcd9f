"""What the Court's forms share."""

import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import streamlit as st

from nightwolf_client import Message, NightwolfError, Player, Record, Refused
from nightwolf_dashboard.althing.sheet import show_sheet
from nightwolf_dashboard.components import STATIC
from nightwolf_dashboard.places import Place

_T = TypeVar("_T")
STYLE = STATIC / "court" / "forms.css"


def number_in(place: Place, name: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", typed := place.get(name, "").strip()):
        raise NightwolfError(f"The link's “{name}” must be a whole number. Check the link.")
    return int(typed)


async def read_longhouse(player: Player, game: int) -> list[Message]:
    """What the player could show the Court. It is nothing where their seat's keys are not."""
    with suppress(Refused):
        async with await player.rejoin(game) as seat:
            return [message for message in seat.view.messages if message.exhibit]
    return []


def ask_plea(record: Record, heard: Sequence[Message], key: str) -> tuple[str, list[Message]]:
    """A statement, under `key`, and its exhibits in the order that they were said."""

    def quote(place: int) -> str:
        said = heard[place]
        return f"{place + 1}. {record.avatars[said.sender]}, day {said.day}: {said.text}"

    st.html(STYLE)
    statement = st.text_area("Your statement", key=key, height=140)
    chosen = st.multiselect(
        "Longhouse messages to attach",
        range(len(heard)),
        format_func=quote,
        key=f"{key} exhibits",
        placeholder="Choose, or type to search" if heard else "This browser holds none",
        disabled=not heard,
    )
    show_sheet("court/plea", key=key)
    return statement, [heard[place] for place in sorted(chosen)]


def show_unsent(key: str) -> None:
    """For a statement whose form has gone, because its time ran out."""
    if statement := st.session_state.get(key):
        st.caption("What you had written was not sent. Here it is, to keep:")
        st.code(statement, language=None, wrap_lines=True)


async def with_tokens(player: Player, price: int, work: Callable[[], Awaitable[_T]]) -> _T:
    """On the local chain, the faucet makes up what the wallet lacks of the price."""
    try:
        return await work()
    except Refused as refused:
        if refused.name != "ERC20InsufficientBalance" or not player.deployment.is_local:
            raise
    await player.faucet(price - await player.balance(player.wallet.address))
    return await work()
