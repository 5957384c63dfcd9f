"""A whole Nightwolf on loopback: its own chain, contracts and server."""

import asyncio
import hashlib
import socket
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Never, TypeVar

import uvicorn
from eth_utils.address import to_checksum_address
from starlette.middleware.trustedhost import TrustedHostMiddleware

from nightwolf_client.chain import signing
from nightwolf_client.chain.contracts import MANIFEST, NIGHTWOLF, PROFILES, RULES
from nightwolf_client.chain.deployment import LOCAL_CHAIN_ID, Deployment
from nightwolf_client.chain.node import Node
from nightwolf_client.errors import NightwolfError
from nightwolf_client.files import save_private
from nightwolf_client.processes import fail_on_exit, first_of
from nightwolf_client.protocol import MAX_REQUEST_BYTES
from nightwolf_client.server.anvil import Anvil
from nightwolf_client.server.api import create_app
from nightwolf_client.server.host import Host
from nightwolf_client.server.sender import Sender
from nightwolf_client.server.store import Store
from nightwolf_client.wallet import load_key

DAILY_CAP = 1_000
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
    folder: Path | None = None, *, port: int = 0, progress: Callable[[str], object] = lambda _: None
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
        running = asyncio.create_task(
            first_of(host.run(), fail_on_exit(chain.process, "The chain"))
        )
        stack.push_async_callback(asyncio.wait, [running])
        stack.callback(running.cancel)
        url = await stack.enter_async_context(_serve(host, port))
        yield LocalServer(url, deployment, chain, host, running)


@asynccontextmanager
async def _serve(host: Host, port: int) -> AsyncIterator[str]:
    config = uvicorn.Config(
        TrustedHostMiddleware(create_app(host), allowed_hosts=["127.0.0.1", "localhost"]),
        ws="websockets-sansio",
        ws_max_size=MAX_REQUEST_BYTES,
        ws_per_message_deflate=False,
        lifespan="off",
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=2,
    )
    # With TCP named, asyncio turns off Nagle's algorithm, which would delay replies by 40 ms.
    with socket.socket(proto=socket.IPPROTO_TCP) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(("127.0.0.1", port))
        listener.listen()
        server = _Uvicorn(config)
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            await serving


async def _deployment(
    home: Path, chain: Anvil, sender: Sender, progress: Callable[[str], object]
) -> Deployment:
    """The saved deployment. Its file is named for the contracts' code, which the server must match."""
    code = hashlib.sha256(MANIFEST.read_bytes()).hexdigest()[:16]
    path = home / f"deployment-{code}.json"
    if not path.exists():
        if any(home.glob("deployment-*.json")):
            raise NightwolfError(
                f"{home} was made with other contracts than this version has. Choose another with --data-dir."
            )
        progress("Deploying the contracts")
        developers = signing.address_of(load_key(home / "developers.key"))
        deployment = await _deploy(chain.node, sender, developers)
        await chain.secure(int(await chain.node.request("eth_blockNumber"), 16))
        save_private(path, deployment.model_dump_json(indent=2).encode())
    return Deployment.model_validate_json(path.read_bytes())


async def _deploy(node: Node, sender: Sender, developers: str) -> Deployment:
    async def create(code: bytes) -> str:
        return to_checksum_address((await sender.send(None, code))["contractAddress"])

    rules, profiles = await create(RULES.creation()), await create(PROFILES.creation())
    game = await create(NIGHTWOLF.creation(rules, profiles, sender.address, developers, DAILY_CAP))
    return Deployment(
        chain_id=LOCAL_CHAIN_ID,
        nightwolf=game,
        profiles=profiles,
        token=await node.call(NIGHTWOLF, game, "TOKEN"),
        developers=developers,
        early_end=await node.call(NIGHTWOLF, game, "EARLY_END"),
    )
