"""Skipping to the end of a game against the house bots."""

import asyncio
from types import SimpleNamespace

import pytest

from nightwolf_client import Kind, Outcome, Phase
from nightwolf_client.bots.house import House
from nightwolf_client.processes import first_of
from nightwolf_client.protocol import Skip
from nightwolf_client.scenario.seating import sign_up_table
from tests.playing import Table, number, refused, seat_friendly, seat_table

pytestmark = pytest.mark.anyio


def count_as_bots(server, table, *, but):
    """The seats have connected already, so the server is made to look at them again."""
    people = {table.player_of[seat].wallet.address for seat in but}
    server.host.bots = SimpleNamespace(has_wallet=lambda wallet: wallet not in people)
    relay = server.host.games.relays[table.view.game]
    relay.hurry.people = server.host._people_among_bots(relay)


async def assert_may_not_skip(seat):
    assert not seat.view.may_skip
    with refused("NoSkipping"):
        await seat.skip_to_end()
    with refused("NoSkipping"):
        await seat._connection.request(Skip())


async def test_the_bots_play_the_rest_at_once_and_chain_time_is_left_alone(
    server, stack, tmp_path, caplog
):
    [player] = await sign_up_table(stack, server.url, 1)
    await player.faucet("1")
    await player.deposit("1")
    # At this pace no bot would do anything before the test's time ran out.
    server.host.bots = house = House(server.url, tmp_path, pace=10_000)

    async def fall_and_skip():
        seat = await player.queue(reentry=True)
        alone = Table([seat], server.skip_to)
        alone.seats = {"i1": seat}
        await assert_may_not_skip(seat)
        await alone.purge(seat)
        assert (seat.view.may_skip, seat.view.may_reenter) == (True, True)
        with refused("NoSkipping"):  # Not while it may still come back.
            await seat._connection.request(Skip())

        clock = asyncio.get_running_loop().time
        offset = await player.now() - clock()
        await seat.skip_to_end()
        assert await player.now() - clock() == pytest.approx(offset, abs=seat.view.rules.dusk / 2)
        return seat.view

    view = await first_of(house.run(), fall_and_skip())
    assert view.result.outcome is not Outcome.VOID
    assert (view.decision, view.is_hurried, view.may_skip) == (Kind.DECLINE, True, False)
    assert [record.message for record in caplog.records if record.levelname != "INFO"] == []


@pytest.mark.rule("S2")
async def test_an_anonymous_game_with_another_person_is_never_hurried(server, cast):
    count_as_bots(server, cast, but=[cast.i1, cast.i2])
    await cast.take(cast.i1)
    await cast.purge(cast.i2)
    await cast.advance(4, Phase.DISCUSSION)
    await assert_may_not_skip(cast.i1)
    await assert_may_not_skip(cast.i2)


async def test_a_friendly_is_hurried_only_when_no_other_person_can_play(server, stack):
    table = await seat_friendly(server, stack)
    count_as_bots(server, table, but=[table.i1, table.i2])
    await table.take(table.i1)
    await assert_may_not_skip(table.i1)
    await table.purge(table.i2)
    await table.i2.decline()
    await assert_may_not_skip(table.i1)  # It is not told what the other has decided.
    await table.advance(3, Phase.DISCUSSION)
    assert table.i1.view.may_skip
    again = await table.player_of[table.i1].rejoin(table.view.game)
    await again._connection.request(Skip())
    view = await table.i2.until(lambda view: view.is_hurried)
    assert not view.may_skip


async def test_a_seat_that_has_paid_to_return_may_not_skip(server, stack):
    cast = await seat_table(server, stack, reentry=True)
    count_as_bots(server, cast, but=[cast.i1])
    await cast.take(cast.i1)
    assert cast.i1.view.may_skip
    await cast.i1.reenter()
    await assert_may_not_skip(cast.i1)
    await cast.advance(2, Phase.COUNCIL)
    assert number(cast.i1) in cast.view.living
    await assert_may_not_skip(cast.i1)


async def test_a_friendly_without_early_end_cannot_be_hurried(server, stack):
    table = await seat_friendly(server, stack, early_end=False)
    count_as_bots(server, table, but=[table.i1])
    await table.take(table.i1)
    await assert_may_not_skip(table.i1)


async def test_there_is_no_skipping_without_bots(cast):
    await cast.take(cast.i1)
    await assert_may_not_skip(cast.i1)
