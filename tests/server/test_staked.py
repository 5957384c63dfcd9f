"""Deposits, and the queues of Staked games."""

import asyncio

import pytest

from nightwolf_client import ONE_TOKEN, KeyWallet, Mode, Outcome, Phase, Player
from nightwolf_client.chain.messages import Terms
from nightwolf_client.keyring import SeatKeys
from nightwolf_client.scenario.seating import queue_up, sign_up_table
from nightwolf_client.server.local_chain import ORACLE_BOND
from tests.playing import eventually, number, refused, seat_table

pytestmark = pytest.mark.anyio


@pytest.fixture
async def aud(server, stack):
    """She has ten tokens in her deposit, and no ETH."""
    player = await stack.enter_async_context(Player(server.url, KeyWallet()))
    await player.sign_up("Aud")
    await player.faucet("10")
    await player.deposit("10")
    return player


async def wait_in_queue(server, player, stake):
    queueing = asyncio.create_task(player.queue(stake=stake))
    await eventually(lambda: queueing.done() or stake in server.host._matchmaker.stakes)
    assert not queueing.done(), queueing.exception()
    return queueing


async def test_tokens_go_in_and_come_out_after_a_days_notice_with_no_eth(server, aud):
    with refused("NothingToWithdraw"):
        await aud.withdraw()
    with refused("MoreThanDeposit"):
        await aud.give_notice("10.1")
    account = await aud.give_notice(" 2.50 ")
    assert (account.deposit, account.free) == (10 * ONE_TOKEN, 75 * ONE_TOKEN // 10)
    await server.skip_to(account.due_at - 60)
    with refused("NoticeNotDue"):
        await aud.withdraw()
    await server.skip_to(account.due_at)
    assert await aud.withdraw() == await aud.balance() == 25 * ONE_TOKEN // 10
    for amount, name in [("3", "ERC20InsufficientBalance"), ("0", "NoAmount")]:
        with refused(name):
            await aud.deposit(amount)
    assert await server.chain.node.request("eth_getBalance", aud.wallet.address, "latest") == "0x0"


async def test_a_stake_must_be_free_of_notice_and_of_other_tickets(server, aud):
    for stake, name in [
        ("0.5", "StakeTooSmall"),
        ("0", "StakeTooSmall"),
        ("11", "DepositTooSmall"),
    ]:
        with refused(name):
            await aud.queue(stake=stake)
    first = await wait_in_queue(server, aud, 6 * ONE_TOKEN)
    with refused("DepositTooSmall"):
        await aud.queue(stake="5")
    await aud.give_notice("1")
    with refused("DepositTooSmall"):
        await aud.queue(stake="4")
    first.cancel()
    await eventually(lambda: not server.host._matchmaker.stakes)
    (await wait_in_queue(server, aud, 9 * ONE_TOKEN)).cancel()


async def test_tickets_sent_at_once_cannot_share_a_deposit(server, aud):
    tickets = [asyncio.create_task(aud.queue(stake=str(stake))) for stake in (6, 7, 8, 9)]
    await eventually(lambda: sum(ticket.done() for ticket in tickets) == 3)
    assert {each.exception().name for each in tickets if each.done()} == {"DepositTooSmall"}
    assert len(server.host._matchmaker.stakes) == 1
    for ticket in tickets:
        ticket.cancel()


async def test_a_ticket_that_could_outlast_a_notice_or_the_oracles_bond_is_refused(server, aud):
    expiry = server.host.games.now + 4 * 3600
    keys = await SeatKeys.create(server.deployment, aud.wallet, Terms(stake=ONE_TOKEN), expiry)
    with refused("TicketTooLong"):
        await aud._sit(keys)
    await aud.faucet(ORACLE_BOND)
    await aud.deposit(ORACLE_BOND)
    with refused("BondTooSmall"):
        await aud.queue(stake=ORACLE_BOND // 12)


@pytest.mark.rule("S4")
async def test_each_stake_has_its_own_queue(server, stack):
    low, high = [await sign_up_table(stack, server.url) for _ in range(2)]
    tables = await asyncio.gather(
        queue_up(low, ONE_TOKEN, reentry=False), queue_up(high, 2 * ONE_TOKEN, reentry=False)
    )
    terms = [{(seat.view.mode, seat.view.stake) for seat in table} for table in tables]
    assert terms == [{(Mode.STAKED, ONE_TOKEN)}, {(Mode.STAKED, 2 * ONE_TOKEN)}]
    assert all(len({seat.view.game for seat in table}) == 1 for table in tables)


@pytest.mark.rule("E3", "E5")
async def test_a_loser_who_gives_notice_still_pays_and_the_survivors_take_all(server, stack):
    cast = await seat_table(server, stack, stake=5 * ONE_TOKEN)
    loser = cast.player_of[cast.w1]
    await loser.faucet("1")
    with refused("DepositWouldHint"):
        await loser.deposit("1")
    await loser.deposit("1", accept_hint=True)
    with refused("DepositTooSmall"):  # The running game has the other five.
        await loser.queue(stake="2")
    notice = await loser.give_notice()

    await cast.i1.say("Hail")
    await cast.take(cast.w1)
    await cast.purge(cast.w2)
    await cast.take(cast.w3)
    await cast.purge(cast.w4)
    result = await cast.finish()
    assert (result.outcome, result.awards) == (Outcome.INNOCENTS, {number(cast.i1): 65 * ONE_TOKEN})
    assert await cast.player_of[cast.i1].balance() == 65 * ONE_TOKEN
    await server.skip_to(notice.due_at)
    assert await loser.withdraw() == ONE_TOKEN
    assert await server.chain.node.call(server.deployment.on_treasury("bond")) == ORACLE_BOND


@pytest.mark.rule("E2")
async def test_a_void_game_takes_no_stake(server, stack):
    cast = await seat_table(server, stack, stake=5 * ONE_TOKEN)
    assert (await cast.finish(Phase.SETTLED)).outcome is Outcome.VOID
    accounts = [await player.account() for player in cast.player_of.values()]
    assert {account.deposit for account in accounts} == {5 * ONE_TOKEN}
