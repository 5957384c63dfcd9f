"""A case's verdict, and where its tokens go."""

import itertools
import statistics

import ape
import pytest

from nightwolf_client import Kind
from nightwolf_client.chain.court import RELIEFS, Payout, Ruling, Stage
from tests.contracts.bank import DAY, TOKEN
from tests.contracts.sending import set_next_timestamp

pytestmark = pytest.mark.rule("G3")

SHARE = 56_875 * TOKEN // 10_000


def closed(case, *percents):
    case.hear(*percents).table.finish()
    return case.close()


def paid(receipt, payout):
    return {wallet: wei for *_, kind, wallet, wei in receipt.emitted("CasePaid") if kind == payout}


def bond_of(case, bank):
    return bank.balance(case.table.wallets[case.seat])


@pytest.mark.rule("G2")
def test_the_verdict_is_the_lower_median_of_any_three_to_five_votes(case, chain):
    case.table.finish()
    for count in (3, 4, 5):
        for votes in list(itertools.combinations_with_replacement(RELIEFS, count))[::3]:
            with chain.isolate():
                [(*_, ruling, percent)] = case.hear(*votes[::-1]).close().emitted("CaseClosed")
            assert (ruling, percent) == (Ruling.DECIDED, statistics.median_low(votes))


@pytest.mark.parametrize("percent", [25, 50, 75, 100])
def test_relief_pays_the_jurors_a_token_and_the_other_eligible_players_the_rest(
    case, settled, bank, court, percent
):
    closed(case, *[percent] * 5)
    relief, others = SHARE * percent // 100, [settled.innocents[0], *settled.wolves]
    expected = dict.fromkeys(others, (relief - TOKEN) // 5)
    expected[settled.innocents[0]] += SHARE
    expected |= {settled.seeress: SHARE - relief} if percent < 100 else {}
    assert bank.awards(settled.wallets) == expected
    assert bank.awards(case.jurors) == dict.fromkeys(range(5), TOKEN // 5)
    assert (bond_of(case, bank), bank.balance(court)) == (TOKEN, 25 * TOKEN)


def test_with_no_relief_the_jurors_share_the_bond(case, settled, bank):
    closed(case, 0, 0, 0, 100, 100)
    assert bank.awards(settled.wallets) == {settled.seeress: SHARE, settled.innocents[0]: SHARE}
    assert (bank.awards(case.jurors), bond_of(case, bank)) == (
        dict.fromkeys(range(5), TOKEN // 5),
        0,
    )


def test_a_small_relief_is_all_the_jurors_and_the_bond_returns(jurors, new_table, bench, bank):
    table = new_table().deal()
    table.speak(*table.innocents[:4])
    table.defeat_the_pack().settle()
    case = bench.file(table, table.wolves[0], [table.innocents[0]]).draw()
    relief = 11_375 * TOKEN // 4_000 // 4
    assert paid(closed(case, *[25] * 5), Payout.RELIEF) == {}
    assert (sum(bank.awards(jurors).values()), bond_of(case, bank)) == (relief, TOKEN)


def test_a_verdict_against_one_with_no_award_is_no_relief(settled, bench, bank):
    case = bench.file(settled, settled.wolves[0], [settled.wolves[1]]).draw()
    closed(case, *[100] * 5)
    assert (sum(bank.awards(case.jurors).values()), bond_of(case, bank)) == (TOKEN, 0)


def test_a_juror_who_casts_no_vote_or_never_opens_it_loses_a_token_to_the_rest(case, bench, bank):
    case.seal(3, 100)
    case.hear(50, 50, 50).table.finish()
    set_next_timestamp(case.deadline + DAY)
    fined = [(1, case.seat, juror.address, TOKEN) for juror in case.jurors[3:]]
    assert case.close().emitted("JurorFined") == fined
    assert bank.awards(case.jurors) == dict.fromkeys(range(3), TOKEN)
    assert [bench.juror(juror).stake // TOKEN for juror in case.jurors] == [5, 5, 5, 4, 4]


@pytest.mark.parametrize(("votes", "fines"), [((), 0), ((100,), 4), ((100, 100), 3)])
def test_with_fewer_than_three_votes_the_case_lapses(case, settled, bank, court, votes, fines):
    assert closed(case, *votes).emitted("CaseClosed") == [(1, case.seat, Ruling.LAPSED, 0)]
    assert bank.awards(settled.wallets) == {settled.seeress: SHARE, settled.innocents[0]: SHARE}
    assert (sum(bank.awards(case.jurors).values()), bond_of(case, bank)) == (fines * TOKEN, TOKEN)
    assert bank.balance(court) == (25 - fines) * TOKEN
    serving = [case.bench.juror(juror).is_serving for juror in case.jurors]
    assert serving == [place < len(votes) for place in range(5)]


@pytest.mark.parametrize("lack", ["a fifth juror", "a draw"])
def test_so_does_one_with_no_jury(settled, bench, jurors, bank, lack):
    if lack == "a fifth juror":
        bench.resign(jurors[0])
    case = bench.file(settled, settled.wolves[0], [settled.seeress])
    settled.finish()
    if lack == "a draw":
        set_next_timestamp(case.filing.timestamp + DAY)
    assert case.close().emitted("CaseClosed") == [(1, case.seat, Ruling.LAPSED, 0)]
    assert (bank.awards(settled.wallets)[settled.seeress], bond_of(case, bank)) == (SHARE, TOKEN)


def test_two_cases_in_one_game_each_move_their_own_accuseds_award(
    case, settled, bench, bank, court
):
    other = bench.file(settled, settled.seeress, [settled.innocents[0], settled.wolves[0]]).draw()
    first, second = closed(case, *[100] * 5), closed(other, *[50] * 5)
    [seeress, innocent, *wolves] = (
        settled.wallets[seat].address
        for seat in (settled.seeress, settled.innocents[0], *settled.wolves)
    )
    assert paid(first, Payout.RELIEF).keys() == {innocent, *wolves}
    assert paid(second, Payout.RELIEF).keys() == {seeress, *wolves[1:]}
    assert (paid(first, Payout.AWARD), paid(second, Payout.AWARD)) == ({}, {innocent: SHARE // 2})
    assert bank.balance(court) == 25 * TOKEN


@pytest.mark.rule("E3")
@pytest.mark.usefixtures("jurors")
def test_leftover_wei_of_relief_go_to_the_lowest_seats(new_table, bench, bank, court):
    table = new_table().deal()
    table.speak(*table.innocents[:3], *table.wolves)
    table.defeat_the_pack().settle()
    case = bench.file(table, table.wolves[0], [table.innocents[2]]).draw()
    shares = list(paid(closed(case, *[100] * 5), Payout.RELIEF).values())
    even, leftover = divmod(11_375 * TOKEN // 3_000 - TOKEN, 6)
    assert leftover
    assert shares == [even + 1] * leftover + [even] * (6 - leftover)
    assert bank.balance(court) == 25 * TOKEN


def test_if_every_eligible_player_is_accused_the_relief_is_the_plaintiffs(settled, bench):
    idler = settled.innocents[1]
    case = bench.file(settled, idler, set(range(13)) - {idler}).draw()
    relief = paid(closed(case, *[100] * 5), Payout.RELIEF)
    assert relief == {settled.wallets[idler].address: 2 * SHARE - TOKEN}


@pytest.mark.rule("G1")
def test_a_case_closes_once_when_it_is_heard_and_its_game_is_final(case, settled, court):
    with ape.reverts(court.WrongCaseStage, stage=Stage.VOTING):
        case.close()
    case.hear(*[50] * 5)
    with ape.reverts(court.GameNotFinal):
        case.close()
    settled.finish()
    with ape.reverts(court.WrongVerdict):
        case.submit("close", settled.record.verdict._replace(eligible=1))
    case.close()
    with ape.reverts(court.WrongCaseStage, stage=Stage.CLOSED):
        case.close()


@pytest.mark.parametrize("votes", [None, 0, 2, 5])
def test_voiding_a_game_closes_its_cases_and_returns_their_bonds(
    settled, bench, bank, court, jurors, votes
):
    case = bench.file(settled, settled.wolves[0], [settled.seeress])
    if votes == 5:
        case.draw().hear(0, 0, 0, 0, 0)
    elif votes is not None:
        case.draw()
        for juror in range(votes):
            case.seal(juror, 0)
    settled.prove_omission(settled.sign(Kind.SPOKE, settled.innocents[1], day=0))
    assert case.books.stage is Stage.HEARD
    assert case.close().emitted("CaseClosed") == [(1, case.seat, Ruling.VOIDED, 0)]
    assert (bank.awards([*settled.wallets, *jurors]), bond_of(case, bank)) == ({}, TOKEN)
    assert [bench.juror(juror) for juror in jurors] == [(5 * TOKEN, n, 0, 0) for n in range(1, 6)]
    assert bank.balance(court) == 25 * TOKEN
