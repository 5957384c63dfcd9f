"""The index against a real chain: bounded ranges, reorgs, restarts and rebuilding."""

import asyncio
import itertools
from contextlib import AsyncExitStack, closing

import pytest
import sqlalchemy as sql

from nightwolf_client import KeyWallet, Player, Unreachable
from nightwolf_client.chain.node import Node
from nightwolf_client.scenario.seating import sign_up_table
from nightwolf_client.server.althing import index as indexing
from nightwolf_client.server.althing import logs
from nightwolf_client.server.althing.assembly import _BOOTHS
from nightwolf_client.server.althing.index import Index, Reader, schema
from nightwolf_client.server.althing.names import NameReader, profiles
from nightwolf_client.server.local import local_server, serve_on
from nightwolf_client.server.local_chain import local_chain
from tests.playing import eventually, seat_table
from tests.winning import innocents_win

pytestmark = pytest.mark.anyio
READERS = [NameReader(), *(reader for booth in _BOOTHS for reader in booth.readers)]


class Strict(Node):
    """Refuses wide ranges as public nodes do, and lets a test act in the middle of a read."""

    widest, meanwhile = None, None

    def __init__(self, url):
        super().__init__(url)
        self.served = []

    async def post(self, body):
        if body[0]["method"] != "eth_getLogs":
            return await super().post(body)
        first, last = (int(body[0]["params"][0][end], 16) for end in ("fromBlock", "toBlock"))
        if self.widest is not None and last - first >= self.widest:
            return [{"id": 0, "error": {"code": -32005, "message": "block range is too wide"}}]
        self.served.append(range(first, last + 1))
        found = await super().post(body)
        if self.meanwhile:
            act, self.meanwhile = self.meanwhile, None
            await act()
        return found


@pytest.fixture
async def chain():
    async with local_chain() as chain:
        yield chain


@pytest.fixture
async def node(chain):
    yield (node := Strict(chain.anvil.node.url))
    await node.aclose()


@pytest.fixture
def open_index(chain, node, tmp_path):
    opened = []

    def open_index(name=None, readers=READERS):
        path = tmp_path / f"{name or len(opened)}.sqlite"
        opened.append(Index(path, node, chain.deployment, readers))
        return opened[-1]

    yield open_index
    for index in opened:
        index.close()


def contents(index):
    tables = (table for table in schema.sorted_tables if table.name != "checkpoints")
    return {table.name: sorted(index.rows(table.select()), key=repr) for table in tables}


async def synced(index):
    await index.sync()
    return contents(index)


def names(index):
    return [name for (name,) in index.rows(sql.select(profiles.c.name).order_by(profiles.c.block))]


async def sign_up(chain, *called):
    async with serve_on(chain) as server:
        for name in called:
            async with Player(server.url, KeyWallet()) as player:
                await player.sign_up(name)


async def test_ranges_are_bounded_and_narrow_for_a_node_that_refuses_them(
    chain, node, open_index, monkeypatch
):
    monkeypatch.setattr(logs, "WIDEST_RANGE", 40)
    for name in ("Aud", "Egil", "Unn"):
        await sign_up(chain, name)
        await node.request("anvil_mine", hex(45))

    for node.widest, widest in ((None, 40), (7, 7), (1, 1)):
        node.served.clear()
        await (index := open_index()).sync()

        assert names(index) == ["Aud", "Egil", "Unn"]
        assert widest / 2 <= max(map(len, node.served)) <= widest
        asked = list(itertools.chain(*node.served))
        assert asked == list(range(asked[0], index.block + 1))  # Each block, once.


async def test_a_node_that_refuses_everything_is_reported_and_loses_nothing(
    chain, node, open_index
):
    await sign_up(chain, "Aud")
    index, node.widest = open_index(), 0
    with pytest.raises(Unreachable, match="too wide"):
        await index.sync()
    assert not index.is_current

    node.widest = None
    await index.sync()
    assert (names(index), index.is_current) == (["Aud"], True)


async def test_a_reorg_of_any_depth_undoes_games_ratings_and_profiles(
    chain, node, open_index, monkeypatch
):
    monkeypatch.setattr(indexing, "_REWOUND_AT_ONCE", 3)
    shallow, deep = open_index(), open_index()
    async with serve_on(chain) as server, AsyncExitStack() as stack:
        players = await sign_up_table(stack, server.url)
        await innocents_win(await seat_table(server, stack, players))
        before, fork = await synced(shallow), await node.request("evm_snapshot")
        await innocents_win(await seat_table(server, stack, players))
        await players[0].set_award_address()
        await sign_up_table(stack, server.url, 1)
    # One index has a checkpoint at the fork, and the other has none behind it.
    assert await synced(shallow) == await synced(deep) == await synced(open_index())
    assert [len(each["plays"]) for each in (before, contents(deep))] == [13, 26]
    assert contents(deep)["ledger"] != before["ledger"]

    await node.request("evm_revert", fork)
    node.served.clear()
    assert await synced(shallow) == before
    assert node.served == []
    await node.request("anvil_mine", hex(deep.block - shallow.block + 5))  # The longer fork wins.
    assert await synced(deep) == before


