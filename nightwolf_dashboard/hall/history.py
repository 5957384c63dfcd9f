"""The hall's lists of a player's open lobbies and past games."""

import asyncio

import streamlit as st

from nightwolf_client import LobbyView, Phase, Player, Record, Stage
from nightwolf_dashboard.guests import AsGuest
from nightwolf_dashboard.places import Place, at_table, in_lobby, recent_games
from nightwolf_dashboard.words import MODES, OUTCOMES, a_role, tokens

_Row = tuple[str, Place, str]
"""A button's label, where it leads, and a summary."""


def show_history(run: AsGuest) -> None:
    for title, rows in run(_lists).items():
        if rows:
            st.subheader(title, anchor=False)
        for label, place, summary in rows:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button(label, on_click=st.query_params.from_dict, args=(place,))
                st.text(summary, width="stretch")


async def _lists(player: Player) -> dict[str, list[_Row]]:
    records = await recent_games(player)
    played = {record.game for record in records}
    invitations = (each for game, each in player.invitations.items() if game not in played)
    lobbies = await asyncio.gather(*map(player.lobby, invitations))
    return {
        "Your lobbies": [
            (f"Lobby {lobby.view.game}", in_lobby(lobby.invitation), _gathering(lobby.view))
            for lobby in reversed(lobbies)
            if lobby.view.stage is not Stage.CLOSED
        ],
        "Your games": [
            (
                f"Game {record.game}",
                at_table(record.game),
                f"{MODES[record.mode]}. {_summary(record, player.wallet.address)}",
            )
            for record in records
        ],
    }


def _gathering(view: LobbyView) -> str:
    if view.stage is Stage.STARTED:
        return f"Hosted by {view.host.name}. The game has started."
    return f"Hosted by {view.host.name}. {len(view.members)} of {view.rules.seats} have joined."


def _summary(record: Record, wallet: str) -> str:
    result = record.result
    if result is None:
        return f"Still being played, on day {max(1, record.day)}."
    if result.fault is not None:
        return "The game was void, at the oracle's cost."
    seat = result.players.index(wallet)
    role = a_role(result.returns.get(seat, result.roles[seat]), record.rules)
    summary = f"{OUTCOMES[result.outcome]}. You were {record.avatars[seat]}, {role}"
    if seat not in result.awards:
        return f"{summary}."
    verb = "won" if record.phase is Phase.FINALIZED else "will be paid"
    return f"{summary}, and {verb} {tokens(result.awards[seat])}."
