"""From one game to the next of its kind."""

from nightwolf_dashboard.lobby.rematch import go_to_rematch
from nightwolf_dashboard.places import IN_HALL, has_seat
from nightwolf_dashboard.queue.tickets import enter_queue, turn_up
from nightwolf_dashboard.sockets import Json
from nightwolf_dashboard.visits import Visit


async def play_again(visit: Visit, game: int) -> Json:
    """The answer to a page's command: a rematch, the next round, or the queue on the same terms."""
    async with visit() as player:
        if invitation := player.invitations.get(game):
            return await go_to_rematch(player, await player.lobby(invitation))
        if not has_seat(player, record := await player.record(game)):
            return {"go": IN_HALL}
        if record.fixture:
            return {"go": await turn_up(visit, player, record.fixture.tournament)}
        async with await player.rejoin(game) as seat:
            stake, reentry = seat.view.stake or None, seat.view.allows_reentry
        return {"go": await enter_queue(visit, player, stake, reentry=reentry)}
