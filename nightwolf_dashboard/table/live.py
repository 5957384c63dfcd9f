"""The table's WebSocket: scenes go to the page as they change, and taps come back."""

import asyncio
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter
from starlette.websockets import WebSocket

from nightwolf_client import Channel, Kind, Mode, Phase, Player, Refused, Seat
from nightwolf_dashboard.guests import Visit
from nightwolf_dashboard.lobby.rematch import go_to_rematch
from nightwolf_dashboard.sockets import Json, take_commands
from nightwolf_dashboard.table.chronicle import chronicle
from nightwolf_dashboard.table.ending import Aftermath, find_omissions
from nightwolf_dashboard.table.reentry import Shortfall, find_shortfall
from nightwolf_dashboard.table.scene import moment_of, scene


class _Say(BaseModel):
    do: Literal["say"]
    channel: Channel
    to: int | None
    text: str


class _Move(BaseModel):
    do: Literal["move"]
    moment: str
    kind: Kind
    target: int | None


class _Ready(BaseModel):
    do: Literal["ready"]
    moment: str
    is_ready: bool


class _Reentry(BaseModel):
    do: Literal["faucet", "deposit", "reenter", "decline"]


class _Rematch(BaseModel):
    do: Literal["rematch"]


_Command = _Say | _Move | _Ready | _Reentry | _Rematch
_COMMANDS: TypeAdapter[_Command] = TypeAdapter(Annotated[_Command, Field(discriminator="do")])


async def live_table(visit: Visit, socket: WebSocket) -> None:
    async with (
        visit() as player,
        await player.rejoin(socket.path_params["game"]) as seat,
        asyncio.TaskGroup() as tasks,
    ):
        table = _Table(socket, player, seat)
        for errand in (table.follow_game, table.follow_settlement, table.follow_lobby):
            tasks.create_task(errand())
        await take_commands(socket, _COMMANDS, table.obey)


class _Table:
    def __init__(self, socket: WebSocket, player: Player, seat: Seat) -> None:
        self._socket, self._player, self._seat = socket, player, seat
        self._invitation = player.invitations.get(seat.view.game)
        self._shortfall: Shortfall | None = None
        self._is_deposit_spoken_for = False
        self._aftermath = Aftermath()
        self._shown = set[str]()

    # To the page

    async def follow_game(self) -> None:
        async for view in self._seat.views():
            if view.may_reenter and self._shortfall is None:
                await self._count_tokens()
            await self._show()

    async def follow_settlement(self) -> None:
        player, aftermath = self._player, self._aftermath
        view = await self._seat.until(lambda view: view.result)
        if view.result and view.mode is not Mode.FRIENDLY:
            profiles = await asyncio.gather(*map(player.profile, view.result.players))
            aftermath.profiles = {at: each.name for at, each in enumerate(profiles) if each}
        aftermath.omissions = await find_omissions(player, view.game)
        await self._show()
        await self._seat.until(lambda view: view.phase is Phase.FINALIZED)
        aftermath.balance = await player.balance()
        await self._show()

    async def follow_lobby(self) -> None:
        """A Friendly's players learn of a rematch from its lobby."""
        if self._invitation is None:
            return
        await self._seat.until(lambda view: view.is_over)
        lobby = await self._player.lobby(self._invitation)
        self._aftermath.is_host = lobby.view.host.wallet == self._player.wallet.address
        async for view in lobby.views():
            self._aftermath.has_rematch = view.rematch is not None
            await self._show()

    async def _show(self) -> None:
        view = self._seat.view
        lines = [line for line in chronicle(view) if line.id not in self._shown]
        self._shown.update(line.id for line in lines)
        await self._socket.send_json(
            {
                "scene": scene(view, self._shortfall, self._aftermath),
                "lines": [line._asdict() for line in lines],
            }
        )

    # From the page

    async def obey(self, command: _Command) -> Json | None:
        seat = self._seat
        match command:
            case _Move() | _Ready() if command.moment != moment_of(seat.view):
                raise Refused("TooLate")
            case _Move():
                await seat.move(command.kind, command.target)
            case _Ready():
                await seat.ready(command.is_ready)
            case _Say(channel=Channel.WHISPER, to=int(to)):
                await seat.whisper(to, command.text)
            case _Say():
                await seat.say(command.text, channel=command.channel)
            case _Reentry():
                await self._answer_offer(command.do)
            case _Rematch() if self._invitation:
                return await go_to_rematch(self._player, await self._player.lobby(self._invitation))
        return None

    async def _answer_offer(self, step: str) -> None:
        if self._shortfall is None or not self._seat.view.may_reenter:
            raise Refused("NoWayBack")  # Before any token has moved.
        try:
            if step == "faucet":
                await self._player.faucet(self._shortfall.wallet)
            if step == "deposit":
                await self._player.deposit(self._shortfall.deposit, accept_hint=True)
            if step in ("deposit", "reenter"):
                await self._seat.reenter()
            if step == "decline":
                await self._seat.decline()
        except Refused as refused:
            self._is_deposit_spoken_for |= refused.name == "DepositTooSmall"
            raise
        finally:
            await self._count_tokens()
            await self._show()

    async def _count_tokens(self) -> None:
        self._shortfall = await find_shortfall(
            self._player, self._seat.view, was_refused=self._is_deposit_spoken_for
        )
