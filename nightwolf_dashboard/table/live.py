"""The table's WebSocket, for a player or for anyone who only watches."""

import asyncio
from contextlib import aclosing
from functools import partial

from starlette.websockets import WebSocket

from nightwolf_client import Phase, Player, Record, Refused, Seat
from nightwolf_dashboard.guests import Visit
from nightwolf_dashboard.places import has_seat
from nightwolf_dashboard.sockets import take_commands
from nightwolf_dashboard.table.commands import SPECTATORS
from nightwolf_dashboard.table.ending import Aftermath, find_profiles
from nightwolf_dashboard.table.feed import Feed
from nightwolf_dashboard.table.playing import Playing
from nightwolf_dashboard.table.scene import spectators_scene


async def live_table(visit: Visit, socket: WebSocket) -> None:
    async with visit() as player:
        game = socket.path_params["game"]
        seat = await _own_seat(player, game)
        record = await player.record(game)  # After the seat, which may have waited for the deal.
        if seat:
            async with seat:
                await Playing(visit, socket, player, seat, record).run()
        elif record.days or record.phase is Phase.DEAL:
            await _watch(visit, socket, player, record)
        else:
            await _turn_away(socket, record)


async def _own_seat(player: Player, game: int) -> Seat | None:
    try:
        return await player.rejoin(game)
    except Refused:
        if has_seat(player, await player.record(game)):
            raise
        return None


async def _watch(visit: Visit, socket: WebSocket, player: Player, record: Record) -> None:
    aftermath = Aftermath()
    feed = Feed(visit, socket, record, partial(spectators_scene, aftermath=aftermath))

    async def follow() -> None:
        async with aclosing(player.watch(record.game)) as views:
            async for view in views:
                aftermath.profiles = aftermath.profiles or await find_profiles(player, view)
                await feed.follow(view)

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(follow())
        await take_commands(socket, SPECTATORS, lambda _: feed.tell_time(player))


async def _turn_away(socket: WebSocket, record: Record) -> None:
    """The line stays open, or the page would keep calling back."""
    if record.phase is Phase.UNOPENED:
        reason = f"There is no game {record.game}. Check the link, or wait for it to start."
    else:
        reason = f"Game {record.game} was voided before its deal."
    await socket.send_json({"scene": {"dead_end": reason}})
    while True:
        await socket.receive_text()
