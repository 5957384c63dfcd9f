"""The page between games: a name, one button, and the player's past games."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar

import streamlit as st

from nightwolf_client import NightwolfError, Phase, Player, Record, Refused, format_tokens
from nightwolf_dashboard.words import OUTCOMES, ROLES

_T = TypeVar("_T")
_GAMES_LISTED = 8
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


class AsGuest(Protocol):
    def __call__(self, work: Callable[[Player], Awaitable[_T]]) -> _T: ...


async def game_to_show(player: Player, asked: str | None = None) -> int | None:
    """The game in the page's address, if it is this player's, or else one they are alive in."""
    if asked and asked in map(str, player.games):
        return int(asked)
    for game in player.games[-1:]:
        with suppress(Refused):
            async with await player.rejoin(game) as seat:
                if seat.view.is_alive and not seat.view.is_over:
                    return game
    return None


def show_hall(run: AsGuest) -> None:
    profile = run(Player.profile)
    with st.container(key="hall"):
        st.title("Nightwolf", anchor=False)
        st.markdown(
            "*A longhouse in Iceland, in the long winter. Not everyone by the fire is folk.*"
        )
        with st.form("join"):
            name = None
            if profile:
                tokens = format_tokens(run(Player.balance))
                st.text(f"Welcome back, {profile.name}. You hold {tokens} tokens.")
            else:
                name = st.text_input("Your name", placeholder="Þórdís", autocomplete="off")
            pressed = st.form_submit_button("Take a seat", type="primary", width="stretch")
            st.caption(
                "You play under a Norse avatar. When the game ends, your name, your role "
                "and your moves become public."
            )
            if pressed:
                _take_seat(run, name)
        st.markdown(_RULES)
        _list_games(run(_past_games))


def _take_seat(run: AsGuest, name: str | None) -> None:
    try:
        with st.spinner("Finding you a place by the fire"):
            game = run(partial(_queue, name=name))
    except NightwolfError as error:
        with st.container(key="refusal"):
            st.text(str(error))
    else:
        _open(game)
        st.rerun()


async def _queue(player: Player, name: str | None) -> int:
    if name is not None and await player.profile() is None:
        await player.sign_up(name)
    if game := await game_to_show(player):  # Another tab has just taken a seat.
        return game
    try:
        async with asyncio.timeout(_TIME_TO_SEAT), await player.queue() as seat:
            return seat.view.game
    except TimeoutError:
        raise NightwolfError("No table could be filled. Try again.") from None


def _open(game: int) -> None:
    st.query_params["game"] = str(game)


async def _past_games(player: Player) -> dict[int, str]:
    records = await asyncio.gather(*map(player.record, player.games[: -_GAMES_LISTED - 1 : -1]))
    return {
        record.game: _summary(record, player.wallet.address) for record in records if record.days
    }


def _summary(record: Record, wallet: str) -> str:
    result = record.result
    if result is None or wallet not in result.players:
        return f"Still being played, on day {record.day}."
    seat = result.players.index(wallet)
    summary = (
        f"{OUTCOMES[result.outcome]}. You were {record.avatars[seat]}, {ROLES[result.roles[seat]]}"
    )
    if seat not in result.awards:
        return f"{summary}."
    verb = "won" if record.phase is Phase.FINALIZED else "will be paid"
    return f"{summary}, and {verb} {format_tokens(result.awards[seat])} tokens."


def _list_games(summaries: dict[int, str]) -> None:
    if summaries:
        st.subheader("Your games", anchor=False)
    for game, summary in summaries.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(f"Game {game}", on_click=_open, args=(game,))
            st.text(summary, width="stretch")
