"""Sealed ballots, their reveal, and the purge."""

import ape
import pytest

from nightwolf_client import Kind, Phase, Purge
from nightwolf_client.chain import signing
from nightwolf_client.chain.structs import NOBODY, Signature, to_bits

SIGRID, GUNNAR, AUD, EGIL = 0, 1, 2, 3


def reveal(table):
    return table.until(Phase.DUSK).record.days[-1]


def votes(day):
    return {seat: target for seat, target in day.ballots.items() if target is not None}


@pytest.fixture(params=["relayed", "posted"])
def cast(request, table):
    """Every rule holds on both routes."""

    def cast(move):
        if request.param == "posted":
            return table.submit("postBallot", table.roster, move.as_sealed)
        table.run_out()
        return table.send("closeVote", table.roster, [move.as_sealed])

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
        table.day_two().post_ballot(AUD, SIGRID)


def test_the_oracle_cannot_count_a_ballot_twice(table, game):
    ballot = table.put_to_vote(SIGRID).sign(Kind.VOTE, AUD, SIGRID).as_sealed
    table.run_out()
    with ape.reverts(game.AlreadyMoved, seat=AUD):
        table.send("closeVote", table.roster, [ballot, ballot])


@pytest.mark.rule("P4")
@pytest.mark.parametrize("fault", ["withheld", "changed", "salted", "added"])
def test_the_oracle_opens_exactly_the_ballots_that_it_sealed(table, game, fault):
    table.put_to_vote(SIGRID, GUNNAR).vote(AUD, SIGRID)
    table.close()
    history, [true], purge = table.oracle.next_step().arguments
    openings = {
        "withheld": [],
        "changed": [true._replace(choice=GUNNAR)],
        "salted": [true._replace(salt=bytes(32))],
        "added": [true, true._replace(seat=EGIL)],
    }
    with ape.reverts(game.WrongOpenings):
        table.send("reveal", history, openings[fault], purge)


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
    move = table.post_ballot(AUD, GUNNAR, number=posted)
    table.close()
    if AUD not in table.record.relayed:
        table.submit("openBallot", move.as_opening)
    assert votes(reveal(table)) == {AUD: stands}


@pytest.mark.rule("P3")
def test_a_posted_ballot_is_replaced_only_by_a_higher_number(table, game):
    table.put_to_vote(SIGRID, GUNNAR).post_ballot(AUD, SIGRID, number=1)
    with ape.reverts(game.StaleBallot, seat=AUD, number=1):
        table.post_ballot(AUD, GUNNAR, number=1)
    last = table.post_ballot(AUD, GUNNAR, number=2)
    table.until(Phase.REVEAL).submit("openBallot", last.as_opening)
    assert votes(reveal(table)) == {AUD: GUNNAR}


@pytest.mark.rule("P3", "P4")
def test_a_posted_ballot_has_thirty_seconds_to_open_before_the_rest_and_then_abstains(table, game):
    table.put_to_vote(SIGRID, GUNNAR).vote(EGIL, GUNNAR)
    move = table.post_ballot(AUD, SIGRID)
    deadline = table.close().timestamp + 30
    table.wait_until(deadline - 1)
    with ape.reverts(game.TooEarly, deadline=deadline):
        table.send("reveal", *table.oracle.next_step().arguments)
    table.wait_until(deadline)
    with ape.reverts(game.TooLate, deadline=deadline):
        table.submit("openBallot", move.as_opening)
    assert votes(reveal(table)) == {EGIL: GUNNAR}


@pytest.mark.rule("P3")
def test_a_posted_ballot_opens_only_as_it_was_sealed(table, game):
    move = table.put_to_vote(SIGRID, GUNNAR).post_ballot(AUD, SIGRID)
    with ape.reverts(game.WrongOpening, seat=AUD):
        table.until(Phase.REVEAL).submit("openBallot", move.as_opening._replace(choice=GUNNAR))


