"""The lobby's WebSocket: scenes go to the page as they change, and presses come back."""

import asyncio
from typing import Literal, Never

import segno
from pydantic import BaseModel, TypeAdapter
from starlette.websockets import WebSocket

from nightwolf_client import Lobby, LobbyView, Player, Refused, Stage
from nightwolf_dashboard.lobby.balance import ASK_EVERY, balance
from nightwolf_dashboard.lobby.rematch import go_to_rematch
from nightwolf_dashboard.lobby.scene import Visitor, scene
from nightwolf_dashboard.party import Party
from nightwolf_dashboard.places import in_lobby
from nightwolf_dashboard.sockets import Json, take_commands
from nightwolf_dashboard.visits import Visit, Visitors, introduce

_SAME_NETWORK = "Friends on this network scan the code, and need only a name."
_OWN_MACHINE = (
    "It opens in any browser on this machine, and under Friendly in a friend's own dashboard. "
    "For phones, start Nightwolf with --party."
)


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
        page = _Page(socket, watcher, await watcher.lobby(invitation), visit.visitors)
        tasks.create_task(page.follow())
        tasks.create_task(page.weigh())
        await take_commands(socket, _COMMANDS, obey)


class _Page:
    def __init__(self, socket: WebSocket, player: Player, lobby: Lobby, visitors: Visitors) -> None:
        self._socket, self._player, self._lobby, self._party = socket, player, lobby, visitors.party
        link = visitors.link(in_lobby(lobby.invitation), socket.headers["host"])
        self._invitation = _invitation(link, visitors.party)
        self._had_place = False
        self._in_order = asyncio.Lock()
        self._scene: Json = {}

    async def follow(self) -> None:
        async for _ in self._lobby.views():
            await self._show()

    async def weigh(self) -> Never:
        """Only this sets the bots going, so that they skip the sizes of a table that fills fast."""
        while True:
            await asyncio.sleep(ASK_EVERY)
            async with self._in_order:
                known = _balance(self._lobby.view, sets_going=True)
                if self._scene and known != self._scene["balance"]:
                    await self._send(self._scene | {"balance": known})

    async def refresh(self) -> None:
        await self._lobby.refresh()
        await self._show()

    async def _show(self) -> None:
        async with self._in_order:
            player, view = self._player, self._lobby.view
            wallet = player.wallet.address
            profile, held, posted = await asyncio.gather(
                player.profile(), player.balance(wallet), self._lobby.posted()
            )
            is_local = player.deployment.is_local
            visitor = Visitor(wallet, profile is not None, held, posted, is_local, self._had_place)
            self._tell_party(visitor)
            self._had_place |= visitor.is_in(view)
            players = () if view.stage is Stage.OPEN else (await player.record(view.game)).players
            shown = scene(view, visitor, players, self._invitation)
            await self._send(shown | {"balance": _balance(view, sets_going=False)})

    async def _send(self, shown: Json) -> None:
        self._scene = shown
        await self._socket.send_json({"scene": shown})

    def _tell_party(self, visitor: Visitor) -> None:
        party, view = self._party, self._lobby.view
        if party and view.stage is not Stage.OPEN:
            party.lobbies.pop(view.game, None)
        elif party and (visitor.hosts(view) or view.game in party.lobbies):
            party.lobbies[view.game] = view


def _balance(view: LobbyView, *, sets_going: bool) -> Json | None:
    """For the members, once they are enough to start. Until then, for a full table."""
    if view.stage is not Stage.OPEN:
        return None
    try:
        return balance(view.rules, len(view.members), sets_going=sets_going)
    except Refused:
        return balance(view.rules, view.rules.seats, sets_going=sets_going)


def _invitation(link: str, party: Party | None) -> Json:
    code = party and segno.make(link).svg_data_uri(light="#fff", omitsize=True)
    return {"link": link, "code": code, "reach": _SAME_NETWORK if party else _OWN_MACHINE}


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
            held = await player.balance(player.wallet.address)
            await player.faucet(max(0, lobby.view.room - held))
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
