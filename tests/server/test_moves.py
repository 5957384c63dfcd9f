"""Moves through the relay: what is accepted, who hears of it, and what is refused."""

import asyncio

import pytest
from pydantic import ValidationError

from nightwolf_client import Kind, Outcome, Phase, Role, Scan
from nightwolf_client.protocol import Move, Play
from tests.playing import number, refused, signed

pytestmark = pytest.mark.anyio


def knowledge(cast):
    return [(v.days, v.moves, v.scans, v.ready) for v in (s.view for s in cast.seats.values())]


async def send(seat, move):
    await seat._connection.request(Play(move=move))


@pytest.mark.rule("S1")
async def test_nightwolves_know_the_pack_and_innocents_only_themselves(cast):
    pack = {number(cast.seats[f"w{n}"]) for n in range(1, 5)}
    assert len(cast.seats) == 13
    for seat in cast.seats.values():
        assert seat.view.pack == (pack if seat.view.role is Role.NIGHTWOLF else set())


@pytest.mark.rule("P1", "P3", "P4")
async def test_nominations_show_at_once_and_ballots_only_at_the_reveal(cast):
    await cast.advance(2, Phase.DISCUSSION)
    await cast.i1.nominate(number(cast.w1))
    await cast.i2.nominate(number(cast.i2))
    await cast.heard()
    assert cast.w2.view.today.nominations == {
        number(cast.i1): number(cast.w1),
        number(cast.i2): number(cast.i2),
    }

    await cast.skip_phase()
    assert cast.i3.view.choices == {Kind.VOTE: {number(cast.w1), number(cast.i2)}}
    await cast.i3.vote(number(cast.i2))
    await cast.i3.vote(number(cast.w1))
    await cast.heard()
    assert cast.i3.view.moves == {Kind.VOTE: number(cast.w1)}
    assert (cast.w2.view.moves, cast.w2.view.today.ballots) == ({}, None)

    await cast.skip_phase()
    assert cast.w2.view.today.ballots == dict.fromkeys(range(13)) | {
        number(cast.i3): number(cast.w1)
    }
    assert not cast.w1.view.is_alive


@pytest.mark.rule("N1", "N2", "N3")
async def test_the_last_hunt_counts_and_only_the_seeress_learns_her_scan(cast):
    await cast.advance(1, Phase.HUNT)
    await cast.w1.hunt(number(cast.i1))
    await cast.w1.hunt(number(cast.i2))
    assert await cast.s1.scan(number(cast.w3)) is True
    await cast.heard()
    assert cast.w2.view.moves == {}
    await cast.skip_phase()
    assert cast.view.days[0].taken == {number(cast.i2)}
    assert [s.view.scans for s in cast.seats.values() if s.view.scans] == [
        (Scan(1, number(cast.w3), True),)
    ]
    assert cast.s1.view.warnings == ()


@pytest.mark.rule("T1", "P1", "P3", "N1", "N3")
async def test_an_illegal_move_gets_a_named_error_and_changes_nothing(cast):
    async def refuses(*attempts):
        await cast.heard()
        before = knowledge(cast)
        for name, seat, kind, target in attempts:
            with refused(name):
                await seat.move(kind, target and number(target))
        await cast.heard()
        assert knowledge(cast) == before

    dead, wolf, seeress, folk = cast.i8, cast.w1, cast.s1, cast.i1
    await refuses(
        *(("OutOfTurn", wolf, kind, folk) for kind in (Kind.NOMINATE, Kind.VOTE, Kind.HUNT))
    )
    await refuses(("OutOfTurn", seeress, Kind.SCAN, wolf), ("OutOfTurn", folk, Kind.JOIN, None))
    await cast.take(dead)
    await folk.nominate(number(wolf))
    await refuses(
        ("SeatIsDead", dead, Kind.NOMINATE, wolf),
        ("SeatIsDead", dead, Kind.READY, None),
        ("TargetIsDead", wolf, Kind.NOMINATE, dead),
        ("TargetIsDead", wolf, Kind.NOMINATE, None),
        ("AlreadyMoved", folk, Kind.NOMINATE, seeress),
    )
    await cast.skip_phase()
    await refuses(
        ("SeatIsDead", dead, Kind.VOTE, wolf),
        ("TargetIsDead", folk, Kind.VOTE, dead),
        ("NotANominee", folk, Kind.VOTE, seeress),
    )
    await cast.advance(2, Phase.COUNCIL)
    await refuses(("OutOfTurn", wolf, Kind.HUNT, folk), ("SelfScan", seeress, Kind.SCAN, seeress))
    await seeress.scan(number(folk))
    await cast.skip_phase()
    await refuses(
        ("WrongRole", folk, Kind.HUNT, wolf),
        ("WrongRole", wolf, Kind.SCAN, folk),
        ("TargetIsDead", wolf, Kind.HUNT, dead),
        ("AlreadyMoved", seeress, Kind.SCAN, wolf),
    )


