"""From one Friendly to the next."""

from nightwolf_client import Lobby, Player
from nightwolf_dashboard.places import has_seat, in_lobby
from nightwolf_dashboard.sockets import Json


async def go_to_rematch(player: Player, last: Lobby) -> Json:
    """The host opens it, and joins if they played. The others choose when there."""
    view = await last.refresh()
    if view.rematch:
        return {"go": in_lobby(view.rematch)}
    lobby = await last.rematch()
    if has_seat(player, await player.record(view.game)):
        await lobby.join()
    return {"go": in_lobby(lobby.invitation)}
