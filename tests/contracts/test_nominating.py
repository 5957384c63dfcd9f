"""Nominations, through the relay and straight to the contract."""

import ape
import pytest

from nightwolf_client import Kind, Phase
from nightwolf_client.chain.structs import NOBODY


@pytest.fixture(params=["relayed", "direct"])
def nominate(request, table):
    """Every rule holds on both routes."""

    def nominate(move):
        if request.param == "direct":
            return table.submit("nominate", table.roster, move.as_nomination)
        table.run_out()
        return table.send("closeDiscussion", table.roster, [move.as_nomination])

    return nominate


@pytest.mark.rule("P1")
@pytest.mark.parametrize("target", [0, 5])
def test_a_nomination_is_published_with_its_maker(table, nominate, target):
    receipt = nominate(table.day_two().sign(Kind.NOMINATE, 0, target))
    assert receipt.emitted("Nominated") == [(table.id, 0, target)]
    assert table.until(Phase.VOTE).record.nominees == {target}


@pytest.mark.rule("T1")
def test_day_one_has_no_nominations(table, game, nominate):
    with ape.reverts(game.OutOfTurn, kind=Kind.NOMINATE, phase=Phase.DISCUSSION, day=1):
        nominate(table.sign(Kind.NOMINATE, 0, 5))


@pytest.mark.rule("P1")
def test_the_dead_cannot_nominate(table, game, nominate):
    table.take(dead := table.innocents[0])
    with ape.reverts(game.SeatIsDead, seat=dead):
        nominate(table.sign(Kind.NOMINATE, dead, table.seeress))


@pytest.mark.rule("P1")
def test_the_dead_cannot_be_nominated(table, game, nominate):
    table.take(dead := table.innocents[0])
    with ape.reverts(game.TargetIsDead, target=dead):
        nominate(table.sign(Kind.NOMINATE, table.seeress, dead))


@pytest.mark.rule("P1")
@pytest.mark.parametrize("target", [13, NOBODY])
def test_a_nomination_names_a_seat_at_the_table(table, game, nominate, target):
    with ape.reverts(game.TargetIsDead, target=target):
        nominate(table.day_two().sign(Kind.NOMINATE, 0, target))


@pytest.mark.parametrize("fault", [{"game": 2}, {"day": 3}, {"key_of": 1}])
def test_a_nomination_for_another_game_or_day_or_by_another_key_is_refused(
    table, game, nominate, fault
):
    with ape.reverts(game.BadSignature, seat=0):
        nominate(table.day_two().sign(Kind.NOMINATE, 0, 5, **fault))


@pytest.mark.parametrize("other", [{"chain_id": 1}, {"nightwolf": "0x" + "11" * 20}])
def test_a_nomination_for_another_chain_or_contract_is_refused(table, game, other):
    move = table.day_two().sign(
        Kind.NOMINATE, 0, 5, deployment=table.deployment.model_copy(update=other)
    )
    with ape.reverts(game.BadSignature, seat=0):
        table.submit("nominate", table.roster, move.as_nomination)


def test_a_forged_roster_is_refused(table, game):
    move = table.day_two().sign(Kind.NOMINATE, 0, 5, key_of=1)
    with ape.reverts(game.WrongRoster):
        table.submit("nominate", table.roster[20:40] + table.roster[20:], move.as_nomination)


@pytest.mark.rule("P1")
def test_a_nomination_is_final(table, game):
    table.day_two().post_nomination(0, 5)
    with ape.reverts(game.AlreadyMoved, seat=0):
        table.post_nomination(0, 6)


@pytest.mark.rule("P1")
def test_of_two_routes_the_first_recorded_stands_and_the_batch_goes_on(table):
    table.day_two().nominate(0, 6)
    table.nominate(1, 5)
    table.post_nomination(0, 5)
    assert table.until(Phase.VOTE).record.days[-1].nominations == {0: 5, 1: 5}


@pytest.mark.rule("P1", "P3")
def test_the_nominees_of_both_routes_are_all_on_the_ballot(table):
    table.day_two().post_nomination(0, 5)
    table.post_nomination(1, 6)
    table.nominate(2, 7)
    table.nominate(3, 8)
    table.until(Phase.VOTE)
    for seat in range(5):
        table.vote(seat, seat + 5)
    day = table.until(Phase.DUSK).record.days[-1]
    assert [day.ballots[seat] for seat in range(5)] == [5, 6, 7, 8, None]
    assert day.poll.nominators == 0b1111


@pytest.mark.rule("P1")
def test_a_player_nominates_again_the_next_day(table):
    table.put_to_vote(0)
    assert table.put_to_vote(0).record.moment == (3, Phase.VOTE)


def test_a_direct_nomination_must_come_before_the_deadline(table, game):
    deadline = table.day_two().record.deadline
    table.wait_until(deadline - 1)
    table.post_nomination(0, 5)
    table.wait_until(deadline)
    with ape.reverts(game.TooLate, deadline=deadline):
        table.post_nomination(1, 5)


def test_nobody_nominates_during_the_vote(table, game):
    move = table.put_to_vote(1).sign(Kind.NOMINATE, 0, 5)
    with ape.reverts(game.WrongPhase, phase=Phase.VOTE):
        table.submit("nominate", table.roster, move.as_nomination)


@pytest.mark.rule("P2")
def test_with_no_nomination_dusk_follows_the_discussion(table):
    table.put_to_vote(0).until(Phase.DISCUSSION).close()  # Yesterday's nominee does not carry over.
    assert table.record.moment == (3, Phase.DUSK)
