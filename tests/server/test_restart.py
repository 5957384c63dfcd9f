"""A local Nightwolf that is stopped, or killed, and started again."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from nightwolf_client import Channel, KeyWallet, Kind, NightwolfError, Outcome, Phase, Player
from nightwolf_client.processes import first_of, listen
from nightwolf_client.scenario.seating import sign_up_table
from nightwolf_client.server.local import local_server
from nightwolf_client.server.oracle import Oracle
from tests.playing import Table, eventually, number, seat_table

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("ending", ["stopped", "killed"])
async def test_a_game_goes_on_with_every_acknowledged_move_and_pays(tmp_path, ending):
    wallets = [KeyWallet() for _ in range(13)]

    @asynccontextmanager
    async def session():
        async with local_server(tmp_path) as server, AsyncExitStack() as stack:
            players = [Player(server.url, w, folder=tmp_path / w.address) for w in wallets]
            for player in players:
                await stack.enter_async_context(player)
                if not player.games:
                    await player.sign_up(player.wallet.address[2:20])
            if players[0].games:
                cast = Table([await player.rejoin(1) for player in players], server.skip_to)
            else:
                cast = await seat_table(server, stack, players)
            yield cast, players
            if ending == "killed":
                server.chain.process.kill()
                await server.chain.process.wait()
                with (tmp_path / "chain" / "journal.jsonl").open("a") as journal:
                    journal.write('\n{"number":')

    async with session() as (cast, _):
        await cast.i1.say("Remember me")
        await cast.advance(1, Phase.COUNCIL)
        await cast.w1.say("And me", channel=Channel.NIGHTWOLF)
        await cast.s1.scan(number(cast.w1))
        await cast.skip_phase()
        await cast.w1.hunt(number(cast.w2))
        await cast.i2.ready()
    async with session() as (cast, _):
        assert cast.view.moment == (1, Phase.HUNT)
        assert [message.text for message in cast.w3.view.messages] == ["Remember me", "And me"]
        assert (cast.s1.view.scans[0].is_nightwolf, cast.i2.view.ready) == (True, {number(cast.i2)})
        await cast.skip_phase()
        await cast.i1.nominate(number(cast.w1))
        await cast.skip_phase()
        await cast.i1.vote(None)
    async with session() as (cast, _):
        assert cast.i1.view.moves == {Kind.NOMINATE: number(cast.w1), Kind.VOTE: None}
        await cast.i1.vote(number(cast.w1))
        await cast.take(cast.w3)
        await cast.take(cast.w4)
        assert cast.view.result.outcome is Outcome.INNOCENTS
    async with session() as (cast, _):
        await cast.skip_phase()
    async with session() as (cast, players):
        assert cast.view.phase is Phase.FINALIZED
        balances = [await player.balance() for player in players]
        assert sorted(balances) == [0] * 11 + [5_687_500_000_000_000_000] * 2


@pytest.mark.parametrize("phase", [Phase.UNOPENED, Phase.DEAL])
async def test_a_game_that_was_stopped_before_its_deal_is_dealt(
    tmp_path, monkeypatch, caplog, phase
):
    next_step = Oracle.next_step

    def break_down(oracle):
        if oracle._record.phase is phase:
            raise ValueError("a secret")
        return next_step(oracle)

    with monkeypatch.context() as patch:
        patch.setattr(Oracle, "next_step", break_down)
        async with local_server(tmp_path) as server, AsyncExitStack() as stack:
            queueing = [p.queue() for p in await sign_up_table(stack, server.url)]
            await server.supervise(first_of(*queueing, eventually(lambda: caplog.messages)))
    assert caplog.messages[0] == "Game 1 is held up, and will be tried again: ValueError"
    async with local_server(tmp_path) as server:
        record = server.host.games.relays[1].record
        await eventually(lambda: record.phase is Phase.DISCUSSION)


async def test_chain_time_stands_still_while_nothing_runs(tmp_path):
    async with local_server(tmp_path) as server:
        await server.chain.node.request("evm_mine")
        last_block = await server.chain.node.now()
    await asyncio.sleep(3)
    async with local_server(tmp_path) as server:
        assert await server.chain.node.now() < last_block + 3


async def test_a_seat_reconnects_by_itself_when_the_server_returns(tmp_path):
    async with AsyncExitStack() as stack:
        with listen() as listener:
            port = listener.getsockname()[1]
            async with local_server(tmp_path, listener=listener) as server:
                cast = await seat_table(server, stack)
                await cast.i1.say("before")
        with listen(port) as listener:
            async with local_server(tmp_path, listener=listener):
                await cast.i1.say("after")
                view = await cast.i2.until(lambda view: len(view.messages) == 2)
    assert [message.text for message in view.messages] == ["before", "after"]


async def test_a_folder_with_other_contracts_is_refused_and_left_alone(tmp_path):
    (tmp_path / "deployment-0123.json").write_text("{}")
    with pytest.raises(NightwolfError, match="other contracts"):
        async with local_server(tmp_path):
            pass
    assert (tmp_path / "deployment-0123.json").read_text() == "{}"
