"""How a house bot enters a tournament, and sees it through."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

from nightwolf_client import Player, Refused, Seat, Unreachable

_RETRY_AFTER = 1
_ENDINGS = ("NoMoreRounds", "NotAFinalist", "NotAnEntrant", "TournamentCancelled")


async def enter(player: Player, tournament: int, fee: int) -> None:
    if (lacking := fee - await player.balance()) > 0:
        await patiently(lambda: player.faucet(lacking))
    await patiently(lambda: player.tournaments.enter(tournament))


async def patiently(request: Callable[[], Awaitable[object]]) -> None:
    """A crowd of bots needs more calls carried than the server allows in a minute."""
    while True:
        try:
            await request()
        except Refused as refused:
            if refused.name != "TooFast":
                raise
            await asyncio.sleep(5 * _RETRY_AFTER)
        else:
            return


async def seats_in(player: Player, tournament: int) -> AsyncIterator[Seat]:
    """Turns up for each round as soon as the one before has been drawn."""
    while True:
        try:
            yield await player.tournaments.turn_up(tournament)
        except (Refused, Unreachable) as error:
            if isinstance(error, Refused) and error.name in _ENDINGS:
                return
            await asyncio.sleep(_RETRY_AFTER)
