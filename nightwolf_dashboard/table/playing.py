"""A player's end of the table: scenes go to the page as they change, and taps come back."""

import asyncio
from functools import partial

from starlette.websockets import WebSocket

from nightwolf_client import Channel, Phase, Player, Record, Refused, Seat, Unreachable
from nightwolf_dashboard.again import play_again
from nightwolf_dashboard.sockets import Json, take_commands
from nightwolf_dashboard.table import commands
from nightwolf_dashboard.table.ending import (
    find_accusation,
    find_omissions,
    find_profiles,
    follow_rematch,
)
from nightwolf_dashboard.table.faces import Belongings, players_scene
from nightwolf_dashboard.table.feed import Feed
from nightwolf_dashboard.table.reentry import find_shortfall
from nightwolf_dashboard.table.scene import moment_of
from nightwolf_dashboard.visits import Visit


class Playing:
    def __init__(
        self, visit: Visit, socket: WebSocket, player: Player, seat: Seat, record: Record
    ) -> None:
        self._visit, self._socket, self._player, self._seat = visit, socket, player, seat
        self._own = Belongings()
        self._feed = Feed(visit, socket, record, partial(players_scene, own=self._own))
        self._is_deposit_spoken_for = False

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for errand in (self._follow_game, self._follow_settlement, self._follow_lobby):
                tasks.create_task(errand())
            await take_commands(self._socket, commands.PLAYERS, self._obey)

    # To the page

    async def _follow_game(self) -> None:
        async for view in self._seat.views():
            if not self._seat.is_connected:
                raise Unreachable  # The page says so, and calls back.
            await self._feed.follow(view)
            if view.may_reenter and self._own.shortfall is None:
                await self._count_tokens()

    async def _follow_settlement(self) -> None:
        player, aftermath = self._player, self._own.aftermath
        view = await self._seat.until(lambda view: view.result)
        aftermath.profiles = await find_profiles(player, view)
        aftermath.omissions = await find_omissions(player, view.game)
        await self._feed.restage(self._seat.view)
        await self._seat.until(lambda view: view.phase is Phase.FINALIZED)
        aftermath.is_accused = await find_accusation(player, view.game)
        aftermath.balance = await player.balance()
        await self._feed.restage(self._seat.view)

    async def _follow_lobby(self) -> None:
        view = await self._seat.until(lambda view: view.is_over)
        async for _ in follow_rematch(self._player, view.game, self._own.aftermath):
            await self._feed.restage(self._seat.view)

    # From the page

    async def _obey(self, command: commands.Command) -> Json | None:
        seat = self._seat
        match command:
            case commands.Move() | commands.Ready() if command.moment != moment_of(seat.view):
                raise Refused("TooLate")
            case commands.Move():
                await seat.move(command.kind, command.target)
            case commands.Ready():
                await seat.ready(command.is_ready)
            case commands.Say(channel=Channel.WHISPER, to=int(to)):
                await seat.whisper(to, command.text)
            case commands.Say():
                await seat.say(command.text, channel=command.channel)
            case commands.Reentry():
                await self._answer_offer(command.do)
            case commands.Onward(do="skip"):
                await seat.skip_to_end()
            case commands.Onward() if not seat.view.is_over:
                raise Refused("OutOfTurn")
            case commands.Onward():
                return await play_again(self._visit, seat.view.game)
            case commands.Clock():
                return await self._feed.tell_time(self._player)
        # The page drops its own guess at a tap's effect with the answer, so the truth goes first.
        await self._feed.follow(self._seat.view)
        return None

    async def _answer_offer(self, step: str) -> None:
        shortfall = self._own.shortfall
        if shortfall is None or not self._seat.view.may_reenter:
            raise Refused("NoWayBack")  # Before any token has moved.
        try:
            if step == "faucet":
                await self._player.faucet(shortfall.wallet)
            if step == "deposit":
                await self._player.deposit(shortfall.deposit, accept_hint=True)
            if step in ("deposit", "reenter"):
                await self._seat.reenter()
            if step == "decline":
                await self._seat.decline()
        except Refused as refused:
            self._is_deposit_spoken_for |= refused.name == "DepositTooSmall"
            raise
        finally:
            await self._count_tokens()

    async def _count_tokens(self) -> None:
        self._own.shortfall = await find_shortfall(
            self._player, self._seat.view, was_refused=self._is_deposit_spoken_for
        )
        await self._feed.restage(self._seat.view)
