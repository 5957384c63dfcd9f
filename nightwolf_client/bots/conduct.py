"""How a house bot spends each phase."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from random import Random

from nightwolf_client import Channel, Phase, Refused, Seat, Unreachable, View
from nightwolf_client.bots.judgement import accuses, choose_move, named_in, suspect, ward
from nightwolf_client.bots.voice import defence, remark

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
_HURRIED_PACE = 0.015
"""Not zero, or all would speak and nominate at once, without hearing one another."""
_RETRY_AFTER = 1
_log = logging.getLogger(__name__)


async def play(seat: Seat, lot: Random, pace: float) -> None:
    """Plays until the seat is eliminated or the game is over. A bot never re-enters."""
    while seat.view.is_alive and not seat.view.is_over:
        try:
            await _play_phase(seat, lot, pace)
        except (Unreachable, Refused):  # The seat reconnects by itself, and a rate limit passes.
            await asyncio.sleep(_RETRY_AFTER)
    if seat.view.may_reenter:
        with suppress(Unreachable, Refused):
            await seat.decline()


async def _play_phase(seat: Seat, lot: Random, pace: float) -> None:
    start = seat.view

    def is_past(view: View) -> bool:
        return view.moment != start.moment

    def is_accused(view: View) -> bool:
        if view.is_hurried:
            return False  # Nobody is left to hear a defence.
        heard = view.messages[len(start.messages) :]
        return any(accuses(message) and view.seat in named_in(message, view) for message in heard)

    if start.phase in _THINKING and start.seat not in start.ready:
        await _pause(seat, pace, lot.uniform(*_THINKING[start.phase]))
        if not is_past(seat.view):
            # The pause is the same with or without a move, or a night's length would hint at roles.
            await asyncio.gather(_act(seat, lot), _pause(seat, pace, _ACTING))
        if seat.view.may_ready and not is_past(seat.view):
            await _attempt(seat.ready())
    if not is_past(await seat.until(lambda view: is_past(view) or is_accused(view))):
        await _pause(seat, pace, lot.uniform(*_ANSWERING))
        await _say(seat, defence(seat.view, lot), Channel.LONGHOUSE)
    await seat.until(is_past)


async def _pause(seat: Seat, pace: float, seconds: float) -> None:
    """Cut short when the last person at the table skips to the end."""
    with suppress(TimeoutError):
        async with asyncio.timeout(pace * seconds):
            await seat.until(lambda view: view.is_hurried)
            await asyncio.sleep(_HURRIED_PACE * seconds)


async def _act(seat: Seat, lot: Random) -> None:
    view = seat.view
    accused = suspect(view, view.living, lot)
    if view.channel and (words := remark(view, accused, lot)):
        await _say(seat, words, view.channel)
    if (guarded := ward(seat.view, lot)) is not None:
        await _attempt(seat.protect(guarded))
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
