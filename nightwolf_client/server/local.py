"""A whole Nightwolf on loopback: its own chain, contracts and server."""

import asyncio
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Never, TypeVar

import uvicorn
from fastapi import FastAPI
from starlette.middleware.trustedhost import TrustedHostMiddleware

from nightwolf_client.chain.deployment import LOCAL_CHAIN_ID, Deployment
from nightwolf_client.chain.sender import Sender
from nightwolf_client.chain.structs import Phase
from nightwolf_client.errors import Unreachable
from nightwolf_client.processes import LOOPBACK, fail_on_exit, first_of, listen, local_url
from nightwolf_client.protocol import MAX_REQUEST_BYTES
from nightwolf_client.server.althing.assembly import Althing
from nightwolf_client.server.anvil import Anvil
from nightwolf_client.server.api import create_app
from nightwolf_client.server.clock import clock_routes
from nightwolf_client.server.games import Games
from nightwolf_client.server.host import Host
from nightwolf_client.server.local_chain import LocalChain, local_chain
from nightwolf_client.server.store import Store

_T = TypeVar("_T")


@dataclass(frozen=True)
class LocalServer:
    url: str
    deployment: Deployment
    developers: str
    chain: Anvil
    host: Host
    althing: Althing
    _running: "asyncio.Task[Never]"

    async def supervise(self, work: Awaitable[_T]) -> _T:
        """The result of `work`, unless the server fails first."""
        return await first_of(work, asyncio.shield(self._running))

    async def skip_to(self, timestamp: int) -> None:
        """Skips a wait, by moving chain time forward."""
        await self.chain.skip_to(timestamp)
        self.host.wake()


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Signals are for whoever runs us.


@asynccontextmanager
async def local_server(
    folder: Path | None = None,
    *,
    listener: socket.socket | None = None,
    progress: Callable[[str], object] = lambda _: None,
    clock_secret: bytes | None = None,
) -> AsyncIterator[LocalServer]:
    """With no `folder`, everything is thrown away afterwards.

    With a `clock_secret`, a client that knows it can skip time.
    """
    async with local_chain(folder, progress) as chain:
        progress("Starting the server")
        async with serve_on(chain, listener, clock_secret) as server:
            yield server


@asynccontextmanager
async def serve_on(
    local: LocalChain, listener: socket.socket | None = None, clock_secret: bytes | None = None
) -> AsyncIterator[LocalServer]:
    chain = local.anvil
    async with AsyncExitStack() as stack:
        store = Store(local.home / "server.sqlite", is_durable=local.is_kept)
        stack.callback(store.close)
        games = Games(chain.node, local.deployment, store, chain.secure, local.oracle_key)
        sender = Sender(chain.node, local.oracle_key, LOCAL_CHAIN_ID)
        host = Host(games, sender)
        althing = stack.enter_context(closing(Althing(host, sender, local.home)))
        await host.resume()
        stack.push_async_callback(_snapshot, chain, host, althing)
        running = asyncio.create_task(
            first_of(host.run(), althing.run(), fail_on_exit(chain.process, "The chain"))
        )
        stack.push_async_callback(asyncio.wait, [running])
        stack.callback(running.cancel)
        app = create_app(host, althing.routes)
        if clock_secret:
            app.include_router(clock_routes(chain, host, clock_secret))
        url = await stack.enter_async_context(
            _serve(host, app, listener or stack.enter_context(listen()))
        )
        yield LocalServer(url, local.deployment, local.developers, chain, host, althing, running)


async def _snapshot(chain: Anvil, host: Host, althing: Althing) -> None:
    """Unless a deal or a jury still needs a block's hash. Without one, the journal has it all."""
    with suppress(Unreachable):
        await host.games.sync()
        awaits_deal = any(relay.record.phase is Phase.DEAL for relay in host.games.relays.values())
        if not awaits_deal and not await althing.court.awaits_draw():
            await chain.snapshot()


@asynccontextmanager
async def _serve(host: Host, app: FastAPI, listener: socket.socket) -> AsyncIterator[str]:
    config = uvicorn.Config(
        TrustedHostMiddleware(app, allowed_hosts=[LOOPBACK, "localhost"]),
        ws="websockets-sansio",
        ws_max_size=MAX_REQUEST_BYTES,
        ws_per_message_deflate=False,
        lifespan="off",
        log_config=None,
        access_log=False,
        # Longer than a client keeps an idle connection, or its next post could meet a closed one.
        timeout_keep_alive=60,
        timeout_graceful_shutdown=2,
    )
    server = _Uvicorn(config)
    serving = asyncio.create_task(server.serve([listener]))
    try:
        yield local_url(listener.getsockname()[1])
    finally:
        server.should_exit = True
        host.lobbies.stop()
        await serving
