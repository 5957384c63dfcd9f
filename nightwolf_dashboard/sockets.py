"""What the live pages' WebSockets share: who is let in, and one answer for each command."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Never, TypeVar

from pydantic import TypeAdapter, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from nightwolf_client import NightwolfError, Refused
from nightwolf_dashboard.guard import guest_token
from nightwolf_dashboard.guests import Guests, Visit

Json = dict[str, Any]
_Command = TypeVar("_Command")


def button(label: str, do: str, *, is_next: bool = False, sure: str = "", **details: Any) -> Json:
    """The page sends the command back when it is pressed. With `sure`, it first asks that."""
    return {"label": label, "command": {"do": do, **details}, "is_next": is_next, "sure": sure}


async def converse(
    guests: Guests, conversation: Callable[[Visit, WebSocket], Awaitable[None]], socket: WebSocket
) -> None:
    token = guest_token(socket.cookies)
    if token is None:
        await socket.close(code=1008)
        return
    await socket.accept()
    try:
        await conversation(Visit(guests, token), socket)
    except* NightwolfError as errors:
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.send_json({"farewell": str(errors.exceptions[0])})
            await socket.close()
    except* WebSocketDisconnect:
        pass


async def take_commands(
    socket: WebSocket,
    commands: TypeAdapter[_Command],
    obey: Callable[[_Command], Awaitable[Json | None]],
) -> Never:
    """Answers come in the order of the commands, which is how the page pairs them."""
    while True:
        frame = await socket.receive_text()
        try:
            answer = await obey(commands.validate_json(frame)) or {}
        except ValidationError:
            answer = {"refusal": str(Refused("BadRequest"))}
        except NightwolfError as error:
            answer = {"refusal": str(error)}
        await socket.send_json({"answer": answer})
