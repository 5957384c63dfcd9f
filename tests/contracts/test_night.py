"""The hunt and the scan. Each night here is replayed by the audit when its game settles."""

import ape
import pytest

from nightwolf_client import Kind, Phase
from nightwolf_client.chain.structs import NOBODY, Night, to_seats
from tests.contracts.table import night_move


def dawn(table):
    table.until(Phase.HUNT).close()
    night = table.record.days[-2]
    assert table.settle() is not None
    return night


@pytest.mark.rule("N2", "T2")
def test_the_most_votes_takes_the_prey(table):
    a, b, c, d = table.wolves
    for wolf, prey in {a: 0, b: 0, c: 1, d: NOBODY}.items():
        table.hunt(wolf, prey)
    assert dawn(table).taken == {0}


@pytest.mark.rule("N2", "T2")
@pytest.mark.parametrize("ballots", [[], [NOBODY], [0, 1], [0, 0, 1, 1], [0, 1, 2]])
def test_no_votes_or_a_tie_takes_nobody(table, ballots):
    for wolf, prey in zip(table.wolves, ballots, strict=False):
        table.hunt(wolf, prey)
    assert dawn(table).taken == set()


@pytest.mark.rule("N1")
def test_a_nightwolf_can_be_the_prey(table):
    table.hunt(table.wolves[0], table.wolves[1])
    assert dawn(table).taken == {table.wolves[1]}


@pytest.mark.rule("N3")
@pytest.mark.parametrize("is_wolf", [True, False])
def test_the_scans_answer_is_on_chain_under_the_seeresss_pad(table, rules, is_wolf):
    table.scan(table.seeress, table.wolves[0] if is_wolf else table.innocents[0])
    pads = [keys.entry.pad for keys in table.keys]
    answers = rules.maskAnswers(pads, 1, dawn(table).dawn.answers)
    assert to_seats(answers) == ({table.seeress} if is_wolf else set())


@pytest.mark.rule("N1", "N3")
@pytest.mark.parametrize(
    ("move", "who", "whom", "error"),
    [
        ("hunt", "innocent", "seeress", "WrongRole"),
        ("hunt", "seeress", "innocent", "WrongRole"),
        ("hunt", "dead wolf", "innocent", "SeatIsDead"),
        ("hunt", "wolf", "dead wolf", "TargetIsDead"),
        ("scan", "wolf", "innocent", "WrongRole"),
        ("scan", "innocent", "wolf", "WrongRole"),
        ("scan", "seeress", "seeress", "SelfScan"),
        ("scan", "seeress", "dead wolf", "TargetIsDead"),
        ("scan", "seeress", "nobody", "TargetIsDead"),
    ],
)
def test_a_night_with_an_illegal_move_cannot_settle(table, game, move, who, whom, error):
    seats = {
        "dead wolf": table.wolves[0],
        "wolf": table.wolves[1],
        "seeress": table.seeress,
        "innocent": table.innocents[0],
        "nobody": NOBODY,
    }
    table.take(seats["dead wolf"])
    illegal = night_move(table.sign(Kind[move.upper()], seats[who], seats[whom]))

    def slip_in(secrets):
        secrets.nights[1].moves.append(illegal)
        return secrets

    with ape.reverts(getattr(game, error)):
        table.settle(slip_in)


@pytest.mark.rule("N1")
def test_a_nightwolfs_ballot_counts_once(table, game):
    table.take(table.innocents[0])
    with ape.reverts(game.AlreadyMoved, seat=table.wolves[-1]):
        table.settle(
            lambda secrets: secrets._replace(
                nights=[Night(night.moves * 2) for night in secrets.nights]
            )
        )


@pytest.mark.rule("N3", "E4")
def test_any_seat_can_choose_its_public_bit_so_that_the_seeress_cannot_prove_herself(table, rules):
    wolf, innocent = table.wolves[-1], table.innocents[0]
    table.scan(table.seeress, wolf)
    for seat in (wolf, innocent, table.seeress):
        table.oracle.hold(table.sign(Kind.FEINT, seat))
    table.defeat_the_pack()
    pads = [keys.entry.pad for keys in table.keys]
    assert to_seats(rules.maskAnswers(pads, 1, table.record.days[0].dawn.answers)) == {
        wolf,
        innocent,
    }
    assert table.settle().awards.keys() == {table.seeress}
