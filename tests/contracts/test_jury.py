"""Drawing a jury, and its sealed ballots."""

from collections import Counter

import ape
import pytest
from eth_utils import keccak

from nightwolf_client.chain.court import Stage
from nightwolf_client.chain.signing import words
from tests.contracts import sending
from tests.contracts.bank import DAY, HOUR
from tests.contracts.sending import set_next_timestamp

pytestmark = pytest.mark.rule("G2")


def settle(table):
    table.speak(table.seeress)
    table.defeat_the_pack().settle()
    return table


def by_lot(case, pool):
    """The draw, as an outsider can repeat it: from the pool in order, and the filing's block."""
    left, lot = list(pool), case.filing.block_hash
    ranks = (int.from_bytes(keccak(words(lot, case.table.id, case.seat, n))) for n in range(5))
    return [left.pop(rank % len(left)) for rank in ranks]


def test_the_jury_is_five_who_staked_before_the_opening_and_did_not_play(bench, crowd, new_table):
    bench.enlist(*crowd[10:22])
    bench.resign(crowd[14])
    set_next_timestamp(bench.resign(crowd[15]).timestamp + DAY)
    table = new_table().deal()
    bench.enlist(crowd[15], *crowd[22:30])
    settle(table)
    for seat in range(6):
        case = bench.file(table, seat, [seat + 1]).draw()
        assert case.jurors == by_lot(case, [crowd[13], *crowd[16:22]])
    assert case.drawing.emitted("JuryDrawn")[0][3] == case.drawing.timestamp + 48 * HOUR


def test_a_stake_in_the_second_of_the_opening_is_too_late(bench, crowd, new_table):
    bench.enlist(*crowd[20:24])
    table, payment = new_table(), bench.staking(crowd[24])
    set_next_timestamp(opening := sending.next_timestamp() + 100)
    bench.submit("enlist", payment)
    set_next_timestamp(opening)
    assert settle(table.deal()).record.verdict.opened_at == opening
    assert bench.file(table, 0, [1]).books.stage is Stage.HEARD


def test_nothing_after_the_filing_changes_the_jury(bench, crowd, new_table, court):
    bench.enlist(*(pool := crowd[20:40]))
    case = bench.file(settle(new_table().deal()), 0, [1])
    foreseen = by_lot(case, pool)
    for juror in foreseen:
        bench.resign(juror)
    bench.enlist(*crowd[40:45])
    sending.mine(50)
    for dropped in range(20):
        with ape.reverts(court.WrongPool):
            case.submit("draw", [case.pool[0] ^ 1 << dropped])
    assert case.draw().jurors == foreseen
    with ape.reverts(court.WrongCaseStage, stage=Stage.VOTING):
        case.draw()


def test_a_lot_that_the_chain_has_forgotten_is_not_cast_again(bench, settled, court, chain):
    case = bench.file(settled, 0, [1])
    chain.provider.set_code("0x0000F90827F1C53a10cb7A02335B175320002935", b"")  # EIP-2935
    sending.mine(256)
    with ape.reverts(court.NoLot):
        case.draw()


def test_a_jury_is_drawn_within_a_day(bench, settled, court):
    first, second = (bench.file(settled, seat, [seat + 1]) for seat in (0, 2))
    set_next_timestamp(first.filing.timestamp + DAY - 1)
    first.draw()
    set_next_timestamp(second.filing.timestamp + DAY)
    with ape.reverts(court.WrongCaseStage, stage=Stage.HEARD):
        second.draw()


def test_a_pool_with_gaps_and_in_several_words_is_drawn_from_in_order(bench, crowd, new_table):
    steady, restless = crowd[14:24], crowd[24:64]
    bench.enlist(*steady, *restless)
    for _ in range(6):  # The last time, they get places 250 to 289.
        left = [bench.resign(wallet) for wallet in restless]
        set_next_timestamp(left[-1].timestamp + DAY)
        bench.enlist(*restless)
    table = settle(new_table().deal())
    for seat in range(12):
        case = bench.file(table, seat, [seat + 1]).draw()
        assert (len(case.pool), case.jurors) == (2, by_lot(case, crowd[14:64]))


