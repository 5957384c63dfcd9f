"""The server's routes."""

import asyncio
import re
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Body, FastAPI, Response, WebSocket, WebSocketDisconnect
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import Field, ValidationError
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from nightwolf_client.chain import signing
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import MAX_BATCH
from nightwolf_client.errors import Refused, Unreachable
from nightwolf_client.invitations import (
    LONGEST_WAIT,
    HostWord,
    Invitation,
    Joining,
    Leaving,
    LobbyView,
    Order,
)
from nightwolf_client.protocol import (
    FRAME,
    MAX_REQUEST_BYTES,
    Challenge,
    Faucet,
    Hello,
    Relayed,
    Reply,
    Request,
)
from nightwolf_client.server.host import Host
from nightwolf_client.server.link import Link, RateLimit
from nightwolf_client.server.rpc import RpcCall, answer

_TIME_TO_GREET = 10
_GAME_ID = re.compile("[0-9]{1,18}")


def create_app(host: Host, althing: APIRouter) -> FastAPI:
    # The documentation pages would load their scripts from another host.
    app = FastAPI(title="Nightwolf", docs_url=None, redoc_url=None)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_REQUEST_BYTES)

    @app.exception_handler(Refused)
    async def refused(_: object, error: Refused) -> Response:
        return JSONResponse({"refusal": error.name, "reason": str(error)}, status_code=409)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: object, error: RequestValidationError) -> Response:
        # The default answer repeats the input, which may not even be encodable.
        faults = [f"{fault['loc']!a}: {fault['msg']!a}" for fault in error.errors()]
        return JSONResponse({"refusal": "BadRequest", "reason": faults[0]}, status_code=422)

    @app.exception_handler(Unreachable)
    async def unreachable(*_: object) -> Response:
        return JSONResponse({"reason": "The chain is not answering."}, status_code=503)

    @app.get("/deployment")
    async def deployment() -> Deployment:
        return host.deployment

    @app.post("/relay")
    async def relay(request: Relayed) -> None:
        await host.carry(request)

    @app.post("/faucet")
    async def faucet(request: Faucet) -> None:
        await host.carry(request)

    @app.post("/rpc")
    async def json_rpc(
        body: Annotated[RpcCall | Annotated[list[RpcCall], Field(max_length=MAX_BATCH)], Body()],
    ) -> Response:
        replies = await answer(host.node, body if isinstance(body, list) else [body])
        return JSONResponse(replies if isinstance(body, list) else replies[0])

    app.include_router(_lobby_routes(host), prefix="/lobbies/{invitation}")
    app.include_router(althing)

    @app.websocket("/seat")
    async def seat(socket: WebSocket) -> None:
        await _converse(socket, host, lambda link: _read(socket, link, host))

    @app.websocket("/watch/{game}")
    async def watch(socket: WebSocket, game: str) -> None:
        await _converse(socket, host, lambda link: _watch(socket, link, host, game))

    return app


def _lobby_routes(host: Host) -> APIRouter:
    """Each answers with the lobby as it then is."""
    routes, lobbies = APIRouter(), host.lobbies

    @routes.get("")
    async def look(invitation: Invitation, after: str | None = None) -> LobbyView:
        """With `after`, the version that the client has, it waits a while for another."""
        room = await lobbies.room(invitation)
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT):
                while after and room.view(has_bots=bool(host.bots)).version == after:
                    if lobbies.is_stopping:
                        break
                    await room.changed.wait()
        return room.view(has_bots=bool(host.bots))

    @routes.post("/join")
    async def join(invitation: Invitation, joining: Joining) -> LobbyView:
        await lobbies.join(await lobbies.room(invitation), joining)
        return await look(invitation)

    @routes.post("/leave")
    async def leave(invitation: Invitation, leaving: Leaving) -> LobbyView:
        lobbies.leave(await lobbies.room(invitation), leaving)
        return await look(invitation)

    @routes.post("/orders")
    async def obey(invitation: Invitation, order: Order) -> LobbyView:
        await host.obey(invitation, order)
        return await look(invitation)

    @routes.post("/start")
    async def start(invitation: Invitation, word: HostWord) -> LobbyView:
        await host.start(invitation, word)
        return await look(invitation)

    return routes


async def _converse(socket: WebSocket, host: Host, read: Callable[[Link], Awaitable[None]]) -> None:
    await socket.accept()
    link = Link()
    async with asyncio.TaskGroup() as tasks:
        writing = tasks.create_task(_write(socket, link))
        try:
            await read(link)
        except Refused as refusal:
            link.dismiss(refusal.name)
        except (ValidationError, KeyError, TimeoutError):  # A binary frame is a `KeyError`.
            link.dismiss("BadRequest")
        except (WebSocketDisconnect, Unreachable):
            writing.cancel()
        finally:
            host.release(link)


async def _watch(socket: WebSocket, link: Link, host: Host, game: str) -> None:
    if not _GAME_ID.fullmatch(game):
        raise Refused("NoSuchGame")
    await host.gallery.admit(link, int(game))
    await socket.receive_text()
    raise Refused("BadRequest")  # A spectator has nothing to say.


async def _read(socket: WebSocket, link: Link, host: Host) -> None:
    challenge = Challenge(nonce=secrets.token_bytes(32))
    await socket.send_text(challenge.model_dump_json())
    async with asyncio.timeout(_TIME_TO_GREET):
        hello = Hello.model_validate_json(await socket.receive_text())
    signing.verify(challenge.digest(host.deployment), hello.proof, hello.entry.seat_address)
    await host.admit(link, hello)

    limit = RateLimit(100, seconds=10)
    while True:
        request = Request.model_validate_json(await socket.receive_text())
        try:
            limit.spend(host.games.now)
            await host.act(link, request.action)
        except Refused as refusal:
            link.send(Reply(id=request.id, refusal=refusal.name))
        else:
            link.send(Reply(id=request.id))


async def _write(socket: WebSocket, link: Link) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # Either means that the client has gone.
        while frame := await link.next_frame():
            await socket.send_bytes(FRAME.dump_json(frame))
        await socket.close()
