"""Reading a chain over JSON-RPC."""

from collections.abc import Sequence
from functools import lru_cache
from http import HTTPStatus
from typing import Any

import aiohttp
from hexbytes import HexBytes

from nightwolf_client.chain.contracts import Call, Event, event, refusal
from nightwolf_client.chain.fields import Bytes32, Model
from nightwolf_client.errors import Refused, Unreachable

MAX_BATCH = 100


class Log(Model):
    """A log of one of our contracts."""

    block_hash: Bytes32
    transaction: Bytes32
    topics: tuple[Bytes32, ...]
    data: bytes

    @property
    def event(self) -> Event:
        return _decode(self.topics, self.data)


_decode = lru_cache(maxsize=256)(event)  # Seats in one process all get the same logs.


async def fetch(http: aiohttp.ClientSession, url: str, body: object = None) -> Any:
    """Gets JSON, or posts it if there is a `body`. Our server's refusals are raised by name."""
    try:
        async with http.request("GET" if body is None else "POST", url, json=body) as response:
            if response.status == HTTPStatus.CONFLICT:
                raise Refused((await response.json())["refusal"])
            response.raise_for_status()
            return await response.json()
    except aiohttp.ClientResponseError as error:
        raise Unreachable(f"{url} answers with status {error.status}: {error.message}.") from error
    except (aiohttp.ClientError, TimeoutError) as error:
        raise Unreachable(f"No answer from {url}. Check that it is running.") from error


class Node:
    """A JSON-RPC endpoint. A revert raises `Refused`, and any other failure `Unreachable`."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.http = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=30))

    async def aclose(self) -> None:
        await self.http.close()

    async def post(self, body: object) -> Any:
        return await fetch(self.http, self.url, body)

    async def batch(self, *calls: Sequence[object]) -> list[Any]:
        """The results of several calls, each a method and its parameters, in few round trips."""
        if len(calls) > MAX_BATCH:
            return await self.batch(*calls[:MAX_BATCH]) + await self.batch(*calls[MAX_BATCH:])
        body = [
            {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
            for number, (method, *params) in enumerate(calls)
        ]
        replies = sorted(await self.post(body) if body else (), key=lambda reply: reply["id"])
        for reply in replies:
            if error := reply.get("error"):
                if error["code"] == 3:  # "Execution reverted"
                    raise refusal(HexBytes(error.get("data") or b""))
                if "insufficient funds" in error["message"].lower():
                    raise Refused("NoGas")
                raise Unreachable(f"The node at {self.url} says: {error['message']}")
        return [reply["result"] for reply in replies]

    async def request(self, method: str, *params: object) -> Any:
        return (await self.batch((method, *params)))[0]

    async def call(self, call: Call) -> Any:
        return (await self.calls([call]))[0]

    async def calls(self, calls: Sequence[Call], *, at: str = "latest") -> list[Any]:
        """The results of view functions. One that reads the clock is current only at "pending"."""
        outputs = await self.batch(
            *(("eth_call", {"to": c.address, "data": f"0x{c.data.hex()}"}, at) for c in calls)
        )
        return [
            call.contract.decode(call.function, HexBytes(output))
            for call, output in zip(calls, outputs, strict=True)
        ]

    async def now(self) -> int:
        """Chain time: the timestamp that the next block would have."""
        return int((await self.request("eth_getBlockByNumber", "pending", False))["timestamp"], 16)

    async def logs(
        self,
        address: str,
        *,
        first: int = 0,
        last: int | None = None,
        game: int | None = None,
        topic: bytes | None = None,
    ) -> list[Log]:
        query = {
            "address": address,
            "fromBlock": hex(first),
            "toBlock": "latest" if last is None else hex(last),
            "topics": [topic and f"0x{topic.hex()}", None if game is None else f"0x{game:064x}"],
        }
        return [
            Log(
                block_hash=bytes(HexBytes(log["blockHash"])),
                transaction=bytes(HexBytes(log["transactionHash"])),
                topics=tuple(bytes(HexBytes(topic)) for topic in log["topics"]),
                data=bytes(HexBytes(log["data"])),
            )
            for log in await self.request("eth_getLogs", query)
        ]
