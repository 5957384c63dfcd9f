"""How games end, and who is paid."""

import ape
import pytest

from nightwolf_client import Kind, Outcome, Phase
from nightwolf_client.chain import rules
from nightwolf_client.chain.structs import NOBODY, to_bits
from tests.contracts.bank import HOUR, TOKEN


@pytest.fixture
def paid(table, bank):
    """Finalizes, and gives the wei at each paid seat's award address."""

    def paid():
        table.finish()
        return bank.awards(table.wallets)

    return paid


def nights(table):
    return len(table.emitted("DawnBroke"))


@pytest.mark.rule("E1")
def test_the_innocents_win_when_the_last_nightwolf_falls(table):
    table.speak(table.seeress)
    table.defeat_the_pack()
    assert table.record.moment == (3, Phase.ENDED)
    assert table.settle().outcome is Outcome.INNOCENTS


@pytest.mark.rule("E1")
def test_the_nightwolves_win_only_when_no_innocent_is_left(table):
    table.eliminate(*table.innocents, table.seeress)
    assert table.record.phase is Phase.ENDED
    assert table.settle().outcome is Outcome.NIGHTWOLVES


@pytest.mark.rule("E1", "E3")
def test_one_of_each_is_a_truce_and_they_share(table, paid):
    table.speak(table.seeress)
    table.eliminate(*table.innocents, *table.wolves[:3])
    assert table.settle().outcome is Outcome.TRUCE
    assert paid() == dict.fromkeys([table.seeress, table.wolves[3]], 5_687_500_000_000_000_000)


@pytest.mark.rule("E2")
def test_six_turns_without_an_elimination_void_the_game_and_mint_nothing(table, token):
    table.speak(*range(13))
    assert table.settle().outcome is Outcome.VOID
    assert table.record.moment == (3, Phase.FINALIZED)
    assert nights(table) == 3
    assert token.totalSupply() == 0


@pytest.mark.rule("E2")
def test_an_elimination_in_the_sixth_turn_starts_the_count_again(table):
    while table.record.moment < (3, Phase.HUNT):
        table.close()
    table.take(table.innocents[0])
    assert table.settle().outcome is Outcome.VOID
    assert (table.record.day, nights(table)) == (6, 6)


@pytest.mark.rule("E2")
def test_the_sixth_quiet_turn_can_be_a_day(table):
    table.purge(table.innocents[0])
    assert table.settle().outcome is Outcome.VOID
    assert (table.record.day, nights(table)) == (5, 4)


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
    table.post_nomination(direct, voter)
    table.until(Phase.VOTE).vote(abstainer, NOBODY)
    table.vote(voter, speaker)
    table.vote(table.wolves[0], voter)
    table.post_ballot(poster, voter)
    table.until(Phase.DUSK).defeat_the_pack()
    assert paid().keys() == {speaker, nominator, direct, voter, abstainer, poster, table.seeress}


@pytest.mark.rule("E4")
def test_hunting_makes_a_nightwolf_eligible(table, paid):
    table.hunt(table.wolves[0], NOBODY)
    table.eliminate(*table.innocents, table.seeress)
    table.settle()
    assert paid().keys() == {table.wolves[0], table.wolves[3]}


@pytest.mark.rule("E4")
def test_with_no_eligible_survivor_the_game_is_void(table, token):
    table.defeat_the_pack()
    assert table.settle().outcome is Outcome.VOID
    assert (table.record.phase, token.totalSupply()) == (Phase.FINALIZED, 0)


@pytest.mark.rule("E4")
def test_the_eliminated_get_nothing_whatever_they_did(table, paid):
    table.speak(table.seeress, table.innocents[0])
    table.eliminate(table.seeress)
    table.defeat_the_pack()
    assert paid().keys() == {table.innocents[0]}


@pytest.mark.rule("E4")
def test_a_move_that_the_role_cannot_make_is_no_deed(table, paid):
    hunter, scanner, doctor, feinter, *_ = table.innocents
    table.speak(table.seeress)
    table.hunt(hunter, scanner)
    table.scan(scanner, hunter)
    table.protect(doctor, doctor)
    table.play(Kind.FEINT, feinter)
    table.defeat_the_pack()
    assert paid().keys() == {table.seeress}


