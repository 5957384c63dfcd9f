"""A tournament whose server stops: for a moment, or for good."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from nightwolf_client import KeyWallet, Payer, Player, Unreachable, recover
from nightwolf_client.althing.standings import Stage
from nightwolf_client.bots.house import House
from nightwolf_client.chain.sender import Sender
from nightwolf_client.processes import first_of, listen
from nightwolf_client.scenario.seating import sign_up_table
from nightwolf_client.server.local import serve_on
from nightwolf_client.server.local_chain import local_chain
from tests.contending import FEE, PLAN, Contest, hold_contest, stop_listening
from tests.playing import eventually, refused
from tests.running import free_port

pytestmark = pytest.mark.anyio


@pytest.fixture
async def chain():
    async with local_chain() as chain:
        yield chain


@pytest.fixture
async def stack(chain):  # noqa: ARG001 - What is on the stack outlasts each server.
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def serving(chain):
    port = free_port()

    @asynccontextmanager
    async def serving():
        with listen(port) as listener:
            async with serve_on(chain, listener) as server:
                yield server

    return serving


@pytest.mark.rule("C1")
@pytest.mark.parametrize("sent", [0, 1, 2], ids=["drawn", "called", "one table open"])
async def test_a_round_that_was_cut_short_opens_as_it_was_drawn(
    serving, stack, monkeypatch, caplog, sent
):
    send, steps = Sender.send, []

    async def break_down(sender, call):
        if call.function in ("callRound", "openTable"):
            steps.append(call)
            if len(steps) > sent:
                raise Unreachable("No node.")
        await send(sender, call)

    with monkeypatch.context() as patch:
        patch.setattr(Sender, "send", break_down)
        async with serving() as server:
            contest = await hold_contest(server, stack, 15)
            waits = await contest.turn_up(contest.players)
            await contest.skip_to_round(late=0)
            await eventually(lambda: caplog.messages)
            books = await contest.books()
            assert (books.unseated, books.tables) == [(0, 0), (15, 0), (7, 1)][sent]
    async with serving() as contest.server:
        tables = contest.tables(contest.players, await asyncio.gather(*waits))
        assert [(each.view.game, len(each.seats)) for each in tables] == [(1, 8), (2, 7)]


@pytest.mark.rule("C1", "C2")
async def test_a_round_that_fell_due_with_no_server_waits_and_the_index_is_rebuilt(
    chain, serving, stack
):
    async with serving() as server:
        contest = await hold_contest(server, stack)
        waits = await contest.turn_up(contest.players[:6])
    await chain.anvil.skip_to((await contest.books()).due_at + 3_600)
    async with serving() as contest.server:
        await eventually(lambda: contest.present == 6)
        waits += await contest.turn_up(contest.players[6:7])
        await contest.server.skip_to(await contest.players[0].now() + 120)
        await asyncio.gather(*waits)
        await contest.run_out()
        before = await contest.view(lambda view: view.round == 2)
    assert sum(each.points for each in before.standings) == 7

    for path in chain.home.glob("index.sqlite*"):
        path.unlink()
    async with serving() as contest.server:
        await contest.server.althing.index.sync()
        assert await contest.view() == before


async def test_bots_enter_for_the_organiser_alone_and_turn_up_after_a_restart(
    serving, stack, tmp_path
):
    async with serving() as server:
        organiser, other = await sign_up_table(stack, server.url, 2)
        tournament = await organiser.tournaments.create("Bots' Cup", **PLAN)
        server.host.bots = house = House(server.url, tmp_path)

        async def fill():
            with refused("NotTheOrganiser"):
                await other.tournaments.fill(tournament, 14)
            await organiser.tournaments.fill(tournament, 14)
            await contest.view(lambda view: view.entrants == 14)
            assert (await organiser.tournaments.fill(tournament, 14)).entrants == 14

        contest = Contest(server, [organiser], tournament)
        await first_of(house.run(), fill())
    async with serving() as contest.server:
        await first_of(House(server.url, tmp_path).run(), eventually(lambda: contest.present == 14))


@pytest.mark.rule("C3")
@pytest.mark.parametrize("stopped", ["before the start", "between rounds", "at the tables"])
async def test_with_the_server_gone_every_fee_comes_back(chain, serving, stack, stopped):
    async with serving() as server:
        contest = await hold_contest(server, stack)
        async with Player(server.url, payer := KeyWallet()) as funder:
            await funder.faucet(1, with_gas=True)
        if stopped == "at the tables":
            await contest.seat(contest.players[:7])
    if stopped == "between rounds":
        await contest.skip_to_round()

    # The last has no seat, and so knows of the table from the logs alone.
    async with Payer(chain.anvil.node.url, payer) as paying:
        for player in contest.players[-1], contest.players[0]:
            reports = [await recover(paying, player.wallet, chain.deployment.nightwolf)]
            while (waiting := reports[-1].waiting) and len(reports) < 4:
                await chain.anvil.skip_to(max(waiting.values()) + 1)
                reports.append(await recover(paying, player.wallet, chain.deployment.nightwolf))
            assert (reports[-1].balance, reports[-1].waiting) == (FEE, {})
            assert "take back the entry fee of tournament 1" in reports[-1].done
    stage = Stage.OPEN if stopped == "before the start" else Stage.CANCELLED
    assert (await contest.books()).stage is stage


@pytest.mark.rule("C3")
async def test_one_who_never_heard_of_their_table_has_a_share_of_its_forfeit(
    chain, serving, stack, tmp_path
):
    async with serving() as server:
        wallet = KeyWallet()
        deaf = await stack.enter_async_context(Player(server.url, wallet, folder=tmp_path))
        await deaf.sign_up("Unaware")
        await deaf.faucet(0, with_gas=True)
        others = await sign_up_table(stack, server.url, 12)
        contest = await hold_contest(server, stack, players=[*others, deaf])
        [gone] = await contest.turn_up([deaf])
        stop_listening(deaf)
        await contest.seat(others[:6])
        gone.cancel()
    async with Payer(chain.anvil.node.url, wallet) as paying:
        for _ in range(3):
            report = await recover(paying, wallet, chain.deployment.nightwolf, folder=tmp_path)
            await chain.anvil.skip_to(max(report.waiting.values(), default=0) + 1)
    assert (report.balance, report.waiting) == (2 * FEE, {})
