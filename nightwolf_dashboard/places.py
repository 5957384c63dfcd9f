"""Where a visitor belongs: the hall, the Althing, the queue, a lobby, a table or a saga."""

import asyncio
import re
from collections.abc import Callable, Mapping
from contextlib import suppress

from nightwolf_client import Kind, Phase, Player, Record, Refused, Stage

Place = dict[str, str]
"""The query of the page's address."""
IN_HALL: Place = {"hall": ""}
_RECENT = 8


def at_table(game: int) -> Place:
    return {"game": str(game)}


def in_saga(game: int) -> Place:
    return {"saga": str(game)}


def in_queue(tournament: int | None) -> Place:
    """A round's wait names its tournament, so that the page can take it up after a restart."""
    return {"queue": str(tournament or "")}


def in_lobby(invitation: str) -> Place:
    return {"lobby": invitation}


def in_althing(page: str, **details: object) -> Place:
    """A detail of `None` is left out."""
    return {"althing": page} | {name: str(v) for name, v in details.items() if v is not None}


def at_tournament(tournament: int) -> Place:
    return in_althing("tournament", id=tournament)


async def find_place(player: Player, asked: Mapping[str, str]) -> Place:
    """The place asked for, if the player has one there. Otherwise a game that waits for them."""
    if "althing" in asked:
        return dict(asked)
    if "hall" in asked:
        return IN_HALL
    if "queue" in asked:
        return in_queue(_number(asked["queue"]))
    if "lobby" in asked:
        return await _lobby_or_its_table(player, asked["lobby"])
    for name in ("saga", "game"):
        if (game := _number(asked.get(name, ""))) is not None:
            invitation = player.invitations.get(game)
            if invitation and (await player.record(game)).phase is Phase.UNOPENED:
                return in_lobby(invitation)
            return {name: str(game)}
    return await table_in_play(player) or {}


async def table_in_play(
    player: Player, counts: Callable[[Record], object] = lambda _: True
) -> Place | None:
    """The latest game in which the player is alive, or may yet be."""
    for record in await recent_games(player):
        if counts(record) and record.phase.is_running:
            with suppress(Refused):
                async with await player.rejoin(record.game) as seat:
                    view = seat.view
                may_return = view.may_reenter or view.decision is Kind.REENTER
                if not view.is_over and (view.is_alive or may_return):
                    return at_table(record.game)
    return None


async def recent_games(player: Player) -> list[Record]:
    """The newest first: a few, and more for as long as the oldest of them is still unpaid."""
    games, records = player.games[::-1], list[Record]()
    for start in range(0, len(games), _RECENT):
        records += await asyncio.gather(*map(player.record, games[start : start + _RECENT]))
        if records[-1].phase is Phase.FINALIZED:
            break
    return [record for record in records if has_seat(player, record)]


def has_seat(player: Player, record: Record) -> bool:
    """A ticket is not enough: its lobby may have been left, or its place given to another."""
    if known := record.players or (record.result and record.result.players):
        return player.wallet.address in known
    return bool(record.roster) and record.game in player.games


async def _lobby_or_its_table(player: Player, invitation: str) -> Place:
    view = (await player.lobby(invitation)).view
    if view.stage is not Stage.OPEN and has_seat(player, await player.record(view.game)):
        return at_table(view.game)
    return in_lobby(view.invitation)


def _number(typed: str) -> int | None:
    return int(typed) if re.fullmatch("[0-9]{1,18}", typed.strip()) else None
