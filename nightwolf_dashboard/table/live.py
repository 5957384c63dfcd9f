"""The table's WebSocket, for a player or for anyone who only watches."""

import asyncio
from contextlib import aclosing, suppress
from functools import partial

from starlette.websockets import WebSocket

from nightwolf_client import Phase, Player, PublicView, Record, Refused, Seat
from nightwolf_dashboard.again import play_again
from nightwolf_dashboard.places import has_seat
from nightwolf_dashboard.sockets import Json, next_frame, take_commands
from nightwolf_dashboard.table.commands import SPECTATORS, Clock, Onward
from nightwolf_dashboard.table.ending import Aftermath, find_profiles, follow_rematch
from nightwolf_dashboard.table.feed import Feed
from nightwolf_dashboard.table.playing import Playing
from nightwolf_dashboard.table.scene import spectators_scene
from nightwolf_dashboard.visits import Visit

_LOOK_EVERY = 2


async def live_table(visit: Visit, socket: WebSocket) -> None:
    async with visit() as player:
        record = await player.record(socket.path_params["game"])
        if seat := await _own_seat(player, record):
            async with seat:
                await Playing(visit, socket, player, seat, record).run()
        else:
            await _watch(visit, socket, player, await _wait_for_start(socket, player, record))


async def _own_seat(player: Player, record: Record) -> Seat | None:
    try:
        return await player.rejoin(record.game)
    except Refused:
        if has_seat(player, record):
            raise
        return None


async def _wait_for_start(socket: WebSocket, player: Player, record: Record) -> Record:
    while not record.days and record.phase is not Phase.DEAL:
        if record.phase is Phase.UNOPENED:
            reason = f"There is no game {record.game}. Check the link, or wait for it to start."
        else:
            reason = f"Game {record.game} was voided before its deal."
        await socket.send_json({"scene": {"dead_end": reason}})
        with suppress(TimeoutError):
            await asyncio.wait_for(next_frame(socket), _LOOK_EVERY)  # To notice the page leave.
        record = await player.record(record.game)
    return record


async def _watch(visit: Visit, socket: WebSocket, player: Player, record: Record) -> None:
    aftermath = Aftermath()
    feed = Feed(visit, socket, record, partial(spectators_scene, aftermath=aftermath))
    latest: PublicView | None = None

    async def follow_game() -> None:
        nonlocal latest
        async with aclosing(player.watch(record.game)) as views:
            async for latest in views:
                aftermath.profiles = aftermath.profiles or await find_profiles(player, latest)
                await feed.follow(latest)

    async def follow_lobby() -> None:
        async for _ in follow_rematch(player, record.game, aftermath):
            if latest:
                await feed.restage(latest)

    async def obey(command: Clock | Onward) -> Json:
        if command.do == "clock":
            return await feed.tell_time(player)
        if command.do == "again" and latest and latest.is_over:
            return await play_again(visit, record.game)  # For a host who did not play.
        raise Refused("OutOfTurn")

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(follow_game())
        tasks.create_task(follow_lobby())
        await take_commands(socket, SPECTATORS, obey)
