"""The saga's WebSocket: the whole game goes to the page at once, so that browsing never waits."""

import asyncio
from contextlib import aclosing, suppress
from typing import Literal

from pydantic import BaseModel, TypeAdapter
from starlette.websockets import WebSocket

from nightwolf_client import NotFinished, Phase, Player, Refused, Saga, View
from nightwolf_client.althing.cases import Case
from nightwolf_dashboard.again import play_again
from nightwolf_dashboard.saga.scene import told, untold
from nightwolf_dashboard.sockets import Json, take_commands
from nightwolf_dashboard.table.ending import Aftermath, find_omissions, follow_rematch
from nightwolf_dashboard.visits import Visit


class _Again(BaseModel):
    do: Literal["again"]


_COMMANDS = TypeAdapter(_Again)
_LOOK_EVERY = 2


async def live_saga(visit: Visit, socket: WebSocket) -> None:
    game = socket.path_params["game"]
    async with visit() as player, asyncio.TaskGroup() as tasks:
        telling = _Telling(socket, player, game)
        await telling.read()
        for errand in (telling.follow_game, telling.follow_lobby, telling.follow_court):
            tasks.create_task(errand())
        await take_commands(socket, _COMMANDS, lambda _: telling.again(visit))


class _Telling:
    def __init__(self, socket: WebSocket, player: Player, game: int) -> None:
        self._socket, self._player, self._game = socket, player, game
        self._saga: Saga | None = None
        self._own: View | None = None
        self._aftermath = Aftermath()
        self._cases: tuple[Case, ...] = ()

    async def read(self) -> None:
        player, game = self._player, self._game
        try:
            saga = await player.saga(game)
        except NotFinished as reason:
            await self._socket.send_json({"scene": untold(await player.record(game), str(reason))})
            return
        with suppress(Refused):  # The viewer had no seat.
            async with await player.rejoin(game) as seat:
                self._own = seat.view
            self._aftermath.omissions = await find_omissions(player, game)
        self._cases = await player.court.cases_of(game)
        self._saga = saga
        await self._show()

    async def follow_game(self) -> None:
        """The saga opens when the game is settled, and changes once more when it is paid."""
        if self._phase is Phase.FINALIZED:
            return
        with suppress(Refused):  # With no such game, or no room to watch it, what is shown stands.
            async with aclosing(self._player.watch(self._game)) as views:
                async for view in views:
                    if view.result and view.phase > self._phase:
                        await self.read()

    async def follow_lobby(self) -> None:
        async for _ in follow_rematch(self._player, self._game, self._aftermath):
            await self._show()

    async def follow_court(self) -> None:
        """For as long as a case may yet be filed, or is open."""
        while self._phase < Phase.FINALIZED or any(case.ruling is None for case in self._cases):
            await asyncio.sleep(_LOOK_EVERY)
            if (
                self._saga
                and (cases := await self._player.court.cases_of(self._game)) != self._cases
            ):
                self._cases = cases
                await self._show()

    async def again(self, visit: Visit) -> Json:
        if self._saga is None:
            raise Refused("OutOfTurn")
        return await play_again(visit, self._game)

    @property
    def _phase(self) -> Phase:
        return self._saga.view.phase if self._saga else Phase.UNOPENED

    async def _show(self) -> None:
        if self._saga:
            wallet = self._player.wallet.address
            scene = told(self._saga, self._own, self._aftermath, self._cases, wallet)
            await self._socket.send_json({"scene": scene})
