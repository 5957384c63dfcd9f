"""From one game to the next of its kind."""

from nightwolf_dashboard.guests import Visit
from nightwolf_dashboard.lobby.rematch import go_to_rematch
from nightwolf_dashboard.places import IN_HALL, has_seat
from nightwolf_dashboard.queue.tickets import enter_queue, last_ticket
from nightwolf_dashboard.sockets import Json


async def play_again(visit: Visit, game: int) -> Json:
    """The answer to a page's command: a Friendly's rematch, or the queue at the same stake."""
    async with visit() as player:
        if invitation := player.invitations.get(game):
            return await go_to_rematch(player, await player.lobby(invitation))
        record, last = await player.record(game), last_ticket(player)
        if not has_seat(player, record):
            return {"go": IN_HALL}
        reentry = last is not None and last.reentry
        return {"go": await enter_queue(visit, player, record.stake or None, reentry=reentry)}
