"""Reading the chain's logs for the index, a bounded range at a time."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from eth_utils.address import to_checksum_address
from hexbytes import HexBytes

from nightwolf_client.chain.contracts import CONTRACTS, event
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Node
from nightwolf_client.errors import Unreachable

WIDEST_RANGE = 2_000
"""Blocks in one request for logs. It is halved for as long as the node refuses."""


class Entry(NamedTuple):
    """A log. `subject` is what it is indexed by: a game, a tournament or a wallet."""

    name: str
    subject: int
    values: tuple[Any, ...]
    block: int
    time: int
    transaction: bytes

    @property
    def wallet(self) -> str:
        return to_checksum_address(self.subject.to_bytes(20))


class Checkpoint(NamedTuple):
    block: int
    hash: str


START = Checkpoint(-1, "")


class Logs:
    def __init__(
        self, node: Node, deployment: Deployment, events: Iterable[tuple[str, str]]
    ) -> None:
        """Each of `events` is a contract's name and its event's."""
        self._node, self._deployment = node, deployment
        self._events = {
            (
                getattr(deployment, contract.lower()).lower(),
                f"0x{CONTRACTS[contract].topic(name).hex()}",
            )
            for contract, name in events
        }
        self._range = WIDEST_RANGE

    async def head(self) -> Checkpoint:
        block = await self._node.request("eth_getBlockByNumber", "latest", False)
        return Checkpoint(int(block["number"], 16), block["hash"])

    async def holds(self, checkpoint: Checkpoint) -> bool:
        """Whether that block is still in the chain."""
        if checkpoint == START:
            return True
        [block] = (await self._blocks([checkpoint.block])).values()
        return block.get("hash") == checkpoint.hash

    async def after(
        self, reached: Checkpoint, head: int
    ) -> tuple[Iterable[Entry], Checkpoint] | None:
        """The next range towards `head`, and its end. `None` means that it must be asked again."""
        first = reached.block + 1
        if reached == START:
            first = await self._node.call(self._deployment.on_profiles("FIRST_BLOCK"))
        last = min(head, first + self._range - 1)
        end = Checkpoint(last, (await self._blocks([last]))[last].get("hash", ""))
        try:
            logs = await self._between(first, last)
            seen = {Checkpoint(int(log["blockNumber"], 16), log["blockHash"]) for log in logs}
            seen = (seen | {reached, end}) - {START}
            blocks = await self._blocks([each.block for each in seen])
        except Unreachable:
            if last <= first:
                raise
            self._range = (last - first + 1) // 2
            return None
        self._range = min(WIDEST_RANGE, self._range + self._range // 4 + 1)
        if any(blocks[number].get("hash") != known for number, known in seen):
            return None  # The chain changed, behind the range or within it, while it was read.
        return (_entry(log, blocks) for log in logs), end

    async def _between(self, first: int, last: int) -> list[dict[str, Any]]:
        addresses, topics = (sorted(set(part)) for part in zip(*self._events, strict=True))
        query = {"address": addresses, "topics": [topics]}
        found = await self._node.request(
            "eth_getLogs", query | {"fromBlock": hex(first), "toBlock": hex(last)}
        )
        return sorted(
            (log for log in found if (log["address"].lower(), log["topics"][0]) in self._events),
            key=lambda log: (int(log["blockNumber"], 16), int(log["logIndex"], 16)),
        )

    async def _blocks(self, numbers: Sequence[int]) -> dict[int, dict[str, Any]]:
        """One that the chain no longer has is empty."""
        asked = (("eth_getBlockByNumber", hex(number), False) for number in numbers)
        found = await self._node.batch(*asked)
        return {number: block or {} for number, block in zip(numbers, found, strict=True)}


def _entry(log: dict[str, Any], blocks: dict[int, dict[str, Any]]) -> Entry:
    block = int(log["blockNumber"], 16)
    told = event(list(map(HexBytes, log["topics"])), HexBytes(log["data"]))
    time = int(blocks[block]["timestamp"], 16)
    return Entry(*told, block, time, bytes(HexBytes(log["transactionHash"])))
