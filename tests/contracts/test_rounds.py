"""A tournament's tables, points and final."""

from fractions import Fraction

import ape
import pytest
from eth_utils import keccak

from nightwolf_client import Kind, Mode, Outcome
from nightwolf_client.chain.signing import words
from nightwolf_client.chain.tournaments import POINT, Stage
from tests.contracts.bank import HOUR, TOKEN
from tests.contracts.sending import read, send, set_next_timestamp
from tests.contracts.tournament import won_by


@pytest.mark.rule("C1")
def test_every_turnout_makes_as_few_and_as_even_tables_of_7_to_13_as_can_be(tournaments):
    size_for = {left: read(tournaments, "nextTable", left) for left in range(170)}
    for turnout in range(7, 170):
        sizes = []
        while size := size_for[turnout - sum(sizes)]:
            sizes.append(size)
        assert (sum(sizes), len(sizes)) == (turnout, -(-turnout // 13))
        assert 7 <= min(sizes) <= max(sizes) <= min(13, min(sizes) + 1)


@pytest.mark.rule("C1")
def test_the_oracle_calls_a_round_once_when_it_is_due(
    new_tournament, tournaments, oracle, anyone, crowd
):
    tournament = new_tournament(15, rounds=2)
    with ape.reverts(tournaments.NotTheOracle, caller=anyone.address):
        tournament.call(15, sender=anyone)
    with ape.reverts(tournaments.WrongTurnout, turnout=16):
        tournament.call(16)
    assert tournament.call(7).emitted("RoundCalled") == [(1, 1, 7)]
    with ape.reverts(tournaments.RoundNotDue):
        tournament.call(7)
    table = tournament.table(crowd[:7]).deal()
    with ape.reverts(tournaments.RoundNotDue):
        tournament.call(7)
    table.finish()
    due_at = table.sent[-1][1].timestamp + HOUR
    assert table.emitted("RoundEnded") == [(1, 1, due_at)]
    set_next_timestamp(due_at - 1)
    with ape.reverts(tournaments.RoundNotDue):
        send(tournaments, "callRound", 1, 7, sender=oracle)
    set_next_timestamp(due_at)
    assert tournament.call(15).emitted("RoundCalled") == [(1, 2, 15)]


@pytest.mark.rule("C1")
def test_tables_open_at_the_even_size_and_only_for_those_called(new_tournament, tournaments, crowd):
    tournament = new_tournament(15)
    set_next_timestamp(tournament.plan.starts_at)
    with ape.reverts(tournaments.UnevenTable, seats=0):
        tournament.table(crowd[:8]).close()
    tournament.call(15)
    for size in (7, 13):
        with ape.reverts(tournaments.UnevenTable, seats=8):
            tournament.table(crowd[:size]).close()
    table = tournament.table(crowd[:8]).deal()
    assert table.emitted("TableOpened") == [(1, 1, table.id)]
    assert (table.record.mode, table.record.charter.deck) == (Mode.TOURNAMENT, (8, 2, 1, 0))
    tournament.table(crowd[8:15]).deal()
    with ape.reverts(tournaments.UnevenTable, seats=0):
        tournament.table(crowd[:7]).close()


@pytest.mark.rule("C1", "S2")
def test_nothing_on_chain_names_a_tables_players_until_it_is_settled(new_tournament, crowd):
    [table] = new_tournament(13).seat(crowd[:7])
    table.defeat_the_pack()
    told = b"".join(bytes(log["data"]) for _, receipt in table.sent for log in receipt.logs)
    assert not any(bytes.fromhex(wallet.address[2:]) in told for wallet in crowd[:13])


@pytest.mark.rule("C1")
def test_only_entrants_play_and_each_at_one_table_a_round(new_tournament, tournaments, crowd):
    first, second, third = new_tournament(27).seat([*crowd[:9], *crowd[8:17], *crowd[19:28]])
    first.settle()
    with ape.reverts(tournaments.PlayedTwice, wallet=crowd[8].address):
        second.settle()
    with ape.reverts(tournaments.NotAnEntrant, wallet=crowd[27].address):
        third.settle()


@pytest.mark.rule("C1")
def test_a_ticket_is_for_one_round(new_tournament, tournaments, crowd):
    tournament = new_tournament(13, rounds=2)
    tournament.call(7)
    table = tournament.table(crowd[:7], terms=tournament.terms(2)).deal()
    with ape.reverts(tournaments.NotAnEntrant):  # The signatures point to wallets that nobody has.
        table.settle()


@pytest.mark.rule("C1", "R1")
def test_there_is_no_re_entry(new_tournament, crowd, game):
    tournament = new_tournament(13)
    tournament.call(13)
    terms = tournament.terms().model_copy(update={"reentry_bond": True})
    table = tournament.table(crowd[:13], terms=terms).deal()
    table.take(victim := table.innocents[0])
    table.reenter(victim)
    with ape.reverts(game.NoWayBack, seat=victim):
        table.settle()


@pytest.mark.rule("C2")
def test_a_table_is_worth_a_point_a_seat_split_among_its_eligible_survivors(
    new_tournament, crowd, bank, tournaments
):
    tournament = new_tournament(23, rounds=2)
    large, small = tournament.seat(crowd[:21])
    large.speak(*large.innocents[:3])
    large.defeat_the_pack().settle()
    assert not any(tournament.points(crowd[:23]))
    large.finish()
    expected = {large.wallets[seat]: Fraction(11, 3) for seat in large.innocents[:3]}
    scored = [(1, 1, each.address, expected.get(each, 0) * POINT) for each in large.wallets]
    assert large.emitted("Scored") == scored
    expected |= dict.fromkeys(won_by(small, 1), 10)
    assert tournament.points(crowd[:23]) == [expected.get(wallet, 0) for wallet in crowd[:23]]

    [again] = tournament.seat(crowd[:7])
    [winner] = won_by(again, 1)
    assert tournament.points([winner]) == [expected.get(winner, 0) + 7]
    assert (bank.awards(crowd[:23]), bank.balance(tournaments)) == ({}, 46 * TOKEN)
    assert bank.bond == 28 * 2 * TOKEN


@pytest.mark.rule("C2", "E2")
def test_at_a_void_table_each_scores_one(new_tournament, crowd):
    tournament = new_tournament(13)
    [table] = tournament.seat(crowd[:9])
    assert table.finish().outcome is Outcome.VOID
    assert tournament.points(crowd[:13]) == [1] * 9 + [0] * 4


@pytest.mark.rule("C2")
@pytest.mark.parametrize("fault", ["silence", "omission"])
def test_a_forfeit_table_gives_one_to_all_with_no_other_result(new_tournament, crowd, bank, fault):
    tournament = new_tournament(15, rounds=2)
    lost, played = tournament.seat(crowd[:14])
    if fault == "omission":
        lost.settle()
        lost.prove_omission(lost.sign(Kind.SPOKE, 0, day=0))
    [winner] = won_by(played, 1)
    if fault == "silence":
        lost.submit("voidSilent")
    at_the_other = [7 * (wallet is winner) for wallet in played.wallets]
    assert tournament.points(crowd[:15]) == [1] * 7 + at_the_other + [1]
    lost.claim(0, crowd[0])
    assert bank.balance(crowd[0]) == tournament.plan.fee

    tournament.call(0)
    assert tournament.points([crowd[14]]) == [1]


@pytest.mark.rule("C1", "C2")
def test_too_few_for_a_table_skip_a_qualifying_round_and_hold_up_the_final(
    new_tournament, tournaments
):
    tournament = new_tournament(14)
    assert len(tournament.call(6).emitted("RoundEnded")) == 1
    for turnout in (6, 14):
        with ape.reverts(tournaments.WrongTurnout, turnout=turnout):
            tournament.call(turnout)
    assert tournament.call(7).emitted("RoundCalled") == [(1, 2, 7)]


@pytest.mark.rule("C2", "C3")
def test_the_finals_survivors_split_all_the_fees_and_the_best_of_them_is_champion(
    new_tournament, tournaments, crowd, bank, developers
):
    tournament = new_tournament(20)
    [qualifier] = tournament.seat(crowd[:13])
    scorers = won_by(qualifier, 6)
    [final] = tournament.seat(crowd[:13])
    folk = [seat for seat in range(13) if seat not in final.wolves]
    best = max(seat for seat in folk if crowd[seat] in scorers)
    survivors = sorted([best, *[seat for seat in folk if crowd[seat] not in scorers][:2]])
    final.speak(*survivors)
    final.defeat_the_pack().finish()

    even = 40 * TOKEN // 3
    assert bank.awards(crowd[:20]) == dict(zip(survivors, [even + 1, even, even], strict=True))
    assert (bank.balance(tournaments), bank.balance(developers)) == (0, 0)
    assert final.emitted("Crowned") == [(1, final.id, crowd[best].address)]
    assert (tournament.books.stage, tournament.books.champion) == (
        Stage.FINISHED,
        crowd[best].address,
    )
    for attempt in (lambda: tournament.call(13), lambda: tournament.submit("refund", crowd[19])):
        with ape.reverts(tournaments.WrongTournamentStage, stage=Stage.FINISHED):
            attempt()


@pytest.mark.rule("C3")
def test_a_tie_for_the_title_goes_by_the_lot_of_the_finals_block(new_tournament, crowd):
    for _ in range(3):
        tournament = new_tournament(13)
        tournament.call(0)
        [final] = tournament.seat(crowd[:13])
        lot, tied = final.record.block_hash, [wallet.address for wallet in won_by(final, 8)]
        assert tournament.books.champion == max(tied, key=lambda a: keccak(words(lot, int(a, 16))))


@pytest.mark.rule("C2", "G1")
def test_a_finals_prize_can_be_disputed_in_the_court(jurors, new_tournament, bench, crowd, bank):
    tournament = new_tournament(13)
    tournament.call(0)
    [final] = tournament.seat(crowd[:13])
    final.speak(final.seeress)
    final.defeat_the_pack().settle()
    case = bench.file(final, final.wolves[0], [final.seeress]).draw().hear(*[50] * 5)
    final.finish()
    case.close()
    awards = bank.awards(final.wallets)
    assert (awards[final.seeress], sum(awards.values())) == (13 * TOKEN, 25 * TOKEN)
    assert sum(bank.awards(jurors).values()) == TOKEN