@pytest.mark.long
@pytest.mark.as_built
@pytest.mark.timeout(900)
def test_a_draw_from_a_thousand_costs_about_what_one_from_ten_does(bench, newcomers, new_table):
    pool, costs, drawn = [], {}, Counter()
    for game, size in enumerate((10, 1_000), 1):
        pool += (new := newcomers(size - len(pool)))
        bench.enlist(*new)
        table = settle(new_table(game=game).deal())
        cases = [bench.file(table, seat, [seat + 1]).draw() for seat in range(12)]
        assert [each.jurors for each in cases] == [by_lot(each, pool) for each in cases]
        drawn.update(pool.index(juror) // 256 for each in cases for juror in each.jurors)
        costs[size] = cases[1].filing.gas_used, cases[1].drawing.gas_used
    print("Gas to file and to draw, by jurors:", costs)  # noqa: T201
    assert drawn.keys() == {0, 1, 2, 3}
    assert costs[1_000] == pytest.approx(costs[10], rel=0.15)


# Ballots


def test_ballots_are_sealed_for_two_days_and_then_opened_for_one(case, court):
    set_next_timestamp(case.deadline - 1)
    assert case.seal(0, 75).emitted("JurorSealed") == [(1, case.seat, 0)]
    set_next_timestamp(case.deadline - 1)
    case.seal(1, 75)
    set_next_timestamp(case.deadline - 1)
    with ape.reverts(court.WrongCaseStage, stage=Stage.VOTING):
        case.open(0)
    set_next_timestamp(case.deadline)
    with ape.reverts(court.WrongCaseStage, stage=Stage.OPENING):
        case.seal(2, 75)
    set_next_timestamp(case.deadline + DAY - 1)
    assert case.open(0).emitted("JurorOpened") == [(1, case.seat, 0, 75)]
    set_next_timestamp(case.deadline + DAY)
    with ape.reverts(court.WrongCaseStage, stage=Stage.HEARD):
        case.open(1)


def test_a_full_jury_need_not_wait_but_keeps_all_its_time_to_open(case):
    for juror in range(5):
        assert case.books.stage is Stage.VOTING
        case.seal(juror, 0)
    for juror in range(4):
        case.open(juror)
    set_next_timestamp(case.deadline + DAY - 1)
    case.open(4)
    assert case.books.stage is Stage.HEARD


def test_a_ballot_is_a_jurors_own_and_the_last_one_stands(case, court):
    with ape.reverts(court.NotSignedByWallet, wallet=case.jurors[0].address):
        case.submit("postBallot", case.ballot(0, 1, signer=case.jurors[1]))
    with ape.reverts(court.NotAJuror, juror=5):
        case.submit("postBallot", case.ballot(5, 1, signer=case.jurors[1]))
    case.submit("postBallot", first := case.ballot(0, 1))
    replaced = case.opening(0)
    case.seal(0, 100, number=1)
    with ape.reverts(court.StaleBallot, seat=0):
        case.submit("postBallot", first)
    set_next_timestamp(case.deadline)
    with ape.reverts(court.WrongOpening, seat=0):
        case.submit("openBallot", replaced)
    assert case.open(0).emitted("JurorOpened")[0][3] == 100


@pytest.mark.rule("S3")
def test_a_juror_whose_attestation_has_lapsed_cannot_vote(case, issuer, identity):
    issuer.revoke(sending.read(identity, "attestationOf", case.jurors[0]))
    with ape.reverts(identity.NotAttested, wallet=case.jurors[0].address):
        case.seal(0, 100)


def test_a_ballot_counts_in_no_other_case(case, bench, settled, court):
    other = bench.file(settled, settled.wolves[1], [settled.innocents[0]]).draw()
    _, *ballot = case.ballot(0, 4)
    with ape.reverts(court.NotSignedByWallet, wallet=case.jurors[0].address):
        other.submit("postBallot", (other.jurors.index(case.jurors[0]), *ballot))


def test_a_ballot_is_opened_once_and_only_to_one_of_the_five_choices(case, court):
    case.submit("postBallot", case.ballot(0, 5))
    case.seal(1, 25)
    set_next_timestamp(case.deadline)
    with ape.reverts(court.NoSuchRelief, choice=5):
        case.open(0)
    case.open(1)
    with ape.reverts(court.WrongOpening, seat=1):
        case.open(1)
