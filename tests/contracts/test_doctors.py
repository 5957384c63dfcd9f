"""Doctors, whom only a Friendly has."""

import pytest

from nightwolf_client import Outcome, Phase, Purge
from nightwolf_client.chain import rules
from nightwolf_client.chain.structs import Hidden, Kind, Roles, SecretMove, Signature, Standing

pytestmark = pytest.mark.rule("V3")


def night(table, prey):
    """Who was taken, and who was caught, when the last nightwolf alone hunts `prey`."""
    day = table.record.day
    table.take(prey)
    table.settle()
    return table.record.days[day - 1].taken, table.record.days[day - 1].caught


@pytest.mark.parametrize("ward", ["seeress", "self"])
def test_a_protected_player_lives_and_the_attacker_is_caught(friendly, ward):
    [doctor], attacker = friendly.doctors, friendly.wolves[-1]
    ward = doctor if ward == "self" else friendly.seeress
    friendly.protect(doctor, ward)
    assert night(friendly, ward) == (set(), {attacker})
    assert friendly.status[3] == 0b1111111 - (1 << attacker)


def test_protecting_another_player_saves_nobody(friendly):
    friendly.protect(friendly.doctors[0], friendly.innocents[0])
    assert night(friendly, friendly.seeress) == ({friendly.seeress}, set())


def test_a_protection_holds_for_one_night(friendly):
    friendly.protect(friendly.doctors[0], friendly.seeress)
    assert night(friendly.day_two(), friendly.seeress) == ({friendly.seeress}, set())


def test_only_a_doctors_protection_works(friendly):
    friendly.protect(friendly.innocents[0], friendly.seeress)
    assert night(friendly, friendly.seeress) == ({friendly.seeress}, set())


def test_a_protection_lapses_if_the_doctor_is_purged(friendly):
    friendly.day_two().protect(doctor := friendly.doctors[0], friendly.seeress)
    friendly.purge(doctor)
    assert night(friendly, friendly.seeress) == ({friendly.seeress}, set())


@pytest.mark.parametrize("purged", [0, 1])
def test_another_doctors_protection_does_not(new_friendly, purged):
    table = new_friendly(doctors=2).deal().day_two()
    for doctor in table.doctors:
        table.protect(doctor, table.seeress)
    table.purge(table.doctors[purged])
    assert night(table, table.seeress) == (set(), {table.wolves[-1]})


@pytest.mark.parametrize("ward", [0, 1])
def test_each_of_several_doctors_protects(new_friendly, ward):
    table = new_friendly(doctors=2).deal()
    for doctor in table.doctors:
        table.protect(doctor, doctor)
    assert night(table, table.doctors[ward]) == (set(), {table.wolves[-1]})


def test_nobody_is_caught_when_the_hunt_is_tied(friendly):
    friendly.protect(friendly.doctors[0], friendly.seeress)
    friendly.hunt(friendly.wolves[0], friendly.innocents[0])
    assert night(friendly, friendly.seeress) == (set(), set())


@pytest.mark.rule("P7")
def test_a_purged_doctor_is_shown_as_an_innocent(friendly):
    friendly.purge(doctor := friendly.doctors[0])
    assert friendly.record.days[-1].purge == Purge(doctor, False, nightwolves=2, innocents=4)


@pytest.mark.rule("E1", "E4")
def test_catching_the_last_nightwolf_wins_and_protecting_is_a_deed(friendly):
    friendly.purge(friendly.wolves[0])
    friendly.protect(doctor := friendly.doctors[0], friendly.seeress)
    friendly.take(friendly.seeress)
    assert friendly.record.phase is Phase.ENDED
    result = friendly.settle()
    assert (result.outcome, result.awards.keys()) == (Outcome.INNOCENTS, {doctor})


@pytest.mark.rule("R1")
def test_a_caught_nightwolf_may_re_enter(friendly):
    friendly.protect(friendly.doctors[0], friendly.seeress)
    friendly.take(friendly.seeress)
    friendly.reenter(attacker := friendly.wolves[-1])
    assert attacker in friendly.until(Phase.COUNCIL).record.living


@pytest.mark.parametrize("varied", ["secret", "day"])
def test_the_lot_falls_on_any_nightwolf_who_voted_for_the_prey_and_on_nobody_else(varied):
    def move(kind, seat, target):
        return SecretMove(kind, seat, target, 0, Signature(bytes(32), bytes(32)))

    ward, doctor, pretender = 9, 8, 7
    hunts = {0: 10, 1: ward, 3: ward, 4: ward, 5: 6, pretender: ward}
    moves = [move(Kind.HUNT, wolf, prey) for wolf, prey in hunts.items()]
    moves += [move(Kind.SCAN, 2, ward), move(Kind.PROTECT, doctor, ward)]
    standing = Standing(2**13 - 1, roles=Roles(nightwolves=0b111111, doctors=1 << doctor))
    caught = set()
    for number in range(1, 40):
        secret, day = (number, 1) if varied == "secret" else (0, number)
        hidden = Hidden(secret.to_bytes(32), bytes(32), [])
        caught.add(rules.dawn(hidden, standing, day, moves)[0].caught)
    assert caught == {1 << 1, 1 << 3, 1 << 4}
