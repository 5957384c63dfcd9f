"""The Python client, against a chain and server of its own."""

import asyncio
import subprocess
from contextlib import AsyncExitStack
from pathlib import Path

import click

from nightwolf_client import Kind, Phase, Seat, house_rules
from nightwolf_client.bots.house import House
from nightwolf_client.processes import first_of
from nightwolf_client.scenario.cast import Cast
from nightwolf_client.scenario.seating import sign_up_table
from nightwolf_client.server.local import LocalServer, local_server
from scripts.benchmark.commands import NIGHTWOLF
from scripts.benchmark.samples import timed

_IDLE_PACE = 10_000
"""So slow that the bots do nothing until they are hurried."""


def bench_client(folder: Path) -> None:
    asyncio.run(_bench_table(folder / "table"))
    asyncio.run(_bench_stakes(folder / "stakes"))
    asyncio.run(_bench_skip(folder / "skip"))
    for size in (7, 64):
        asyncio.run(_bench_friendly(folder / f"friendly-{size}", size))


async def run_out(server: LocalServer, seat: Seat) -> None:
    """Moves chain time to the end of the seat's phase, and of any reveal that follows."""
    left = seat.view.moment
    await server.skip_to(seat.view.deadline)
    await seat.until(lambda view: view.moment > left and view.phase is not Phase.REVEAL)


async def _heard_by_all(seats: list[Seat], messages: int) -> None:
    for seat in seats:
        await seat.until(lambda view: len(view.messages) == messages)


async def _bench_table(folder: Path) -> None:
    async with local_server(folder) as server, AsyncExitStack() as stack:
        players = await sign_up_table(stack, server.url)
        with timed("client: 13 players from queue to deal"):
            seats = await asyncio.gather(*(player.queue() for player in players))
        for speaker in seats * 9:
            with timed("client: 500 characters to all 13 seats"):
                await speaker.say("þ" * 500)
                await _heard_by_all(seats, len(speaker.view.messages))
        with timed("client: rejoin with 117 such messages"):
            await players[0].rejoin(1)
        for seat in seats[1:]:
            with timed("client: a move"):
                await seat.ready()
        with timed("client: from the last Ready to the next phase"):
            left = seats[0].view.moment
            await seats[0].ready()
            await seats[0].until(lambda view: view.moment != left)


async def _bench_stakes(folder: Path) -> None:
    async with local_server(folder) as server, AsyncExitStack() as stack:
        players = await sign_up_table(stack, server.url)
        for player in players:
            await player.faucet("5")
            with timed("client: a deposit"):
                await player.deposit("5")
        with timed("client: 13 players from a Staked queue to the deal"):
            await asyncio.gather(*(player.queue(stake="5") for player in players))


async def _bench_skip(folder: Path) -> None:
    async with local_server(folder) as server, AsyncExitStack() as stack:
        [player] = await sign_up_table(stack, server.url, 1)
        server.host.bots = house = House(server.url, folder / "bots", pace=_IDLE_PACE)

        async def fall_and_skip() -> None:
            seat = await player.queue()
            while not seat.view.may_skip:
                for kind in {Kind.NOMINATE, Kind.VOTE} & seat.view.choices.keys():
                    await seat.move(kind, seat.view.seat)
                await run_out(server, seat)
            with timed("client: skipping from day 2 to the end of a game of bots"):
                await seat.skip_to_end()

        await first_of(house.run(), fall_and_skip())


async def _bench_friendly(folder: Path, size: int) -> None:
    async with local_server(folder) as server, AsyncExitStack() as stack:
        players = await sign_up_table(stack, server.url, size)
        await players[0].faucet(str(size))
        with timed(f"Friendly of {size}: open the lobby and fund it"):
            hosted = await players[0].host(house_rules(seats=size))
            await hosted.post()
        lobbies = [await player.lobby(hosted.invitation) for player in players]
        for lobby in lobbies:
            with timed(f"Friendly of {size}: join"):
                await lobby.join()
        await hosted.refresh()
        with timed(f"Friendly of {size}: from the start to everyone's deal"):
            _, *seats = await asyncio.gather(hosted.start(), *(each.seat() for each in lobbies))
        cast = Cast([seat for seat in seats if seat], server.skip_to)
        for speaker in list(cast.seats.values())[:7]:
            with timed(f"Friendly of {size}: 500 characters to every seat"):
                await speaker.say("þ" * 500)
                await _heard_by_all(list(cast.seats.values()), len(speaker.view.messages))
        await cast.advance(2, Phase.DISCUSSION)
        await cast.seats["w1"].nominate(0)
        await cast.skip_phase()
        for seat in cast.seats.values():
            with timed(f"Friendly of {size}: a ballot and its receipt"):
                await seat.vote(None)
        while not cast.view.result:
            await cast.skip_phase()
    with timed(f"Friendly of {size}: nightwolf verify, from the data folder"):
        command = [NIGHTWOLF, "verify", "1", f"--data-dir={folder}"]
        verifying = await asyncio.create_subprocess_exec(*command, stdout=subprocess.DEVNULL)
        if await verifying.wait():
            raise click.ClickException("The game did not verify.")
