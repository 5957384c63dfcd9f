"""The server's routes."""

import asyncio
import secrets
from contextlib import suppress
from typing import Annotated, Any

from fastapi import Body, FastAPI, Response, WebSocket, WebSocketDisconnect
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, ValidationError
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from nightwolf_client.chain import signing
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.errors import Refused, Unreachable
from nightwolf_client.protocol import (
    FRAME,
    MAX_REQUEST_BYTES,
    Challenge,
    Hello,
    Reply,
    Request,
    SignUp,
)
from nightwolf_client.server.host import Host
from nightwolf_client.server.link import Link, RateLimit

READ_METHODS = frozenset(
    {
        "eth_blockNumber",
        "eth_call",
        "eth_chainId",
        "eth_getBalance",
        "eth_getBlockByNumber",
        "eth_getCode",
        "eth_getLogs",
        "eth_getStorageAt",
        "eth_getTransactionByHash",
        "eth_getTransactionReceipt",
    }
)
_CALL_GAS = 1_000_000
_TIME_TO_GREET = 10


class RpcCall(BaseModel):
    id: int | str | None = None
    method: str
    params: list[Any] = []

    def for_node(self) -> dict[str, Any]:
        """The node mines nothing while it runs a call, so each gets little gas, no overrides."""
        params = self.params
        if self.method == "eth_call" and params and isinstance(params[0], dict):
            params = [params[0] | {"gas": hex(_CALL_GAS)}, *params[1:2]]
        return {"jsonrpc": "2.0", "id": self.id, "method": self.method, "params": params}


def create_app(host: Host) -> FastAPI:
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

    @app.post("/profiles")
    async def sign_up(request: SignUp) -> None:
        """Relays a sign-up, so that the player needs no ETH."""
        await host.sign_up(request)

    @app.post("/rpc")
    async def rpc(
        body: Annotated[RpcCall | Annotated[list[RpcCall], Field(max_length=100)], Body()],
    ) -> Response:
        """JSON-RPC, for reading only. The node's own port has methods that rewrite the chain."""
        calls = body if isinstance(body, list) else [body]
        allowed = [call.for_node() for call in calls if call.method in READ_METHODS]
        replies = await host.node.post(allowed) if allowed else []
        error = {"code": -32601, "message": "This server does not offer that method."}
        replies += [
            {"jsonrpc": "2.0", "id": c.id, "error": error}
            for c in calls
            if c.method not in READ_METHODS
        ]
        return JSONResponse(replies if isinstance(body, list) else replies[0])

    @app.websocket("/seat")
    async def seat(socket: WebSocket) -> None:
        await socket.accept()
        link = Link()
        async with asyncio.TaskGroup() as tasks:
            writing = tasks.create_task(_write(socket, link))
            try:
                await _read(socket, link, host)
            except Refused as refusal:
                link.dismiss(refusal.name)
            except (ValidationError, KeyError, TimeoutError):  # A binary frame is a `KeyError`.
                link.dismiss("BadRequest")
            except (WebSocketDisconnect, Unreachable):
                writing.cancel()
            finally:
                host.release(link)

    return app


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
            host.act(link, request.action)
        except Refused as refusal:
            link.send(Reply(id=request.id, refusal=refusal.name))
        else:
            link.send(Reply(id=request.id))


async def _write(socket: WebSocket, link: Link) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # Either means that the client has gone.
        while frame := await link.next_frame():
            await socket.send_bytes(FRAME.dump_json(frame))
        await socket.close()
