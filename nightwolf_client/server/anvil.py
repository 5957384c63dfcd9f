"""A private chain that is still there after a restart, or a crash.

anvil's own state file can disagree with itself after `kill -9`. So a clean stop writes a snapshot,
and every block since is in a journal. anvil is deterministic: replaying the journal gives the
same blocks, with the same hashes. Chain time stands still while nothing runs.
"""

import asyncio
import gzip
import shutil
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from nightwolf_client.chain.fields import Model
from nightwolf_client.chain.node import Node
from nightwolf_client.errors import NightwolfError
from nightwolf_client.files import append_private, read_lines, save_private
from nightwolf_client.processes import LOOPBACK, child

_ORACLE_ETH = 10**27


class _Block(Model):
    number: int
    hash: str
    timestamp: int
    transactions: list[str]


def find_anvil() -> str:
    """The one that `make setup` put beside this Python, or else the one on `PATH`."""
    anvil = shutil.which("anvil", path=Path(sys.executable).parent) or shutil.which("anvil")
    if anvil is None:
        raise NightwolfError(
            "anvil was not found. Run `make setup`, or put Foundry's anvil on PATH."
        )
    return anvil


class Anvil:
    def __init__(self, process: Process, node: Node, folder: Path | None) -> None:
        self.process, self.node = process, node
        self._folder = folder
        self._secured = 0
        self._is_held = False

    @classmethod
    @asynccontextmanager
    async def run(cls, folder: Path | None, oracle: str) -> AsyncIterator["Anvil"]:
        """With no `folder`, the chain is thrown away. `oracle` is the only account with ETH."""
        options = ["--host", LOOPBACK, "--port", "0", "--accounts", "0", "--no-cors"]
        # Without a bound, it leaves gigabytes of old states in the home folder.
        options += ["--prune-history", "64"]
        snapshot = folder / "snapshot.json" if folder else None
        if snapshot and snapshot.exists():
            options += ["--load-state", str(snapshot)]
        async with AsyncExitStack() as stack:
            process = await stack.enter_async_context(child(find_anvil(), *options, stdout=PIPE))
            output = process.stdout
            assert output is not None  # noqa: S101
            try:
                await output.readuntil(b"Listening on ")
            except asyncio.IncompleteReadError:
                raise NightwolfError("anvil did not start. Its own message is above.") from None
            node = Node(f"http://{(await output.readline()).decode().strip()}")
            stack.push_async_callback(node.aclose)
            # Nobody reads its output from here on.
            await node.request("anvil_setLoggingEnabled", False)

            chain = cls(process, node, folder)
            if snapshot and snapshot.exists():
                await chain._replay(snapshot.parent)
            else:
                await node.request("anvil_setBalance", oracle, hex(_ORACLE_ETH))
                await node.request("evm_mine")
                await chain.snapshot()
            yield chain

    async def skip_to(self, timestamp: int) -> None:
        """Moves chain time forward, if it is not there yet."""
        if (seconds := timestamp - await self.node.now()) > 0:
            order = ("evm_mine", timestamp) if self._is_held else ("evm_increaseTime", seconds)
            await self.node.request(*order)

    async def hold_clock(self) -> None:
        """From now on each block has the time of the one before, and only `skip_to` moves it."""
        await self.node.request("anvil_setBlockTimestampInterval", 0)
        self._is_held = True

    async def secure(self, head: int, now: int) -> None:
        """Returns once every block up to `head`, and the time, are on disk."""
        if self._folder is None:
            return
        for number in range(self._secured + 1, head + 1):
            block = await self.node.request("eth_getBlockByNumber", hex(number), False)
            hashes = block["transactions"]
            raw = [await self.node.request("eth_getRawTransactionByHash", each) for each in hashes]
            entry = _Block(
                number=number,
                hash=block["hash"],
                timestamp=int(block["timestamp"], 16),
                transactions=raw,
            )
            append_private(self._folder / "journal.jsonl", entry.model_dump_json())
            self._secured = number
        # Some phases begin with no block, and must not be undone by a restart.
        save_private(self._folder / "clock", str(now).encode())

    async def snapshot(self) -> None:
        """Shortens the next start. From then on, `blockhash` is wrong for earlier blocks."""
        if self._folder is None:
            return
        state, head = await self.node.batch(("anvil_dumpState",), ("eth_blockNumber",))
        save_private(self._folder / "snapshot.json", gzip.decompress(bytes.fromhex(state[2:])))
        save_private(self._folder / "journal.jsonl", b"")
        self._secured = int(head, 16)

    async def _replay(self, folder: Path) -> None:
        node = self.node
        latest = await node.request("eth_getBlockByNumber", "latest", False)
        self._secured = int(latest["number"], 16)
        await node.batch(("evm_setTime", int(latest["timestamp"], 16)), ("evm_setAutomine", False))
        for block in read_lines(_Block, folder / "journal.jsonl"):
            if block.number <= self._secured:
                continue
            for transaction in block.transactions:
                await node.request("eth_sendRawTransaction", transaction)
            await node.request("evm_mine", block.timestamp)
            if (await node.request("eth_getBlockByNumber", "latest", False))["hash"] != block.hash:
                raise NightwolfError(
                    f"Block {block.number} in {folder} did not replay as it was. "
                    "Start once with the version of anvil that wrote it, and stop with Ctrl-C."
                )
            self._secured = block.number
        latest = await node.request("eth_getBlockByNumber", "latest", False)
        now = max(int(latest["timestamp"], 16), _read_clock(folder))
        await node.batch(("evm_setTime", now), ("evm_setAutomine", True))


def _read_clock(folder: Path) -> int:
    clock = folder / "clock"
    return int(clock.read_bytes()) if clock.exists() else 0
