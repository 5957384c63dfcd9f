"""What the waiting page says to an entrant who has turned up for a tournament's round."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from nightwolf_client import NightwolfError, Player, Refused
from nightwolf_client.althing.standings import TIME_TO_TURN_UP
from nightwolf_client.althing.tournaments import NextRound
from nightwolf_dashboard.sockets import Json, button
from nightwolf_dashboard.words import duration, round_name

_LOOK_EVERY = 2
_LAST_WORDS = ("NoMoreRounds", "NotAFinalist", "NotAnEntrant", "TournamentCancelled")
_STAY = "Keep this page open: it leads to your table by itself."


async def round_scenes(
    player: Player, tournament: int, seating: asyncio.Task[Any]
) -> AsyncIterator[Json]:
    """Until `seating` is done."""
    awaited: NextRound | None = None
    while not seating.done():
        scene = None
        with suppress(NightwolfError):  # If it matters, the seating ends with it too.
            latest, now = await player.tournaments.next_round(tournament), await player.now()
            # Between the call and the deal, the next round is already a later one.
            awaited = latest if awaited is None or awaited.fixture == latest.fixture else awaited
            scene = _scene(awaited, now)
        if scene:
            yield scene
        await asyncio.wait([seating], timeout=_LOOK_EVERY)


def round_buttons(error: NightwolfError) -> list[Json]:
    """For when the wait has ended with no table."""
    back = button("Back to the tournament", "leave")
    if isinstance(error, Refused) and error.name in _LAST_WORDS:
        return [back]
    return [button("Wait for the next round", "again", is_next=True), back]


def _scene(awaited: NextRound, now: int) -> Json:
    fixture, due_at, is_covered = awaited
    if due_at is None:
        prompt = "It follows the last result of the round before, and the pause."
    elif not is_covered:
        prompt = (
            "The oracle's bond is too small for its tables now. "
            "If it cannot begin within a day of its time, every fee is returned."
        )
    elif now < due_at:
        prompt = "It is due when the clock runs out."
    elif now < due_at + TIME_TO_TURN_UP or not fixture.is_final:
        prompt = f"It is due, and waits up to {duration(TIME_TO_TURN_UP)} for other entrants."
    else:
        prompt = "It begins once seven entrants are here."
    return {
        "title": f"Waiting for {round_name(fixture.round, is_final=fixture.is_final)}",
        "prompt": f"{prompt} {_STAY}",
        "seconds": None if due_at is None else now - due_at,
        "buttons": [button("Stop waiting", "leave")],
    }
