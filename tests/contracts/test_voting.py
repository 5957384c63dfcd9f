"""Sealed ballots, their reveal, and the purge."""

import ape
import pytest

from nightwolf_client import Kind, Phase, Purge
from nightwolf_client.chain.structs import NOBODY
from tests.contracts.table import opening, sealed

SIGRID, GUNNAR, AUD, EGIL = 0, 1, 2, 3


def reveal(table):
    return table.until(Phase.DUSK).record.days[-1]


def votes(day):
    return {seat: target for seat, target in day.ballots.items() if target is not None}


def post(table, seat, target, **changes):
    move = table.sign(Kind.VOTE, seat, target, **changes)
    table.submit("postBallot", table.roster, sealed(move))
    return move


@pytest.fixture(params=["relayed", "posted"])
def cast(request, table):
    """Every rule holds on both routes."""

    def cast(move):
        if request.param == "posted":
            return table.submit("postBallot", table.roster, sealed(move))
        table.run_out()
        return table.send("closeVote", table.roster, [sealed(move)])

    return cast


@pytest.mark.rule("P5", "P6")
@pytest.mark.parametrize(
    ("counts", "purged"),
    [
        pytest.param([3, 2], SIGRID, id="the most votes purges"),
        pytest.param([0, 1], GUNNAR, id="one vote outweighs twelve abstentions"),
        pytest.param([0], None, id="a lone nominee with no vote stays"),
        pytest.param([2, 2], None, id="a tie of two purges nobody"),
        pytest.param([3, 1, 3], GUNNAR, id="a tie of two purges the third nominee"),
        pytest.param([3, 3, 0], None, id="but not a third with no vote"),
        pytest.param([2, 2, 2], None, id="nor in a tie of three"),
        pytest.param([3, 3, 1, 0], None, id="nor with a fourth nominee"),
    ],
)
def test_the_count(table, counts, purged):
    table.put_to_vote(*range(len(counts)))
    for voter, nominee in enumerate(n for n, count in enumerate(counts) for _ in range(count)):
        table.vote(voter, nominee)
    reveal(table)
    assert table.record.living == set(range(13)) - {purged}


@pytest.mark.rule("P4")
def test_the_reveal_publishes_every_living_players_ballot(table):
    table.put_to_vote(SIGRID, GUNNAR)
    table.vote(AUD, SIGRID)
    table.vote(EGIL, GUNNAR)
    table.vote(SIGRID, NOBODY)
    assert reveal(table).ballots == dict.fromkeys(range(13)) | {AUD: SIGRID, EGIL: GUNNAR}


@pytest.mark.rule("P3")
def test_a_sealed_ballot_for_someone_not_nominated_abstains(table):
    table.put_to_vote(SIGRID).vote(AUD, GUNNAR)
    day = reveal(table)
    assert (votes(day), day.purge) == ({}, None)


@pytest.mark.rule("P7")
def test_a_purge_publishes_the_faction_and_the_count(table):
    table.take(table.innocents[0])
    table.purge(wolf := table.wolves[0])
    assert table.record.days[-1].purge == Purge(
        wolf, was_nightwolf=True, nightwolves=3, innocents=8
    )


@pytest.mark.rule("P7")
def test_a_purged_seeress_is_shown_as_an_innocent(table):
    table.purge(table.seeress)
    assert table.record.days[-1].purge == Purge(table.seeress, False, nightwolves=4, innocents=8)


@pytest.mark.rule("P3")
def test_the_dead_cannot_vote(table, game, cast):
    table.take(dead := table.innocents[0])
    with ape.reverts(game.SeatIsDead, seat=dead):
        cast(table.put_to_vote(table.seeress).sign(Kind.VOTE, dead, table.seeress))


@pytest.mark.parametrize("fault", [{"game": 2}, {"day": 3}, {"key_of": GUNNAR}])
def test_a_ballot_for_another_game_or_day_or_by_another_key_is_refused(table, game, cast, fault):
    with ape.reverts(game.BadSignature, seat=AUD):
        cast(table.put_to_vote(SIGRID).sign(Kind.VOTE, AUD, SIGRID, **fault))


