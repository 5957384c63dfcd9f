"""Re-entry, as clients see it."""

import asyncio

import pytest

from nightwolf_client import ONE_TOKEN, Channel, Kind, Phase, Role
from nightwolf_client.server.link import RateLimit
from tests.playing import eventually, number, refused, seat_friendly, seat_table, wallet_balances

pytestmark = pytest.mark.anyio


@pytest.mark.rule("R1", "R2")
@pytest.mark.parametrize(("stake", "award"), [(None, 13_375), (2 * ONE_TOKEN, 28_000)])
async def test_players_return_when_the_next_turn_ends_and_their_bonds_are_won(
    server, stack, stake, award
):
    cast = await seat_table(server, stack, stake=stake, reentry=True)
    taken, purged = cast.i1, cast.i2
    assert not taken.view.may_reenter
    await cast.s1.say("I shall outlive you all")
    await cast.take(taken)
    await taken.reenter()
    assert (taken.view.decision, taken.view.may_reenter) == (Kind.REENTER, False)
    await cast.purge(purged)
    await purged.reenter()
    assert not taken.view.is_alive
    await cast.skip_phase()
    assert (taken.view.phase, taken.view.is_alive, purged.view.is_alive) == (
        Phase.COUNCIL,
        True,
        False,
    )
    assert cast.s1.view.seconds_left > 150
    await cast.advance(3, Phase.DISCUSSION)
    assert cast.s1.view.returned == {number(taken), number(purged)} < cast.s1.view.living

    for seat in (taken, purged, cast.w1, cast.w2, cast.w3, cast.w4):
        await cast.purge(seat)
        with refused("NoWayBack" if seat in (taken, purged) else "OutOfTurn"):
            await (seat.reenter() if seat in (taken, purged) else seat.vote(None))
    await cast.finish()
    assert await cast.player_of[cast.s1].balance() == award * ONE_TOKEN // 1000
    left = {label: (await cast.player_of[s].account()).deposit for label, s in cast.seats.items()}
    assert left == dict.fromkeys(cast.seats, ONE_TOKEN) | {"i1": 0, "i2": 0}
    assert {seat.view.warnings for seat in cast.seats.values()} == {()}


@pytest.mark.rule("R1")
async def test_re_entry_needs_consent_on_the_ticket(cast):
    await cast.take(cast.i1)
    assert not cast.i1.view.may_reenter
    with refused("NoWayBack"):
        await cast.i1.reenter()


@pytest.mark.rule("R1")
async def test_re_entry_needs_a_free_token_and_comes_in_time(server, stack):
    cast = await seat_table(server, stack, stake=ONE_TOKEN, reentry=True)
    await cast.take(cast.i1)
    await cast.player_of[cast.i1].give_notice(1)
    with refused("DepositTooSmall"):
        await cast.i1.reenter()
    await cast.player_of[cast.i1].give_notice(0)
    await cast.advance(2, Phase.COUNCIL)
    with refused("NoWayBack"):
        await cast.i1.reenter()


@pytest.mark.rule("R1")
async def test_a_friendlys_bond_is_posted_first_and_not_taken_if_the_game_ends(server, stack):
    cast = await seat_friendly(server, stack)
    await cast.take(cast.i1)
    with refused("NoBond"):
        await cast.i1.move(Kind.REENTER, None)
    player = cast.player_of[cast.i1]
    await cast.i1.reenter()
    assert await wallet_balances([player]) == [0]
    await cast.s1.say("I saw it")
    await cast.purge(cast.w1)
    assert (await cast.finish()).awards == {number(cast.s1): 6_125 * ONE_TOKEN // 1000}
    await eventually(lambda: not server.host.lobbies._unfinished)
    assert await wallet_balances([player]) == [ONE_TOKEN]


@pytest.mark.rule("T4")
@pytest.mark.parametrize("decide", ["reenter", "decline"])
async def test_an_early_end_waits_for_those_who_may_still_return(server, stack, decide):
    cast = await seat_friendly(server, stack)
    await cast.take(cast.i1)
    for seat in cast.seats.values():
        if seat.view.is_alive:
            await seat.ready()
    await asyncio.sleep(0.4)
    assert cast.view.phase is Phase.DISCUSSION
    await getattr(cast.i1, decide)()
    view = await cast.i1.until(lambda view: view.phase is Phase.DUSK)
    assert view.seconds_left > 10
    with refused("AlreadyMoved"):
        await cast.i1.move(Kind.DECLINE if decide == "reenter" else Kind.REENTER, None)


@pytest.mark.rule("R3", "R4", "T3", "P7")
async def test_the_pack_and_its_channel_follow_the_new_faction(server, stack):
    """Players fall and return until a nightwolf and an innocent have each changed sides."""
    cast = await seat_friendly(server, stack, seats=32, nightwolves=15, seeresses=3)
    wolves = {number(seat) for seat in cast.seats.values() if seat.view.role is Role.NIGHTWOLF}
    await cast.take(dead_wolf := cast.w15)
    remembered, changed = dead_wolf.view.pack, set()
    for label in (f"{side}{n}" for n in range(1, 15) for side in "wi"):
        seat, was_wolf = cast.seats[label], label[0] == "w"
        await cast.purge(seat)
        purge = cast.view.today.purge
        assert purge.nightwolves + purge.innocents == len(cast.view.living - cast.view.returned)
        await seat.reenter()
        await cast.advance(cast.view.day + 1, Phase.DISCUSSION)
        is_wolf = seat.view.role is Role.NIGHTWOLF
        wolves = wolves | {number(seat)} if is_wolf else wolves - {number(seat)}
        living = cast.view.living
        for each in filter(lambda each: each.view.is_alive, cast.seats.values()):
            assert each.view.pack & living == (wolves & living if number(each) in wolves else set())
        if is_wolf and not was_wolf:
            assert (
                number(dead_wolf) not in seat.view.pack
            )  # That one's faction was never announced.
        changed |= {was_wolf} if is_wolf != was_wolf else set()
        if len(changed) == 2:
            break
    assert dead_wolf.view.pack == remembered

    await cast.advance(cast.view.day, Phase.COUNCIL)
    speaker = next(each for each in cast.seats.values() if each.view.channel)
    await speaker.say("Welcome", channel=Channel.NIGHTWOLF)
    await cast.heard()
    assert {number(each) for each in cast.seats.values() if each.view.messages} == wolves & living
    assert await cast.s1.scan(number(seat)) == is_wolf
    again = await cast.player_of[seat].rejoin(1)
    assert (again.view.role, again.view.pack) == (seat.view.role, seat.view.pack)
    result = await cast.finish(Phase.SETTLED)
    assert result.returns[number(seat)] is seat.view.role
    assert {each.view.warnings for each in cast.seats.values()} == {()}


@pytest.mark.rule("R1")
async def test_other_peoples_requests_cannot_make_a_bond_late(server, stack):
    cast = await seat_friendly(server, stack)
    await cast.take(cast.i1)
    rival, server.host._courier._limit = cast.player_of[cast.w1], RateLimit(1, seconds=600)
    with refused("NothingToWithdraw"):
        await rival.withdraw()
    await rival.deposit(1)
    with refused("TooFast"):
        await rival.deposit(1)
    await cast.i1.reenter()
    assert cast.i1.view.decision is Kind.REENTER