@pytest.mark.rule("S2", "E4")
def test_the_verdict_names_every_player_role_winner_and_eligible_seat(staked):
    staked.speak(staked.seeress, *staked.wolves)
    staked.defeat_the_pack().settle()
    [(game_id, verdict)] = staked.emitted("GameSettled")
    assert (game_id, *verdict[:-1]) == (
        *(1, Outcome.INNOCENTS, staked.record.mode, 2 * TOKEN),
        *((to_bits(staked.wolves), to_bits([staked.seeress]), 0), 0, 0),
        tuple(wallet.address for wallet in staked.wallets),
        *(to_bits([staked.seeress]), to_bits([staked.seeress, *staked.wolves])),
        staked.sent[0][1].timestamp,
    )


@pytest.mark.rule("E5")
def test_anyone_pays_the_awards_after_the_window_and_only_once(table, game, bank):
    table.speak(table.seeress)
    deadline = table.defeat_the_pack().close().timestamp + 120
    table.wait_until(deadline - 1)
    with ape.reverts(game.TooEarly, deadline=deadline):
        table.submit("finalize", table.record.verdict)
    assert bank.supply == 0
    table.wait_until(deadline)
    payment = table.submit("finalize", table.record.verdict)
    assert payment.emitted("GamePaid") == [(1, 11_375 * TOKEN // 1000)]
    assert payment.emitted("PhaseBegan") == [(1, 3, Phase.FINALIZED, payment.timestamp)]
    with ape.reverts(game.WrongPhase, phase=Phase.FINALIZED):
        table.submit("finalize", table.record.verdict)
    assert bank.supply == 13 * TOKEN


@pytest.mark.rule("E5")
def test_only_the_audited_winners_are_paid(table, game):
    table.speak(table.seeress)
    table.defeat_the_pack().settle()
    for seat in table.innocents:
        with ape.reverts(game.WrongVerdict):
            table.close(lambda verdict, seat=seat: verdict._replace(winners=to_bits([seat])))


def test_a_running_game_cannot_be_settled_or_finalized(table, game):
    roster, page = table.oracle._settle().arguments
    table.run_out()
    with ape.reverts(game.WrongPhase, phase=Phase.DISCUSSION):
        table.send("settle", roster, page)
    with ape.reverts(game.WrongPhase, phase=Phase.DISCUSSION):
        table.send("finalize", rules.audit(table.id, roster, page)[1])


def test_a_game_is_settled_once(staked, game):
    step = staked.until(Phase.ENDED).oracle.next_step()
    staked.settle()
    with ape.reverts(game.WrongPhase, phase=Phase.SETTLED):
        staked.send(step.function, *step.arguments)


@pytest.mark.rule("E2")
def test_a_void_staked_game_takes_no_stake_and_frees_the_bond(staked, bank):
    staked.speak(*range(13))
    assert staked.settle().outcome is Outcome.VOID
    assert (staked.record.verdict.winners, bank.bond) == (0, 0)
    staked.finish()
    assert staked.emitted("GamePaid") == [(1, 0)]
    assert (bank.deposits(staked.wallets), bank.bond) == ([2 * TOKEN] * 13, 26 * TOKEN)


@pytest.mark.rule("E2", "M2")
def test_a_void_friendly_gives_back_what_was_posted(friendly, bank, developers):
    assert friendly.finish().outcome is Outcome.VOID
    friendly.lobby.refund(host := friendly.lobby.host)
    assert (bank.balance(host), bank.bond, bank.balance(developers)) == (7 * TOKEN, 7 * TOKEN, 0)


def dawdle(table, seconds):
    """Wins the game, and has it settled so long after its opening."""
    table.speak(table.seeress)
    table.defeat_the_pack().wait_until(table.record.charter.opened_at + seconds)
    return table.finish()


@pytest.mark.rule("E2")
@pytest.mark.parametrize("mode", ["table", "staked"])
@pytest.mark.parametrize(("late", "outcome"), [(0, Outcome.INNOCENTS), (1, Outcome.VOID)])
def test_a_game_that_draws_on_deposits_is_void_unless_settled_in_twenty_hours(
    request, bank, mode, late, outcome
):
    table = request.getfixturevalue(mode)
    before = bank.deposits(table.wallets)
    assert dawdle(table, 20 * HOUR + late).outcome is outcome
    if late:
        assert (bank.awards(table.wallets), bank.deposits(table.wallets)) == ({}, before)


@pytest.mark.rule("M3")
def test_a_friendly_may_take_longer(friendly):
    assert dawdle(friendly, 1000 * HOUR).outcome is Outcome.INNOCENTS
