"""The hall's lists of a player's open lobbies and past games."""

import asyncio
from collections.abc import Container, Iterable, Mapping, Sequence

import streamlit as st

from nightwolf_client import LobbyView, Phase, Player, Record, Stage
from nightwolf_dashboard.hall.forms import go_to
from nightwolf_dashboard.party import Party
from nightwolf_dashboard.places import Place, at_table, at_tournament, in_lobby, in_saga
from nightwolf_dashboard.saga.grievances import withheld
from nightwolf_dashboard.words import MODES, OUTCOMES, a_role, points, tokens

Row = tuple[str, dict[str, Place]]
"""A summary, and where each of its buttons leads."""
_RECENT_LOBBIES = 16


def show_rows(title: str, rows: Sequence[Row]) -> None:
    if rows:
        st.header(title, anchor=False)
    for summary, buttons in rows:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.text(summary, width="stretch")
            ways = st.container(horizontal=True, width="content", gap="xsmall")
            for label, place in buttons.items():
                if ways.button(label, key=f"{title} {buttons} {label}"):
                    go_to(place)


@st.fragment(run_every=2)
def show_gatherings(party: Party, known: Container[int], *, is_at_home: bool) -> None:
    """A friend may well arrive before the host has opened a lobby."""
    views = list(party.lobbies.values())
    if not is_at_home and not views:
        st.info("You are at the party. When the host opens a lobby, this page takes you there.")
    elif not is_at_home and "hall" not in st.query_params:
        go_to(in_lobby(views[-1].invitation))
    show_rows("At this party", _lobby_rows((v for v in views if v.game not in known), "Join lobby"))


async def read_withheld(player: Player) -> dict[int, str]:
    """By game, why the Court has not let the player have all of an award."""
    wallet = player.wallet.address
    return {
        case.game: why
        for case in (await player.court.cases(wallet=wallet)).cases
        if (party := case.defendant(wallet)) and (why := withheld([case]).get(party.seat))
    }


async def read_history(
    player: Player, records: Sequence[Record], held: Mapping[int, str]
) -> dict[str, list[Row]]:
    played = {record.game for record in records}
    invitations = [each for game, each in player.invitations.items() if game not in played]
    lobbies = await asyncio.gather(*map(player.lobby, invitations[-_RECENT_LOBBIES:]))
    views, wallet = [lobby.view for lobby in lobbies], player.wallet.address
    hosted = (v.game for v in views if v.stage is Stage.CLOSED and v.host.wallet == wallet)
    watched = [each for each in await asyncio.gather(*map(player.record, hosted)) if each.result]
    return {
        "Your lobbies": _lobby_rows(views, "Lobby"),
        "Your games": [
            (f"{MODES[record.mode]}. {_summary(record, wallet, held)}", _ways_in(record))
            for record in sorted([*records, *watched], key=lambda record: -record.game)
        ],
    }


def _lobby_rows(views: Iterable[LobbyView], label: str) -> list[Row]:
    return [
        (_gathering(view), {f"{label} {view.game}": in_lobby(view.invitation)})
        for view in sorted(views, key=lambda view: -view.game)
        if view.stage is not Stage.CLOSED
    ]


def _ways_in(record: Record) -> dict[str, Place]:
    saga = {"Saga": in_saga(record.game)} if record.result and record.result.roles else {}
    cup = {"Standings": at_tournament(record.fixture.tournament)} if record.fixture else {}
    return {f"Game {record.game}": at_table(record.game)} | saga | cup


def _gathering(view: LobbyView) -> str:
    if view.stage is Stage.STARTED:
        return f"Hosted by {view.host.name}. The game has started."
    return f"Hosted by {view.host.name}. {len(view.members)} of {view.rules.seats} have joined."


def _summary(record: Record, wallet: str, held: Mapping[int, str]) -> str:
    result = record.result
    if result is None:
        return f"Still being played, on day {max(1, record.day)}."
    if result.fault is not None:
        return "The game was void, at the oracle's cost."
    if wallet not in result.players:
        return f"{OUTCOMES[result.outcome]}. You were the host."
    seat = result.players.index(wallet)
    role = a_role(result.returns.get(seat, result.roles[seat]), record.rules)
    summary = f"{OUTCOMES[result.outcome]}. You were {record.avatars[seat]}, {role}"
    if seat in result.points:
        return f"{summary}, and scored {points(result.points[seat])} points."
    if seat not in result.awards:
        return f"{summary}."
    if why := held.get(record.game):
        return f"{summary}, and won {tokens(result.awards[seat])}, {why} by order of the Court."
    verb = "won" if record.phase is Phase.FINALIZED else "will be paid"
    return f"{summary}, and {verb} {tokens(result.awards[seat])}."
