"""The hunt and the scan. Each night here is replayed by the audit when its game settles."""

import ape
import pytest

from nightwolf_client import Kind, Phase
from nightwolf_client.chain import rules
from nightwolf_client.chain.structs import NOBODY, to_bits, to_seats


def dawn(table):
    table.until(Phase.HUNT).close()
    night = table.record.days[-2]
    table.settle()
    return night


def answers(table, night):
    """The seats whose public bit, under their own pad, says "nightwolf"."""
    pads = [int.from_bytes(keys.entry.pad[:32]) for keys in table.keys]
    bits = to_bits(seat for seat, pad in enumerate(pads) if pad >> 3 + night.number & 1)
    return to_seats(night.dawn.answers ^ bits)


def slip_in(*moves):
    """A lie: the second night had these moves."""

    def lie(page):
        page.chapters[1] = page.chapters[1]._replace(moves=[move.as_secret for move in moves])
        return page

    return lie


@pytest.mark.rule("N2", "T2")
def test_the_most_votes_takes_the_prey(table):
    a, b, c, d = table.wolves
    for wolf, prey in {a: 0, b: 1, c: 1, d: NOBODY}.items():
        table.hunt(wolf, prey)
    assert dawn(table).taken == {1}
    assert table.status[3] == to_bits(set(range(13)) - {1})


@pytest.mark.rule("N2", "T2")
@pytest.mark.parametrize("ballots", [[], [NOBODY], [0, 1], [0, 0, 1, 1], [0, 1, 2]])
def test_no_votes_or_a_tie_takes_nobody(table, ballots):
    for wolf, prey in zip(table.wolves, ballots, strict=False):
        table.hunt(wolf, prey)
    assert dawn(table).taken == set()


@pytest.mark.rule("N1", "N2")
def test_abstentions_do_not_outvote_a_hunter(table):
    for wolf in table.wolves:
        table.hunt(wolf, 0 if wolf == table.wolves[-1] else NOBODY)
    assert dawn(table).taken == {0}


@pytest.mark.rule("N1")
@pytest.mark.parametrize("prey", [0, 1], ids=["itself", "a packmate"])
def test_a_nightwolf_can_be_the_prey(table, prey):
    table.hunt(table.wolves[0], table.wolves[prey])
    assert dawn(table).taken == {table.wolves[prey]}


@pytest.mark.rule("T2", "N4")
def test_a_dawn_announces_the_prey_and_nothing_of_their_faction(table):
    table.take(wolf := table.wolves[0])
    [(game_id, (taken, caught, _masked, _hash, *rest))] = table.emitted("DawnBroke")
    assert (game_id, taken, caught, *rest) == (1, to_bits([wolf]), 0, False, (0, 0))


@pytest.mark.rule("N3")
@pytest.mark.parametrize("is_wolf", [True, False])
def test_the_scans_answer_is_on_chain_under_the_seeresss_pad(table, is_wolf):
    scan = table.scan(table.seeress, table.wolves[0] if is_wolf else table.innocents[0])
    assert table.oracle.answer(scan) is is_wolf
    assert answers(table, dawn(table)) == ({table.seeress} if is_wolf else set())


@pytest.mark.rule("N3", "M3")
def test_each_of_several_seeresses_has_her_own_answer(new_friendly):
    table = new_friendly(seeresses=3).deal()
    first, second, third = table.seeresses
    table.scan(first, table.wolves[0])
    table.scan(second, first)
    table.scan(third, table.wolves[1])
    assert answers(table, dawn(table)) == {first, third}


@pytest.mark.rule("N3")
def test_the_eliminated_get_no_answer(table):
    table.eliminate(*(fallen := table.innocents[:6]))
    night = table.record.days[-1].number
    table.until(Phase.HUNT).close()
    assert not to_seats(table.record.days[night - 1].dawn.answers) & set(fallen)


@pytest.mark.rule("N3")
@pytest.mark.parametrize("day", [1, 252, 253, 378])
def test_every_night_has_its_own_bit_of_a_pad(day):
    pad = 1 << 3 + day
    pads = [bytes(32), bytes(32), (pad % 2**256).to_bytes(32), (pad >> 256).to_bytes(32)]
    assert [rules.mask_answers(pads, day + shift, 0b01) for shift in (-1, 0, 1)] == [1, 0b11, 1]


@pytest.mark.rule("N1", "N3")
def test_a_move_that_the_role_cannot_make_does_nothing(table):
    """Any seat may send any secret move, so that a receipt for one proves no role."""
    table.hunt(table.seeress, table.innocents[0])
    table.scan(table.innocents[0], table.wolves[0])
    table.scan(table.wolves[0], table.wolves[1])
    night = dawn(table)
    assert (night.taken, answers(table, night)) == (set(), set())


@pytest.mark.rule("N1", "N3")
@pytest.mark.parametrize(
    ("kind", "who", "whom", "error"),
    [
        (Kind.HUNT, "dead wolf", "seeress", "SeatIsDead"),
        (Kind.HUNT, "wolf", "dead wolf", "TargetIsDead"),
        (Kind.SCAN, "seeress", "seeress", "SelfScan"),
        (Kind.SCAN, "seeress", "dead wolf", "TargetIsDead"),
        (Kind.SCAN, "seeress", "nobody", "TargetIsDead"),
        (Kind.FEINT, "dead wolf", "nobody", "SeatIsDead"),
        (Kind.NOMINATE, "wolf", "seeress", "NotASecretMove"),
        (Kind.DECLINE, "dead wolf", "nobody", "NotASecretMove"),
    ],
)
def test_a_night_with_an_illegal_move_cannot_settle(table, game, kind, who, whom, error):
    dead, wolf, *_ = table.wolves
    seats = {"dead wolf": dead, "wolf": wolf, "seeress": table.seeress, "nobody": NOBODY}
    table.take(dead)
    illegal = table.sign(kind, seats[who], seats[whom])
    with ape.reverts(getattr(game, error)):
        table.settle(slip_in(illegal))


@pytest.mark.rule("N1")
@pytest.mark.parametrize("between", [[], [1]], ids=["in a row", "apart"])
def test_a_nightwolfs_ballot_counts_once(table, game, between):
    table.day_two()
    hunts = [table.sign(Kind.HUNT, table.wolves[each], 0) for each in (0, *between, 0)]
    with ape.reverts(game.AlreadyMoved, seat=table.wolves[0]):
        table.settle(slip_in(*hunts))


@pytest.mark.rule("N3", "N4")
def test_any_seat_can_choose_its_public_bit_so_that_the_seeress_cannot_prove_herself(table):
    wolf, innocent = table.wolves[-1], table.innocents[0]
    table.scan(table.seeress, wolf)
    for seat in (wolf, innocent, table.seeress):
        table.play(Kind.FEINT, seat)
    assert answers(table, dawn(table)) == {wolf, innocent}


@pytest.mark.rule("N1", "N3", "V3")
def test_every_seat_of_a_full_table_can_send_every_secret_move(new_friendly):
    table = new_friendly(seats=64).deal()
    for seat in range(64):
        table.hunt(seat, 63)
        table.scan(seat, (seat + 1) % 64)
        table.play(Kind.FEINT, seat)
        table.protect(seat, 63)
    assert dawn(table).taken == {63}
