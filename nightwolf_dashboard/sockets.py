"""What the live pages' WebSockets share: who is let in, and one answer for each command."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Never, TypeVar

from pydantic import TypeAdapter, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from nightwolf_client import NightwolfError, Refused, Unreachable
from nightwolf_dashboard.guard import guest_token
from nightwolf_dashboard.visits import Visit, Visitors

Json = dict[str, Any]
_Command = TypeVar("_Command")
_LONGEST_COMMAND = 64 * 1024
_TOO_BIG = 1009
_NO_SERVER = "The game's server is not answering. Your place is kept, and this page keeps trying."


def button(label: str, do: str, *, is_next: bool = False, sure: str = "", **details: Any) -> Json:
    """The page sends the command back when it is pressed. With `sure`, it first asks that."""
    return {"label": label, "command": {"do": do, **details}, "is_next": is_next, "sure": sure}


def reason_for(error: BaseException) -> str:
    """Why a whole page cannot be shown."""
    return _NO_SERVER if isinstance(error, Unreachable) else str(error)


async def converse(
    visitors: Visitors,
    conversation: Callable[[Visit, WebSocket], Awaitable[None]],
    socket: WebSocket,
) -> None:
    token = guest_token(socket.cookies)
    if token is None:
        await socket.close(code=1008)
        return
    await socket.accept()
    try:
        await conversation(Visit(visitors, token), socket)
    except* NightwolfError as errors:
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.send_json({"farewell": reason_for(errors.exceptions[0])})
            await socket.close()
    except* WebSocketDisconnect:
        pass


async def next_frame(socket: WebSocket) -> str:
    """A binary one is read as empty."""
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect(message["code"])
    if len(frame := str(message.get("text") or "")) > _LONGEST_COMMAND:
        await socket.close(_TOO_BIG)
        raise WebSocketDisconnect(_TOO_BIG)
    return frame


async def take_commands(
    socket: WebSocket,
    commands: TypeAdapter[_Command],
    obey: Callable[[_Command], Awaitable[Json | None]],
) -> Never:
    """Answers come in the order of the commands, which is how the page pairs them."""
    while True:
        frame = await next_frame(socket)
        try:
            answer = await obey(commands.validate_json(frame)) or {}
        except ValidationError:
            answer = {"refusal": str(Refused("BadRequest"))}
        except NightwolfError as error:
            answer = {"refusal": str(error)}
        await socket.send_json({"answer": answer})
