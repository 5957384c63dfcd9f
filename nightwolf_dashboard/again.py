"""From one game to the next of its kind."""

from nightwolf_client import Mode
from nightwolf_dashboard.guests import Visit
from nightwolf_dashboard.lobby.rematch import go_to_rematch
from nightwolf_dashboard.places import at_table
from nightwolf_dashboard.sockets import Json


async def play_again(visit: Visit, game: int) -> Json:
    """The answer to a page's command: a Friendly's rematch, or the queue at the same stake."""
    async with visit() as player:
        if invitation := player.invitations.get(game):
            return await go_to_rematch(player, await player.lobby(invitation))
        record = await player.record(game)
        async with await player.queue(
            stake=record.stake if record.mode is Mode.STAKED else None
        ) as seat:
            return {"go": at_table(seat.view.game)}
