"""The twelve bots that fill a table on the local chain.

Each always waits in the queue, so any one player who joins them makes thirteen.
"""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path
from random import Random, SystemRandom
from typing import Never

from nightwolf_client import (
    Channel,
    KeyWallet,
    NightwolfError,
    Phase,
    Player,
    Refused,
    Seat,
    Unreachable,
    View,
)
from nightwolf_client.bots.judgement import accuses, choose_move, named_in, suspect
from nightwolf_client.bots.voice import defence, remark

NAMES = (
    *("Huginn", "Muninn", "Geri", "Freki", "Sleipnir", "Ratatosk"),
    *("Heidrun", "Audumbla", "Gullinbursti", "Skinfaxi", "Hrimfaxi", "Vedrfolnir"),
)
_THINKING = {
    Phase.DISCUSSION: (0.5, 6.0),
    Phase.VOTE: (0.3, 1.5),
    Phase.DUSK: (2.5, 3.0),
    Phase.COUNCIL: (0.3, 2.0),
    Phase.HUNT: (0.3, 1.0),
}
"""Seconds before a bot acts: long enough for a person to follow."""
_ANSWERING = (0.8, 2.5)
_ACTING = 0.25
_RETRY_AFTER = 1
_log = logging.getLogger(__name__)


async def run_house(url: str, folder: Path, *, pace: float = 1) -> Never:
    """`pace` scales every pause."""
    async with asyncio.TaskGroup() as tasks:
        for name in NAMES:
            tasks.create_task(_run_bot(url, name, folder / name.lower(), pace))
    raise AssertionError("a bot never stops by itself")


async def _run_bot(url: str, name: str, folder: Path, pace: float) -> None:
    wallet = KeyWallet.from_file(folder / "wallet.key")
    async with Player(url, wallet, folder=folder) as player, asyncio.TaskGroup() as games:
        if not player.deployment.is_local:
            raise NightwolfError("House bots fill Standard tables on the local chain only.")
        if await player.profile() is None:
            await player.sign_up(f"{name} the bot")
        for game in player.games:
            if seat := await _seated(player.rejoin(game)):
                games.create_task(_play_out(player, seat, pace))
        while True:
            if seat := await _seated(player.queue()):
                games.create_task(_play_out(player, seat, pace))
            else:
                await asyncio.sleep(_RETRY_AFTER)


async def _seated(sitting: Awaitable[Seat]) -> Seat | None:
    try:
        return await sitting
    except NightwolfError as error:
        _log.info("A bot got no seat. %s", error)
        return None


async def _play_out(player: Player, seat: Seat, pace: float) -> None:
    async with seat:
        try:
            await play(seat, SystemRandom(), pace)
        except Exception:  # noqa: BLE001 - One bot must not stop the server.
            _log.exception("A bot has left game %d, which goes on without it.", seat.view.game)
    player.forget(seat.view.game)


async def play(seat: Seat, lot: Random, pace: float) -> None:
    """Plays until the seat is eliminated or the game is over."""
    while seat.view.is_alive and not seat.view.is_over:
        try:
            await _play_phase(seat, lot, pace)
        except (Unreachable, Refused):  # The seat reconnects by itself, and a rate limit passes.
            await asyncio.sleep(_RETRY_AFTER)


async def _play_phase(seat: Seat, lot: Random, pace: float) -> None:
    start = seat.view

    def is_past(view: View) -> bool:
        return view.moment != start.moment

    def is_accused(view: View) -> bool:
        heard = view.messages[len(start.messages) :]
        return any(accuses(message) and view.seat in named_in(message, view) for message in heard)

    if start.phase in _THINKING and start.seat not in start.ready:
        await asyncio.sleep(pace * lot.uniform(*_THINKING[start.phase]))
        if not is_past(seat.view):
            # The pause is the same with or without a move, or a night's length would hint at roles.
            await asyncio.gather(_act(seat, lot), asyncio.sleep(pace * _ACTING))
        if seat.view.may_ready and not is_past(seat.view):
            await _attempt(seat.ready())
    if not is_past(await seat.until(lambda view: is_past(view) or is_accused(view))):
        await asyncio.sleep(pace * lot.uniform(*_ANSWERING))
        await _say(seat, defence(seat.view, lot), Channel.LONGHOUSE)
    await seat.until(is_past)


async def _act(seat: Seat, lot: Random) -> None:
    view = seat.view
    accused = suspect(view, view.living, lot)
    if view.channel and (words := remark(view, accused, lot)):
        await _say(seat, words, view.channel)
    if move := choose_move(seat.view, accused, lot):
        await _attempt(seat.move(*move))


async def _say(seat: Seat, words: str, channel: Channel) -> None:
    with suppress(Refused):  # The channel has just closed, or the bot has said enough.
        await seat.say(words, channel=channel)


async def _attempt(move: Awaitable[None]) -> None:
    try:
        await move
    except Refused as refusal:
        if refusal.name == "TooFast":
            raise
        level = logging.INFO if refusal.name == "TooLate" else logging.WARNING
        _log.log(level, "A bot's move was refused. %s", refusal)
