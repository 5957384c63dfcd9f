"""How a command reaches a running chain: at a node, or through a server."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, aclosing, asynccontextmanager

from nightwolf_client.addresses import parse_address
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Node, fetch

Chain = AbstractAsyncContextManager[tuple[Node, Deployment]]
Source = AsyncIterator[tuple[Node, Deployment]]


@asynccontextmanager
async def at_node(url: str, contract: str) -> Source:
    async with aclosing(Node(url.strip())) as node:
        yield node, await Deployment.read(node, parse_address(contract))


@asynccontextmanager
async def at_server(url: str) -> Source:
    url = url.strip().rstrip("/")
    async with aclosing(Node(f"{url}/rpc")) as node:
        yield node, Deployment.model_validate(await fetch(node.http, f"{url}/deployment"))
