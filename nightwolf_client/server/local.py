"""A whole Nightwolf on loopback: its own chain, contracts and server."""

import asyncio
import hashlib
import socket
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Never, TypeVar

import uvicorn
from eth_utils.address import to_checksum_address
from starlette.middleware.trustedhost import TrustedHostMiddleware

from nightwolf_client.chain import signing
from nightwolf_client.chain.contracts import MANIFEST, NIGHTWOLF, PROFILES, RULES
from nightwolf_client.chain.deployment import DEFAULT_DAILY_CAP, LOCAL_CHAIN_ID, Deployment
from nightwolf_client.chain.node import Node
from nightwolf_client.chain.structs import Phase
from nightwolf_client.errors import NightwolfError, Unreachable
from nightwolf_client.files import save_private
from nightwolf_client.processes import LOOPBACK, fail_on_exit, first_of, listen, local_url
from nightwolf_client.protocol import MAX_REQUEST_BYTES
from nightwolf_client.server.anvil import Anvil
from nightwolf_client.server.api import create_app
from nightwolf_client.server.host import Host
from nightwolf_client.server.sender import Sender
from nightwolf_client.server.store import Store
from nightwolf_client.wallet import load_key

_T = TypeVar("_T")


@dataclass(frozen=True)
class LocalServer:
    url: str
    deployment: Deployment
    chain: Anvil
    host: Host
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
) -> AsyncIterator[LocalServer]:
    """With no `folder`, everything is thrown away afterwards."""
    async with AsyncExitStack() as stack:
        home = folder or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="nightwolf-")))
        key = load_key(home / "oracle.key")

        progress("Starting the chain")
        chain = await stack.enter_async_context(
            Anvil.run(folder and folder / "chain", signing.address_of(key))
        )
        sender = Sender(chain.node, key, LOCAL_CHAIN_ID)
        deployment = await _deployment(home, chain, sender, progress)

        progress("Starting the server")
        store = Store(home / "server.sqlite")
        stack.callback(store.close)
        host = Host(chain.node, deployment, sender, store, chain.secure)
        await host.games.resume()
        stack.push_async_callback(_snapshot, chain, host)
        running = asyncio.create_task(
            first_of(host.run(), fail_on_exit(chain.process, "The chain"))
        )
        stack.push_async_callback(asyncio.wait, [running])
        stack.callback(running.cancel)
        url = await stack.enter_async_context(
            _serve(host, listener or stack.enter_context(listen()))
        )
        yield LocalServer(url, deployment, chain, host, running)


async def _snapshot(chain: Anvil, host: Host) -> None:
    """Unless a deal still needs its block's hash. Without a snapshot, the journal has it all."""
    with suppress(Unreachable):
        await host.games.sync()
        if all(relay.record.phase is not Phase.DEAL for relay in host.games.relays.values()):
            await chain.snapshot()


@asynccontextmanager
async def _serve(host: Host, listener: socket.socket) -> AsyncIterator[str]:
    config = uvicorn.Config(
        TrustedHostMiddleware(create_app(host), allowed_hosts=[LOOPBACK, "localhost"]),
        ws="websockets-sansio",
        ws_max_size=MAX_REQUEST_BYTES,
        ws_per_message_deflate=False,
        lifespan="off",
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=2,
    )
    server = _Uvicorn(config)
    serving = asyncio.create_task(server.serve([listener]))
    try:
        yield local_url(listener.getsockname()[1])
    finally:
        server.should_exit = True
        await serving


def _deployment_file(home: Path) -> Path:
    """It is named for the contracts' code, which the server must match."""
    path = home / f"deployment-{hashlib.sha256(MANIFEST.read_bytes()).hexdigest()[:16]}.json"
    if set(home.glob("deployment-*.json")) - {path}:
        raise NightwolfError(
            f"{home} holds other contracts than this version's. Choose another --data-dir."
        )
    return path


async def _deployment(
    home: Path, chain: Anvil, sender: Sender, progress: Callable[[str], object]
) -> Deployment:
    path = _deployment_file(home)
    if not path.exists():
        progress("Deploying the contracts")
        developers = signing.address_of(load_key(home / "developers.key"))
        deployment = await _deploy(chain.node, sender, developers)
        await chain.secure(
            int(await chain.node.request("eth_blockNumber"), 16), await chain.node.now()
        )
        save_private(path, deployment.model_dump_json(indent=2).encode())
    return Deployment.model_validate_json(path.read_bytes())


async def _deploy(node: Node, sender: Sender, developers: str) -> Deployment:
    async def create(code: bytes) -> str:
        return to_checksum_address((await sender.send(None, code))["contractAddress"])

    rules, profiles = await create(RULES.creation()), await create(PROFILES.creation())
    game = await create(
        NIGHTWOLF.creation(rules, profiles, sender.address, developers, DEFAULT_DAILY_CAP)
    )
    return Deployment(
        chain_id=LOCAL_CHAIN_ID,
        nightwolf=game,
        profiles=profiles,
        token=await node.call(NIGHTWOLF, game, "TOKEN"),
        developers=developers,
        early_end=await node.call(NIGHTWOLF, game, "EARLY_END"),
    )
