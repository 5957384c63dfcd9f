"""Tables of the chain's public facts. They follow its logs, and can be rebuilt from nothing."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sql
from eth_utils.address import to_checksum_address
from hexbytes import HexBytes

from nightwolf_client.chain.contracts import CONTRACTS, event
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Node
from nightwolf_client.errors import Unreachable
from nightwolf_client.server.database import open_sqlite

WIDEST_RANGE = 2_000
"""Blocks in one request for logs. It is halved for as long as the node refuses."""
_CHECKPOINTS = 1_000
"""A reorg that goes behind so many synced ranges rebuilds everything."""

schema = sql.MetaData()
_checkpoints = sql.Table(
    "checkpoints",
    schema,
    sql.Column("block", sql.BigInteger, primary_key=True, autoincrement=False),
    sql.Column("hash", sql.String, nullable=False),
)


def facts(name: str, *parts: sql.schema.SchemaItem) -> sql.Table:
    """A table whose rows are only added, each by a log of some `block`. A reorg removes them."""
    block = sql.Column("block", sql.BigInteger, nullable=False, index=True)
    return sql.Table(name, schema, block, *parts, info={"is_facts": True})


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


class Reader:
    """Turns some of the logs into rows. Readers get each log in their order, in one transaction."""

    events: Mapping[str, Iterable[str]]
    """The names of those it wants, by the name of their contract."""

    def read(self, db: sql.Connection, entry: Entry) -> None:
        raise NotImplementedError

    def rewind(self, db: sql.Connection, block: int) -> None:
        """Puts right any table that is not `facts`, just before the facts after `block` go."""


class Index:
    def __init__(
        self, path: Path, node: Node, deployment: Deployment, readers: Sequence[Reader]
    ) -> None:
        self._node, self._deployment, self._readers = node, deployment, readers
        self._wanted: dict[tuple[str, str], list[Reader]] = {}
        for reader in readers:
            for contract, names in reader.events.items():
                address = getattr(deployment, contract.lower()).lower()
                for name in names:
                    topic = f"0x{CONTRACTS[contract].topic(name).hex()}"
                    self._wanted.setdefault((address, topic), []).append(reader)
        self.engine = open_sqlite(path, schema, is_durable=False)
        self.block, self._hash = next(iter(self._checkpoints(1)), (-1, ""))
        self.is_current = False
        """Whether it has reached the chain's head since it started, or was last sent far back."""
        self._range = WIDEST_RANGE
        self._syncing = asyncio.Lock()

    def close(self) -> None:
        self.engine.dispose()

    def rows(self, query: sql.Executable) -> Sequence[Any]:
        with self.engine.connect() as db:
            return db.execute(query).all()

    async def sync(self) -> None:
        """Returns once the tables are those of the chain's head."""
        async with self._syncing:
            while True:
                head = await self._node.request("eth_getBlockByNumber", "latest", False)
                if head["hash"] == self._hash:
                    self.is_current = True
                    return
                if self.block >= 0 and await self._hash_of(self.block) != self._hash:
                    self._rewind(*await self._last_agreed())
                else:
                    await self._advance(int(head["number"], 16))

    async def _advance(self, head: int) -> None:
        first = self.block + 1 or await self._node.call(self._deployment.on_profiles("FIRST_BLOCK"))
        last = min(head, first + self._range - 1)
        self.is_current = self.is_current and last == head
        tip = await self._hash_of(last)
        try:
            logs = await self._logs(first, last)
        except Unreachable:
            if last == first:
                raise
            self._range = (last - first + 1) // 2
            return
        self._range = min(WIDEST_RANGE, self._range + self._range // 4 + 1)
        numbers = {int(log["blockNumber"], 16) for log in logs}
        blocks = await self._blocks([*numbers, *([self.block] if self.block >= 0 else []), last])
        # The chain must not have changed, behind the range or within it, while it was read.
        seen = {(int(log["blockNumber"], 16), log["blockHash"]) for log in logs} | {(last, tip)}
        seen |= {(self.block, self._hash)} if self.block >= 0 else set()
        if tip and all(blocks[number].get("hash") == known for number, known in seen):
            times = {number: int(blocks[number]["timestamp"], 16) for number in numbers}
            self._write(logs, times, last, tip)

    async def _logs(self, first: int, last: int) -> list[dict[str, Any]]:
        addresses, topics = ({key[part] for key in self._wanted} for part in (0, 1))
        query = {"address": list(addresses), "topics": [list(topics)]}
        found = await self._node.request(
            "eth_getLogs", query | {"fromBlock": hex(first), "toBlock": hex(last)}
        )
        return list(found)

    def _write(
        self, logs: Sequence[dict[str, Any]], times: Mapping[int, int], last: int, tip: str
    ) -> None:
        with self.engine.begin() as db:
            for log in logs:
                topics, block = list(map(HexBytes, log["topics"])), int(log["blockNumber"], 16)
                told = event(topics, HexBytes(log["data"]))
                entry = Entry(*told, block, times[block], bytes(HexBytes(log["transactionHash"])))
                for reader in self._wanted.get((log["address"].lower(), log["topics"][0]), ()):
                    reader.read(db, entry)
            db.execute(_checkpoints.insert().values(block=last, hash=tip))
            newest = sql.select(_checkpoints.c.block).order_by(_checkpoints.c.block.desc())
            oldest = newest.offset(_CHECKPOINTS).limit(1).scalar_subquery()
            db.execute(_checkpoints.delete().where(_checkpoints.c.block <= oldest))
        self.block, self._hash = last, tip

    async def _last_agreed(self) -> tuple[int, str]:
        for block, known in self._checkpoints(_CHECKPOINTS):
            if await self._hash_of(block) == known:
                return block, known
        return -1, ""

    def _rewind(self, block: int, known: str) -> None:
        with self.engine.begin() as db:
            for reader in reversed(self._readers):
                reader.rewind(db, block)
            for table in reversed(schema.sorted_tables):
                if table is _checkpoints or table.info.get("is_facts"):
                    db.execute(table.delete().where(table.c.block > block))
        self.block, self._hash = block, known

    def _checkpoints(self, count: int) -> list[tuple[int, str]]:
        newest = sql.select(_checkpoints).order_by(_checkpoints.c.block.desc()).limit(count)
        return [(row.block, row.hash) for row in self.rows(newest)]

    async def _hash_of(self, block: int) -> str:
        return str((await self._blocks([block]))[block].get("hash", ""))

    async def _blocks(self, numbers: Sequence[int]) -> dict[int, dict[str, Any]]:
        """One that the chain no longer has is empty."""
        asked = (("eth_getBlockByNumber", hex(number), False) for number in numbers)
        found = await self._node.batch(*asked)
        return {number: block or {} for number, block in zip(numbers, found, strict=True)}