def test_yesterdays_posted_ballot_has_no_part_in_todays_vote(table, game):
    yesterdays = table.put_to_vote(SIGRID).post_ballot(AUD, SIGRID, number=5)
    table.put_to_vote(SIGRID)
    table.post_ballot(EGIL, SIGRID)
    with ape.reverts(game.WrongOpening, seat=AUD):
        table.until(Phase.REVEAL).submit("openBallot", yesterdays.as_opening)
    assert votes(reveal(table)) == {}


@pytest.mark.rule("P3")
def test_a_copy_of_another_players_sealed_ballot_cannot_be_opened(table, game):
    original = table.put_to_vote(SIGRID).post_ballot(AUD, SIGRID)
    copy = signing.move_hash(Kind.VOTE, table.id, 2, EGIL, 0, original.content)
    signature = signing.sign(table.keys[EGIL].seat_key, signing.move_digest(table.deployment, copy))
    sealed = original.as_sealed._replace(seat=EGIL, signature=Signature.split(signature))
    table.submit("postBallot", table.roster, sealed)
    with ape.reverts(game.WrongOpening, seat=EGIL):
        table.until(Phase.REVEAL).submit("openBallot", original.as_opening._replace(seat=EGIL))


@pytest.mark.rule("P3")
def test_a_ballot_can_be_posted_until_the_votes_last_second(table, game):
    deadline = table.put_to_vote(SIGRID).record.deadline
    table.wait_until(deadline - 1)
    table.post_ballot(AUD, SIGRID)
    table.wait_until(deadline)
    with ape.reverts(game.TooLate, deadline=deadline):
        table.post_ballot(EGIL, SIGRID)


@pytest.mark.rule("P3")
def test_yesterdays_numbers_do_not_hold_back_todays_ballots(table):
    table.put_to_vote(SIGRID).post_ballot(AUD, SIGRID, number=5)
    table.post_ballot(EGIL, SIGRID, number=5)
    move = table.put_to_vote(SIGRID).post_ballot(AUD, SIGRID)
    table.vote(EGIL, SIGRID)
    table.until(Phase.REVEAL).submit("openBallot", move.as_opening)
    assert votes(reveal(table)) == {AUD: SIGRID, EGIL: SIGRID}


@pytest.mark.rule("P3", "P4", "P7")
def test_every_step_of_a_vote_is_in_the_logs(table):
    nominee, wolves = table.innocents[0], 4
    table.put_to_vote(nominee).vote(SIGRID, nominee, number=1)
    table.vote(GUNNAR, nominee)
    posted = [table.post_ballot(AUD, nominee, number=2), table.post_ballot(EGIL, nominee)]
    table.close()
    for move in posted:
        table.submit("openBallot", move.as_opening)
    reveal(table)
    assert table.emitted("BallotPosted") == [(1, AUD, 2), (1, EGIL, 0)]
    assert table.emitted("BallotRecast") == [(1, SIGRID, 1), (1, AUD, 2)]
    [(_, (nominators, voters, _, posters), _)] = table.emitted("BallotsSealed")
    assert (nominators, voters, posters) == (to_bits([nominee]), 0b1111, to_bits([AUD, EGIL]))
    assert table.emitted("BallotOpened") == [(1, AUD, nominee), (1, EGIL, nominee)]
    cast = b"".join(bytes([voter, nominee]) for voter in range(4))
    assert table.emitted("BallotsRevealed") == [(1, cast)]
    assert table.emitted("Purged") == [(1, (nominee, False, wolves, 8, False))]
    assert table.status[3] == to_bits(set(range(13)) - {nominee})


@pytest.mark.rule("P7")
def test_a_vote_that_purges_nobody_gives_no_count_of_the_living(table):
    table.take(table.wolves[0])
    table.put_to_vote(table.seeress).close()
    assert table.oracle.next_step().arguments[-1] == Purge(NOBODY, False, 0, 0, False)
    assert table.close().emitted("Purged") == []