async def test_a_replayed_or_wrongly_signed_move_gets_a_named_error_and_changes_nothing(cast):
    await cast.advance(2, Phase.HUNT)
    wolf, hunt = cast.w1, {"kind": Kind.HUNT, "target": number(cast.i1)}
    first = signed(wolf, **hunt)
    await send(wolf, first)
    await wolf.hunt(None)
    before = knowledge(cast)

    true = signed(wolf, **hunt, number=9)
    for name, move in [
        ("StaleBallot", first),
        ("WrongGame", signed(wolf, **hunt, number=9, game=2)),
        ("WrongDay", signed(wolf, **hunt, number=9, day=1)),
        ("BadSignature", signed(wolf, **hunt, number=9, day=1).model_copy(update={"day": 2})),
        ("BadSignature", signed(wolf, cast.w2, **hunt, number=9)),
        ("BadSignature", signed(cast.w2, **hunt)),
        ("BadSignature", true.model_copy(update={"signature": bytes(64)})),
        ("TooLate", signed(wolf, kind=Kind.READY, phase=Phase.COUNCIL)),
    ]:
        with refused(name):
            await send(wolf, move)
    await cast.heard()
    assert knowledge(cast) == before


def test_a_number_that_the_contract_would_not_check_is_not_a_move():
    with pytest.raises(ValidationError, match="only ballots and protections are numbered"):
        Move(kind=Kind.NOMINATE, game=1, day=2, seat=0, target=1, number=1)


async def test_a_move_after_the_deadline_is_late_even_before_the_phase_has_closed(cast, server):
    await cast.advance(1, Phase.HUNT)
    relay, move = server.host.games.relays[1], signed(cast.w1, kind=Kind.HUNT, target=0)
    with refused("TooLate"):
        relay.play(move.seat, move, now=relay.record.deadline)
    relay.play(move.seat, move, now=relay.record.deadline - 1)


@pytest.mark.rule("T4")
async def test_a_phase_ends_when_all_are_ready_and_readiness_can_be_taken_back(cast):
    last, fickle, *others = cast.seats.values()
    await asyncio.gather(*(seat.ready() for seat in (fickle, *others)))
    await fickle.ready(False)
    await last.ready()
    assert last.view.ready == set(range(13)) - {number(fickle)}
    assert last.view.phase is Phase.DISCUSSION
    await fickle.ready()
    view = await last.until(lambda view: view.phase is not Phase.DISCUSSION)
    assert (view.phase, view.ready) == (Phase.DUSK, set())


@pytest.mark.rule("T4", "N4")
async def test_readiness_is_hidden_at_night_and_asked_of_every_role(cast):
    await cast.advance(1, Phase.COUNCIL)
    await asyncio.gather(*(seat.ready() for seat in cast.seats.values() if seat is not cast.i1))
    await cast.heard()
    assert (cast.i1.view.phase, cast.i1.view.ready) == (Phase.COUNCIL, set())
    assert cast.w1.view.ready == {number(cast.w1)}
    await cast.i1.ready()
    assert (await cast.i1.until(lambda view: view.phase is Phase.HUNT)).seconds_left > 55


@pytest.mark.rule("E2")
async def test_players_who_all_vanish_do_not_stall_the_game(cast, server):
    await cast.advance(2, Phase.DISCUSSION)
    await cast.i1.nominate(number(cast.w1))
    await cast.skip_phase()
    await cast.i1.vote(number(cast.w1))
    onlooker = cast.player_of[cast.i1]
    for seat in cast.seats.values():
        await seat.close()

    while (record := await onlooker.record(1)).phase is not Phase.FINALIZED:
        await server.skip_to(record.deadline)
    assert record.days[1].purge.seat == number(cast.w1)  # A closed tab loses no vote.
    assert record.result.outcome is Outcome.VOID