def test_nobody_votes_during_the_discussion(table, game):
    with ape.reverts(game.WrongPhase, phase=Phase.DISCUSSION):
        post(table.day_two(), AUD, SIGRID)


def test_the_oracle_cannot_count_a_ballot_twice(table, game):
    ballot = sealed(table.put_to_vote(SIGRID).sign(Kind.VOTE, AUD, SIGRID))
    table.run_out()
    with ape.reverts(game.AlreadyMoved, seat=AUD):
        table.send("closeVote", table.roster, [ballot, ballot])


@pytest.mark.rule("P4")
@pytest.mark.parametrize("fault", ["withheld", "changed", "added"])
def test_the_oracle_opens_exactly_the_ballots_that_it_sealed(table, game, fault):
    table.put_to_vote(SIGRID, GUNNAR).vote(AUD, SIGRID)
    table.close()
    [true], purge = table.oracle.next_call().arguments
    openings = {
        "withheld": [],
        "changed": [true._replace(choice=GUNNAR)],
        "added": [true, true._replace(seat=EGIL)],
    }
    with ape.reverts(game.WrongOpenings):
        table.send("reveal", openings[fault], purge)


@pytest.mark.rule("P5")
@pytest.mark.parametrize("named", [GUNNAR, NOBODY])
def test_the_contract_counts_and_the_oracle_cannot_name_another(table, game, named):
    with ape.reverts(game.WrongPurge, purged=SIGRID):
        table.purge(SIGRID, lie=lambda purge: purge._replace(seat=named))


@pytest.mark.rule("P3")
@pytest.mark.parametrize(
    ("relayed", "posted", "stands"), [(0, 1, GUNNAR), (1, 0, SIGRID), (1, 1, SIGRID)]
)
def test_the_highest_numbered_ballot_stands_whatever_its_route(table, relayed, posted, stands):
    table.put_to_vote(SIGRID, GUNNAR).vote(AUD, SIGRID, number=relayed)
    move = post(table, AUD, GUNNAR, number=posted)
    table.close()
    if AUD not in table.record.relayed:
        table.submit("openBallot", opening(move))
    assert votes(reveal(table)) == {AUD: stands}


@pytest.mark.rule("P3")
def test_a_posted_ballot_is_replaced_only_by_a_higher_number(table, game):
    post(table.put_to_vote(SIGRID, GUNNAR), AUD, SIGRID, number=1)
    with ape.reverts(game.StaleBallot, seat=AUD, number=1):
        post(table, AUD, GUNNAR, number=1)
    last = post(table, AUD, GUNNAR, number=2)
    table.until(Phase.REVEAL).submit("openBallot", opening(last))
    assert votes(reveal(table)) == {AUD: GUNNAR}


@pytest.mark.rule("P3", "P4")
def test_a_posted_ballot_has_thirty_seconds_to_open_before_the_rest_and_then_abstains(table, game):
    table.put_to_vote(SIGRID, GUNNAR).vote(EGIL, GUNNAR)
    move = post(table, AUD, SIGRID)
    deadline = table.close().timestamp + 30
    table.wait_until(deadline - 1)
    with ape.reverts(game.TooEarly, deadline=deadline):
        table.send("reveal", *table.oracle.next_call().arguments)
    table.wait_until(deadline)
    with ape.reverts(game.TooLate, deadline=deadline):
        table.submit("openBallot", opening(move))
    assert votes(reveal(table)) == {EGIL: GUNNAR}


@pytest.mark.rule("P3")
def test_a_posted_ballot_opens_only_as_it_was_sealed(table, game):
    move = post(table.put_to_vote(SIGRID, GUNNAR), AUD, SIGRID)
    with ape.reverts(game.WrongOpening, seat=AUD):
        table.until(Phase.REVEAL).submit("openBallot", opening(move)._replace(choice=GUNNAR))


def test_yesterdays_posted_ballot_has_no_part_in_todays_vote(table, game):
    yesterdays = post(table.put_to_vote(SIGRID), AUD, SIGRID, number=5)
    table.put_to_vote(SIGRID)
    post(table, EGIL, SIGRID)
    with ape.reverts(game.WrongOpening, seat=AUD):
        table.until(Phase.REVEAL).submit("openBallot", opening(yesterdays))
    assert votes(reveal(table)) == {}
