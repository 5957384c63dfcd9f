"""Tables of the chain's public facts. They follow its logs, and can be rebuilt from nothing."""

import asyncio
import time
import zlib
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from sqlalchemy.schema import CreateIndex, CreateTable

from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Node
from nightwolf_client.server.althing.logs import START, WIDEST_RANGE, Checkpoint, Entry, Logs
from nightwolf_client.server.database import open_sqlite

__all__ = ["Entry", "Index", "Reader", "facts"]

_CHECKPOINTS = 1_000
"""A reorg that goes behind so many synced ranges rebuilds everything."""
_REWOUND_AT_ONCE = 100
"""Blocks."""
_TURN = 0.002
"""Seconds of writing, after which the games get the event loop."""
_LONGEST_WAL = 4 * 1024 * 1024

schema = sql.MetaData()
_checkpoints = sql.Table(
    "checkpoints",
    schema,
    sql.Column("block", sql.BigInteger, primary_key=True, autoincrement=False),
    sql.Column("hash", sql.String, nullable=False),
)
_newest = sql.select(_checkpoints).order_by(_checkpoints.c.block.desc())


def facts(name: str, *parts: sql.schema.SchemaItem) -> sql.Table:
    """A table whose rows are only added, each by a log of some `block`. A reorg removes them."""
    block = sql.Column("block", sql.BigInteger, nullable=False, index=True)
    return sql.Table(name, schema, block, *parts, info={"is_facts": True})


class Reader:
    """Turns some of the logs into rows. Readers get each log in their order, in one transaction."""

    events: Mapping[str, Iterable[str]]
    """The names of those it wants, by the name of their contract."""

    def read(self, db: sql.Connection, entry: Entry) -> None:
        raise NotImplementedError

    def rewind(self, db: sql.Connection, block: int) -> None:
        """Puts right any table that is not `facts`, just before the facts after `block` go."""


class Index:
    """Only its readers may write to it. A query sees a range of blocks whole, or not at all."""

    def __init__(
        self, path: Path, node: Node, deployment: Deployment, readers: Sequence[Reader]
    ) -> None:
        self._readers = readers
        self._wanted: dict[str, list[Reader]] = {}
        events = []
        for reader in readers:
            for contract, names in reader.events.items():
                for name in names:
                    self._wanted.setdefault(name, []).append(reader)
                    events.append((contract, name))
        self._logs = Logs(node, deployment, events)
        self.engine = _open(path, f"{deployment} {sorted(events)}")
        self._wal = path.with_name(f"{path.name}-wal")
        self.reached = next(iter(self._checkpoints(1)), START)
        self.is_current = False
        """Whether it has reached the chain's head since it started, or last fell far behind."""
        self.syncing = asyncio.Lock()

    @property
    def block(self) -> int:
        return self.reached.block

    def close(self) -> None:
        self.engine.dispose()

    def rows(self, query: sql.Executable) -> Sequence[Any]:
        with self.engine.connect() as db:
            return db.execute(query).all()

    async def sync(self) -> None:
        """Returns once the tables have every block that the chain had when it was called."""
        async with self.syncing:
            while (head := await self._logs.head()) != self.reached:
                if not await self._logs.holds(self.reached):
                    await self._rewind(await self._last_agreed())
                    continue
                if head.block - self.block > WIDEST_RANGE:
                    self.is_current = False
                if head.block > self.block and (
                    found := await self._logs.after(self.reached, head.block)
                ):
                    await self.write(*found)
                if self.block >= head.block:
                    break  # A quick chain may have gone on, and would never let it finish.
            self.is_current = True

    async def write(self, entries: Iterable[Entry], end: Checkpoint) -> None:
        """One range of blocks, in one transaction."""
        async with self._writing() as db:
            since = time.perf_counter()
            for entry in entries:
                for reader in self._wanted[entry.name]:
                    reader.read(db, entry)
                if time.perf_counter() > since + _TURN:
                    await asyncio.sleep(0)
                    since = time.perf_counter()
            _mark(db, end)
        self.reached = end

    async def _last_agreed(self) -> Checkpoint:
        for checkpoint in self._checkpoints(_CHECKPOINTS):
            if await self._logs.holds(checkpoint):
                return checkpoint
        return START

    async def _rewind(self, agreed: Checkpoint) -> None:
        """In steps. Each ends at a checkpoint that no chain holds, so a restart goes on with it."""
        self.is_current = False
        while self.reached != agreed:
            async with self._writing() as db:
                block = _newest_fact(db) - _REWOUND_AT_ONCE
                step = Checkpoint(block, "") if block > agreed.block else agreed
                for reader in reversed(self._readers):
                    reader.rewind(db, step.block)
                for table in _fact_tables():
                    db.execute(table.delete().where(table.c.block > step.block))
                _mark(db, step)
            self.reached = step
            await asyncio.sleep(0)

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[sql.Connection]:
        """Left to itself, SQLite would flush its log in a commit, while the games waited."""
        if self._wal.exists() and self._wal.stat().st_size > _LONGEST_WAL:
            await asyncio.to_thread(self._flush)
        with self.engine.begin() as db:
            db.exec_driver_sql("PRAGMA wal_autocheckpoint = 0")
            yield db

    def _flush(self) -> None:
        with self.engine.connect() as db:
            db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def _checkpoints(self, count: int) -> list[Checkpoint]:
        return [Checkpoint(*row) for row in self.rows(_newest.limit(count))]


def _open(path: Path, purpose: str) -> sql.Engine:
    """A file made for other contracts, logs or tables is started afresh."""
    tables = schema.sorted_tables
    layout = [*map(CreateTable, tables), *(CreateIndex(i) for t in tables for i in t.indexes)]
    version = zlib.crc32(f"{purpose} {sorted(map(str, layout))}".encode()) >> 1
    engine = open_sqlite(path, sql.MetaData(), is_durable=False)
    with engine.begin() as db:
        if db.exec_driver_sql("PRAGMA user_version").scalar() != version:
            (found := sql.MetaData()).reflect(db)
            found.drop_all(db)
            schema.create_all(db)
            db.exec_driver_sql(f"PRAGMA user_version = {version}")
    return engine


def _fact_tables() -> list[sql.Table]:
    return [table for table in reversed(schema.sorted_tables) if table.info.get("is_facts")]


def _newest_fact(db: sql.Connection) -> int:
    newest = (db.scalar(sql.select(sql.func.max(table.c.block))) for table in _fact_tables())
    return max((block or 0 for block in newest), default=0)


def _mark(db: sql.Connection, reached: Checkpoint) -> None:
    block = _checkpoints.c.block
    db.execute(_checkpoints.delete().where(block >= reached.block))
    db.execute(_checkpoints.insert(), reached._asdict())
    oldest = _newest.with_only_columns(block).offset(_CHECKPOINTS).limit(1).scalar_subquery()
    db.execute(_checkpoints.delete().where(block <= oldest))
