"""The lobby's WebSocket: scenes go to the page as they change, and presses come back."""

import asyncio
from typing import Literal

from pydantic import BaseModel, TypeAdapter
from starlette.websockets import WebSocket

from nightwolf_client import Lobby, Player, Refused, Stage
from nightwolf_dashboard.guests import Visit, introduce
from nightwolf_dashboard.lobby.rematch import go_to_rematch
from nightwolf_dashboard.lobby.scene import Visitor, scene
from nightwolf_dashboard.sockets import Json, take_commands


class _Command(BaseModel):
    do: Literal[
        "join",
        "leave",
        "post",
        "fund",
        "faucet",
        "take back",
        "remove",
        "add bots",
        "start",
        "cancel",
        "rematch",
    ]
    name: str | None = None
    amount: str = ""
    wallet: str = ""
    count: int = 0
    players: list[str] = []
    """The members that the host saw, on pressing Start."""


_COMMANDS = TypeAdapter(_Command)


async def live_lobby(visit: Visit, socket: WebSocket) -> None:
    invitation = socket.path_params["invitation"]

    async def obey(command: _Command) -> Json | None:
        # A new visit reads the keys afresh, since another tab may have joined with new ones.
        async with visit() as player:
            answer = await _carry_out(player, await player.lobby(invitation), command)
        await page.refresh()
        return answer

    async with visit() as watcher, asyncio.TaskGroup() as tasks:
        page = _Page(socket, watcher, await watcher.lobby(invitation))
        tasks.create_task(page.follow())
        await take_commands(socket, _COMMANDS, obey)


class _Page:
    def __init__(self, socket: WebSocket, player: Player, lobby: Lobby) -> None:
        self._socket, self._player, self._lobby = socket, player, lobby
        self._had_place = False
        self._in_order = asyncio.Lock()

    async def follow(self) -> None:
        async for _ in self._lobby.views():
            await self._show()

    async def refresh(self) -> None:
        await self._lobby.refresh()
        await self._show()

    async def _show(self) -> None:
        async with self._in_order:
            player, view = self._player, self._lobby.view
            wallet = player.wallet.address
            profile, balance, posted = await asyncio.gather(
                player.profile(), player.balance(wallet), self._lobby.posted()
            )
            visitor = Visitor(wallet, profile is not None, balance, posted, self._had_place)
            self._had_place |= visitor.is_in(view)
            players = () if view.stage is Stage.OPEN else (await player.record(view.game)).players
            await self._socket.send_json({"scene": scene(view, visitor, players)})


async def _carry_out(player: Player, lobby: Lobby, command: _Command) -> Json | None:
    match command.do:
        case "join":
            await introduce(player, command.name)
            await lobby.join()
        case "leave":
            await lobby.leave()
        case "post":
            await lobby.post(command.amount)
        case "fund":
            await lobby.post()
        case "faucet":
            balance = await player.balance(player.wallet.address)
            await player.faucet(max(0, lobby.view.room - balance))
        case "take back":
            await lobby.take_back()
        case "remove":
            await lobby.remove(command.wallet)
        case "add bots":
            await lobby.add_bots(command.count)
        case "start":
            if command.players != [member.wallet for member in lobby.view.members]:
                raise Refused("LobbyChanged")
            await lobby.start()
        case "cancel":
            await lobby.cancel()
        case "rematch":
            return await go_to_rematch(player, lobby)
    return None
