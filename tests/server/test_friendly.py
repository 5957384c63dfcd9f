"""What a Friendly's rules change in play."""

import pytest

from nightwolf_client import ONE_TOKEN, Channel, Kind, Outcome, Phase, Role
from tests.playing import eventually, number, refused, seat_friendly, wallet_balances

pytestmark = [pytest.mark.anyio, pytest.mark.rule("M3")]


def heard_by(cast):
    return {label for label, seat in cast.seats.items() if seat.view.messages}


async def test_phases_have_the_lengths_that_were_set_and_no_early_end(server, stack):
    lengths = {"discussion": 86_400, "dusk": 100, "council": 200, "hunt": 300}
    cast = await seat_friendly(server, stack, early_end=False, **lengths)
    with refused("EarlyEndNotAllowed"):
        await cast.i1.ready()
    for phase, seconds in lengths.items():
        assert cast.view.phase is Phase[phase.upper()]
        assert cast.view.seconds_left == pytest.approx(seconds, abs=20)
        await cast.skip_phase()


@pytest.mark.rule("V7")
async def test_a_whisper_reaches_one_living_player_in_any_phase(server, stack):
    cast = await seat_friendly(server, stack, whispers=True, dead_listen=True)
    await cast.take(cast.i1)
    await cast.advance(2, Phase.HUNT)
    await cast.i2.whisper(number(cast.w1), "Was it you?")
    await cast.heard()
    assert heard_by(cast) == {"i2", "w1"}
    [message] = cast.w1.view.messages
    assert (message.channel, message.to, message.text) == (
        "whisper",
        number(cast.w1),
        "Was it you?",
    )
    for to in (number(cast.i1), number(cast.i2), 99):
        with refused("WhisperToNobody"):
            await cast.i2.whisper(to, "Hello?")
    with refused("SeatIsDead"):
        await cast.i1.whisper(number(cast.i2), "Avenge me")


@pytest.mark.rule("V7", "T3")
async def test_the_server_itself_refuses_whispers_that_the_rules_do_not_have(cast):
    record = cast.i1._memory.record
    record.rules = record.rules._replace(whispers=True)
    with refused("NoWhispers"):
        await cast.i1.whisper(number(cast.i2), "Psst")


@pytest.mark.rule("T3")
@pytest.mark.parametrize("dead_listen", [True, False])
async def test_the_dead_hear_the_longhouse_only_where_that_was_set(server, stack, dead_listen):
    cast = await seat_friendly(server, stack, nightwolves=2, dead_listen=dead_listen)
    await cast.take(cast.w1)
    await cast.i1.say("Who is next?")
    with refused("SeatIsDead"):
        await cast.w1.say("You")
    await cast.advance(2, Phase.COUNCIL)
    await cast.w2.say("Alone now", channel=Channel.NIGHTWOLF)
    await cast.heard()
    assert [message.text for message in cast.w1.view.messages] == ["Who is next?"] * dead_listen


@pytest.mark.rule("V3", "E4")
async def test_a_doctor_saves_the_prey_and_the_attacker_is_caught(server, stack):
    cast = await seat_friendly(server, stack, doctors=1, seeresses=2)
    assert (cast.d1.view.role, Kind.PROTECT in cast.i1.view.choices) == (Role.DOCTOR, False)
    with refused("WrongRole"):
        await cast.i1.protect(number(cast.i1))
    await cast.d1.protect(number(cast.d1))
    await cast.skip_phase()
    await cast.d1.protect(number(cast.i1))
    await cast.skip_phase()
    with refused("OutOfTurn"):
        await cast.d1.protect(number(cast.i2))
    assert [await cast.s1.scan(number(cast.w1)), await cast.s2.scan(number(cast.d1))] == [
        True,
        False,
    ]
    await cast.take(cast.i1)
    assert (cast.view.today.caught, cast.view.today.taken) == ({number(cast.w1)}, set())
    result = await cast.finish()
    assert result.outcome is Outcome.INNOCENTS
    assert {cast.labels[seat] for seat in result.awards} == {"d1", "s1", "s2"}


@pytest.mark.rule("N3", "N4", "E4")
async def test_any_seat_gets_a_receipt_for_any_secret_move_and_it_changes_nothing(server, stack):
    cast = await seat_friendly(server, stack)
    await cast.i1.pretend(Kind.PROTECT, number(cast.i2))
    await cast.advance(1, Phase.HUNT)
    await cast.i1.pretend(Kind.SCAN, number(cast.w1))
    await cast.i1.pretend(Kind.HUNT, number(cast.i3))
    with refused("NothingToPretend"):
        await cast.s1.pretend(Kind.SCAN, number(cast.w1))
    receipts = cast.player_of[cast.i1]._keyring.receipts(1)
    assert [each.move.kind for each in receipts] == [Kind.PROTECT, Kind.SCAN, Kind.HUNT]
    await cast.take(cast.i2)
    assert (cast.i1.view.scans, cast.view.days[0].taken) == ((), {number(cast.i2)})
    await cast.s1.say("It is over")
    await cast.purge(cast.w1)
    assert list(cast.view.result.awards) == [number(cast.s1)]
    assert (await cast.player_of[cast.i1].omissions(1), cast.i1.view.warnings) == ([], ())


@pytest.mark.rule("M2", "E2")
async def test_a_void_friendly_returns_the_posted_tokens_and_bonds(server, stack):
    cast = await seat_friendly(server, stack)
    await cast.take(cast.i1)
    await cast.i1.reenter()
    assert (await cast.finish()).outcome is Outcome.VOID
    await eventually(lambda: not server.host.lobbies._unfinished)
    assert await wallet_balances(cast.player_of.values()) == [8 * ONE_TOKEN] + [ONE_TOKEN] * 6
