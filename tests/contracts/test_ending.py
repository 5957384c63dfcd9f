"""How games end, and who is paid."""

import ape
import pytest

from nightwolf_client import Kind, Outcome, Phase
from nightwolf_client.chain.structs import NOBODY
from tests.contracts.table import TOKEN, nomination, sealed


@pytest.fixture
def paid(table, token, profiles):
    """Finalizes, and gives the wei at each paid seat's award address."""

    def paid():
        table.close()
        awards = (profiles.awardAddressOf(wallet.address) for wallet in table.wallets)
        return {seat: wei for seat, wei in enumerate(map(token.balanceOf, awards)) if wei}

    return paid


def eliminate(table, seats):
    """One a turn, from Night 1."""
    for turn, seat in enumerate(seats):
        assert table.record.phase is not Phase.ENDED
        (table.purge if turn % 2 else table.take)(seat)


@pytest.mark.rule("E1")
def test_the_innocents_win_when_the_last_nightwolf_falls(table):
    table.speak(table.seeress)
    table.defeat_the_pack()
    assert table.record.moment == (3, Phase.ENDED)
    assert table.settle().outcome is Outcome.INNOCENTS


@pytest.mark.rule("E1")
def test_the_nightwolves_win_only_when_no_innocent_is_left(table):
    eliminate(table, [*table.innocents, table.seeress])
    assert table.record.phase is Phase.ENDED
    assert table.settle().outcome is Outcome.NIGHTWOLVES


@pytest.mark.rule("E1", "E3")
def test_one_of_each_is_a_truce_and_they_share(table, paid):
    table.speak(table.seeress)
    eliminate(table, [*table.innocents, *table.wolves[:3]])
    assert table.settle().outcome is Outcome.TRUCE
    assert paid() == dict.fromkeys([table.seeress, table.wolves[3]], 5_687_500_000_000_000_000)


@pytest.mark.rule("E2")
def test_six_turns_without_an_elimination_void_the_game_and_mint_nothing(table, token):
    table.speak(*range(13))
    assert table.settle().outcome is Outcome.VOID
    assert table.record.moment == (3, Phase.FINALIZED)
    assert len(table.record.announcements.dawns) == 3
    assert token.totalSupply() == 0


@pytest.mark.rule("E2")
def test_an_elimination_in_the_sixth_turn_starts_the_count_again(table):
    while table.record.moment < (3, Phase.HUNT):
        table.close()
    table.take(table.innocents[0])
    assert table.settle().outcome is Outcome.VOID
    assert (table.record.day, len(table.record.announcements.dawns)) == (6, 6)


@pytest.mark.rule("E2")
def test_the_sixth_quiet_turn_can_be_a_day(table):
    table.purge(table.innocents[0])
    assert table.settle().outcome is Outcome.VOID
    assert (table.record.day, len(table.record.announcements.dawns)) == (5, 4)


@pytest.mark.rule("E3", "E5", "M1")
def test_survivors_get_seven_eighths_and_the_lowest_seats_the_odd_wei(
    table, paid, token, developers
):
    low, middle, high = table.innocents[:3]
    table.speak(high, middle, low)
    table.defeat_the_pack()
    table.settle()
    third = 3_791_666_666_666_666_666
    assert paid() == {low: third + 1, middle: third + 1, high: third}
    assert token.balanceOf(developers) == 1_625_000_000_000_000_000
    assert token.totalSupply() == 13 * TOKEN


@pytest.mark.rule("E4")
def test_any_deed_makes_a_survivor_eligible_and_idling_does_not(table, paid):
    speaker, nominator, direct, voter, abstainer, poster, *_ = table.innocents
    table.speak(speaker)
    table.scan(table.seeress, speaker)
    table.day_two().nominate(nominator, speaker)
    table.submit("nominate", table.roster, nomination(table.sign(Kind.NOMINATE, direct, voter)))
    table.until(Phase.VOTE).vote(abstainer, NOBODY)
    table.vote(voter, speaker)
    table.vote(table.wolves[0], voter)
    table.submit("postBallot", table.roster, sealed(table.sign(Kind.VOTE, poster, voter)))
    table.defeat_the_pack()
    table.settle()
    assert paid().keys() == {speaker, nominator, direct, voter, abstainer, poster, table.seeress}


@pytest.mark.rule("E4")
def test_hunting_makes_a_nightwolf_eligible(table, paid):
    table.hunt(table.wolves[0], NOBODY)
    eliminate(table, [*table.innocents, table.seeress])
    table.settle()
    assert paid().keys() == {table.wolves[0], table.wolves[3]}


@pytest.mark.rule("E4")
def test_with_no_eligible_survivor_the_game_is_void(table, token):
    table.defeat_the_pack()
    assert table.settle().outcome is Outcome.VOID
    assert (table.record.phase, token.totalSupply()) == (Phase.FINALIZED, 0)


@pytest.mark.rule("E5")
def test_anyone_pays_the_awards_after_the_window_and_only_once(table, game, token, wallets):
    table.speak(table.seeress)
    table.defeat_the_pack()
    deadline = table.submit("settle", *table.oracle.next_call().arguments).timestamp + 120
    winners = [wallets[table.seeress].address]
    table.wait_until(deadline - 1)
    with ape.reverts(game.TooEarly, deadline=deadline):
        table.submit("finalize", winners)
    assert token.totalSupply() == 0
    table.wait_until(deadline)
    table.submit("finalize", winners)
    with ape.reverts(game.WrongPhase, phase=Phase.FINALIZED):
        table.submit("finalize", winners)
    assert token.totalSupply() == 13 * TOKEN


@pytest.mark.rule("E5")
def test_only_the_audited_winners_are_paid(table, game, wallets):
    table.speak(table.seeress)
    table.defeat_the_pack()
    table.settle()
    with ape.reverts(game.WrongWinners):
        table.close(lambda _: [wallets[table.innocents[0]].address])


def test_a_running_game_cannot_be_settled_or_finalized(table, game):
    table.run_out()
    with ape.reverts(game.WrongPhase, phase=Phase.DISCUSSION):
        table.send("settle", table.roster, table.record.announcements, (bytes(32), [], [], [], []))
    with ape.reverts(game.WrongPhase, phase=Phase.DISCUSSION):
        table.send("finalize", [])


@pytest.mark.rule("M1")
def test_nobody_but_the_game_mints(token, oracle):
    with ape.reverts(token.NotTheGame, caller=oracle.address):
        token.mint(oracle, TOKEN, sender=oracle)