async def test_a_fork_of_the_same_length_is_noticed_also_after_a_restart(chain, node, open_index):
    await sign_up(chain, "Aud")
    index = open_index("kept")
    await index.sync()
    fork = await node.request("evm_snapshot")
    await sign_up(chain, "Egil")
    await index.sync()
    index.close()

    await node.request("evm_revert", fork)
    await sign_up(chain, "Unn")
    assert names(restarted := open_index("kept")) == ["Aud", "Egil"]
    assert await synced(restarted) == await synced(open_index())
    assert (names(restarted), restarted.block) == (["Aud", "Unn"], index.block)


async def test_logs_of_a_fork_that_is_lost_while_they_are_read_are_not_kept(
    chain, node, open_index
):
    fork = await node.request("evm_snapshot")
    await sign_up(chain, "Egil")

    async def reorganise():
        await node.request("evm_revert", fork)
        await sign_up(chain, "Unn")

    node.meanwhile = reorganise
    await (index := open_index()).sync()
    assert names(index) == ["Unn"]


async def test_a_rewind_that_is_cut_short_is_finished_after_a_restart(
    chain, node, open_index, monkeypatch
):
    class Failing(Reader):
        events = {}  # noqa: RUF012

        def rewind(self, _, block):
            if steps:
                raise OSError
            steps.append(block)

    monkeypatch.setattr(indexing, "_REWOUND_AT_ONCE", 1)
    steps, fork = [], await node.request("evm_snapshot")
    await sign_up(chain, "Aud", "Egil", "Unn")
    await (index := open_index("kept", [*READERS, Failing()])).sync()
    await node.request("evm_revert", fork)
    with pytest.raises(OSError):  # noqa: PT011
        await index.sync()
    assert names(index) == ["Aud", "Egil"]

    await sign_up(chain, "Aud")
    assert await synced(restarted := open_index("kept")) == await synced(open_index())
    assert names(restarted) == ["Aud"]


async def test_a_restart_reads_only_what_is_new_unless_the_readers_have_changed(
    chain, node, open_index
):
    await sign_up(chain, "Aud")
    with closing(open_index("kept", [NameReader()])) as index:
        await index.sync()
    await sign_up(chain, "Egil")

    node.served.clear()
    with closing(open_index("kept", [NameReader()])) as restarted:
        await restarted.sync()
        assert (names(restarted), node.served[0].start) == (["Aud", "Egil"], index.block + 1)

    upgraded = open_index("kept")
    assert names(upgraded) == []
    assert await synced(upgraded) == await synced(open_index())
    assert len(contents(upgraded)["award_addresses"]) == 2


async def test_a_long_write_lets_other_tasks_run_and_shows_them_nothing_half_done(
    chain, open_index, monkeypatch
):
    await sign_up(chain, "Aud", "Egil", "Unn")
    monkeypatch.setattr(indexing, "_TURN", 0)
    read, seen = [], set()

    class Counting(NameReader):
        def read(self, db, entry):
            super().read(db, entry)
            read.append(entry)

    syncing = asyncio.create_task((index := open_index(readers=[Counting()])).sync())
    while not syncing.done():
        seen.add((len(read), len(names(index))))
        await asyncio.sleep(0)

    assert {(1, 0), (2, 0)} <= seen
    assert {shown for _, shown in seen} <= {0, 3}


async def test_the_write_ahead_log_does_not_grow_without_end(node, open_index, monkeypatch):
    monkeypatch.setattr(indexing, "_LONGEST_WAL", 20_000)
    index = open_index()
    for _ in range(30):
        await node.request("evm_mine")
        await index.sync()
    assert index._wal.stat().st_size < 40_000


async def test_a_server_whose_index_is_deleted_builds_the_same_one(tmp_path):
    async with local_server(tmp_path) as server, AsyncExitStack() as stack:
        await innocents_win(await seat_table(server, stack))
        before = await synced(server.althing.index)
    (tmp_path / "index.sqlite").unlink()

    async with local_server(tmp_path) as server:
        await eventually(lambda: server.althing.index.is_current)
        assert contents(server.althing.index) == before
    assert len(before["plays"]) == 13
