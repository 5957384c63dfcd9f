"""How a bot finds tokens, enters a tournament, and sees it through."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

from nightwolf_client import Player, Refused, Seat, Unreachable, format_tokens

_RETRY_AFTER = 1
_ENDINGS = ("NoMoreRounds", "NotAFinalist", "NotAnEntrant", "TournamentCancelled")


async def enter(player: Player, tournament: int, fee: int) -> None:
    await top_up(player, fee)
    await patiently(lambda: player.tournaments.enter(tournament))


async def top_up(player: Player, wei: int) -> None:
    """Sees that the wallet holds so much. Only the local chain has a faucet."""
    wallet = player.wallet.address
    if (lacking := wei - await player.balance(wallet)) <= 0:
        return
    if not player.deployment.is_local:
        detail = f"{wallet} needs {format_tokens(lacking)} more."
        raise Refused("ERC20InsufficientBalance", detail=detail)
    await patiently(lambda: player.faucet(lacking))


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
