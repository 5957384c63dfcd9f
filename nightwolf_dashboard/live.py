"""The table's WebSocket: scenes go to the page as they change, and taps come back."""

import asyncio
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from nightwolf_client import Channel, Kind, NightwolfError, Phase, Player, Refused, Seat
from nightwolf_dashboard.chronicle import chronicle
from nightwolf_dashboard.guard import guest_token
from nightwolf_dashboard.guests import Guests
from nightwolf_dashboard.scene import Aftermath, moment_of, scene


class _Say(BaseModel):
    do: Literal["say"]
    channel: Channel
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


_Command = _Say | _Move | _Ready
_COMMAND: TypeAdapter[_Command] = TypeAdapter(Annotated[_Command, Field(discriminator="do")])


async def live_table(guests: Guests, socket: WebSocket) -> None:
    token = guest_token(socket.cookies)
    if token is None:
        await socket.close(code=1008)
        return
    await socket.accept()
    try:
        async with (
            guests.player(token) as player,
            await player.rejoin(socket.path_params["game"]) as seat,
            asyncio.TaskGroup() as tasks,
        ):
            tasks.create_task(_show(socket, player, seat))
            while True:
                await _obey(socket, seat, await socket.receive_text())
    except* NightwolfError as errors:
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.send_json({"refusal": str(errors.exceptions[0])})
            await socket.close()
    except* WebSocketDisconnect:
        pass


async def _show(socket: WebSocket, player: Player, seat: Seat) -> None:
    aftermath, shown = Aftermath(), set[str]()
    async for view in seat.views():
        if view.result and not aftermath.profiles:
            profiles = await asyncio.gather(*map(player.profile, view.result.players))
            aftermath.profiles = {
                at: profile.name for at, profile in enumerate(profiles) if profile
            }
        if view.phase is Phase.FINALIZED:
            aftermath.balance = await player.balance()
        lines = [line for line in chronicle(view) if line.id not in shown]
        shown.update(line.id for line in lines)
        await socket.send_json(
            {"scene": scene(view, aftermath), "lines": [line._asdict() for line in lines]}
        )


async def _obey(socket: WebSocket, seat: Seat, frame: str) -> None:
    try:
        command = _COMMAND.validate_json(frame)
    except ValidationError:
        await socket.send_json({"refusal": str(Refused("BadRequest"))})
        return
    try:
        if isinstance(command, _Say):
            await seat.say(command.text, channel=command.channel)
        elif command.moment != moment_of(seat.view):
            raise Refused("TooLate")
        elif isinstance(command, _Move):
            await seat.move(command.kind, command.target)
        else:
            await seat.ready(command.is_ready)
    except NightwolfError as error:
        unsent = command.model_dump() if isinstance(command, _Say) else None
        await socket.send_json({"refusal": str(error), "unsent": unsent})
