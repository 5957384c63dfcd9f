"""Bringing a case, and replying to it."""

import ape
import pytest

from nightwolf_client import Phase
from nightwolf_client.chain.court import Exhibit, Plea, Stage
from nightwolf_client.chain.structs import ZERO, Signature, to_bits
from tests.contracts.bank import TOKEN
from tests.contracts.court import PLEA, Case
from tests.contracts.sending import set_next_timestamp

pytestmark = pytest.mark.rule("G1")

SHARE = 56_875 * TOKEN // 10_000


def test_a_player_files_with_a_bond_a_statement_and_evidence(bench, settled, court, bank):
    plea = Plea("Þau svindluðu.", (Exhibit(1, 2, "Phone me", Signature(b"\1" * 32, ZERO)),))
    filing = bench.file(settled, 0, [1, 2], plea).filing
    assert filing.emitted("CaseFiled") == [(1, 0, 0b110, plea, (0b11111,))]
    assert (bank.balance(court), bank.balance(settled.wallets[0])) == (26 * TOKEN, 0)


def test_a_case_is_filed_within_the_grievance_window(bench, settled, game):
    settled.wait_until(settled.record.deadline - 2)
    bond = (case := Case(bench, settled, 0)).bond([1])
    late = (other := Case(bench, settled, 2)).bond([3])
    settled.wait_until(settled.record.deadline - 1)
    case.file([1], bond=bond)
    settled.wait_until(settled.record.deadline)
    with ape.reverts(game.TooLate):
        other.file([3], bond=late)
    settled.finish()
    with ape.reverts(game.WrongPhase, phase=Phase.FINALIZED):
        other.file([3], bond=late)


def test_it_is_about_the_game_as_it_was_settled(bench, settled, game):
    with ape.reverts(game.WrongVerdict):
        Case(bench, settled, 0).file([1], verdict=settled.record.verdict._replace(opened_at=2**40))


def test_a_void_game_has_nothing_to_dispute(bench, staked, court):
    staked.settle()
    with ape.reverts(court.GameWasVoid):
        bench.file(staked, 0, [1])


def test_only_a_player_of_the_game_files_and_in_their_own_name(bench, settled, court, crowd):
    for seat, payer in [(0, crowd[20]), (0, settled.wallets[2]), (13, crowd[13])]:
        case = Case(bench, settled, seat)
        with ape.reverts(court.NotThePlayer, wallet=payer.address):
            case.file([1], bond=case.bond([1], payer=payer))


def test_each_player_brings_one_case(bench, settled, court):
    bench.file(settled, 0, [1])
    with ape.reverts(court.AlreadyFiled):
        bench.file(settled, 0, [2])
    assert bench.file(settled, 1, [0]).books.stage is Stage.DRAWING


@pytest.mark.parametrize("accused", [[], [0], [0, 1], [13], [1, 63]])
def test_it_is_against_others_in_the_game(bench, settled, court, accused):
    with ape.reverts(court.WrongAccused):
        bench.file(settled, 0, accused)


def test_nobody_is_tried_twice_for_one_game(bench, settled, court):
    bench.file(settled, 0, [1, 12])
    bench.file(settled, 2, [3])
    with ape.reverts(court.AlreadyAccused, seats=to_bits([3, 12])):
        bench.file(settled, 4, [3, 5, 12])


def test_a_plea_has_a_statement_and_a_limit(bench, settled, court):
    longest = Plea("a" * 11_840)
    assert longest.size == 12_000
    with ape.reverts(court.NoStatement):
        bench.file(settled, 0, [1], Plea(""))
    with ape.reverts(court.PleaTooLong, limit=12_000):
        bench.file(settled, 0, [1], Plea(longest.statement + "a"))
    case = bench.file(settled, 0, [1], longest)
    with ape.reverts(court.PleaTooLong, limit=12_000):
        case.reply(1, Plea(longest.statement + "a"))


def test_whoever_relays_a_filing_can_change_none_of_it(bench, settled, token):
    case = Case(bench, settled, 0)
    for accused, plea in [([2], PLEA), ([1], Plea("Other words"))]:
        with ape.reverts(token.ERC3009InvalidSignature):
            case.file(accused, plea, bond=case.bond([1]))


@pytest.mark.usefixtures("case")
def test_only_the_awards_of_the_accused_stay_frozen(settled, court, bank):
    settled.finish()
    assert bank.awards(settled.wallets) == {settled.innocents[0]: SHARE}
    assert (bank.balance(court), bank.pot(1).frozen) == (26 * TOKEN + SHARE, 0)


@pytest.mark.rule("R2")
@pytest.mark.usefixtures("jurors")
def test_stakes_are_frozen_as_new_tokens_are(new_staked, bench, court, bank):
    table = new_staked().deal()
    table.speak(table.seeress, table.innocents[0])
    table.defeat_the_pack().settle()
    bench.file(table, table.wolves[0], [table.seeress])
    bench.file(table, table.wolves[1], [table.innocents[0]])
    table.finish()
    assert (bank.awards(table.wallets), bank.balance(court)) == ({}, (25 + 2 + 26) * TOKEN)


def test_each_of_the_accused_replies_once(bench, settled, court):
    case, plea = bench.file(settled, 0, [1, 2]), Plea("We were lucky.")
    assert case.reply(1, plea).emitted("Replied") == [(1, 0, 1, plea)]
    for seat in (0, 1, 3):
        with ape.reverts(court.NoRightOfReply, seat=seat):
            case.reply(seat)
    case.draw().reply(2)
    assert case.books.replied == 0b110


def test_a_reply_is_in_the_accuseds_own_words(case, settled, court):
    seat, wallets = settled.seeress, settled.wallets
    with_exhibit = PLEA._replace(exhibits=(Exhibit(1, 0, "x", Signature(ZERO, ZERO)),))
    for changes in [
        {"signer": wallets[case.seat]},
        *({"signed_plea": each} for each in (Plea("Other"), with_exhibit)),
    ]:
        with ape.reverts(court.NotSignedByWallet, wallet=wallets[seat].address):
            case.reply(seat, **changes)
    forged = settled.record.verdict._replace(players=[wallets[case.seat].address] * 13)
    with ape.reverts(court.WrongVerdict):
        case.reply(seat, signer=wallets[case.seat], verdict=forged)


def test_a_reply_comes_before_the_ballots_close(case, settled, court):
    case.seal(0, 50)
    set_next_timestamp(case.deadline)
    with ape.reverts(court.WrongCaseStage, stage=Stage.OPENING):
        case.reply(settled.seeress)


@pytest.mark.rule("E4", "G3")
def test_a_player_who_only_spoke_before_falling_is_eligible(table):
    victim, idler = table.innocents[:2]
    table.speak(victim, table.seeress)
    table.take(victim)
    table.defeat_the_pack().settle()
    eligible = table.record.verdict.eligible
    assert (eligible >> victim & 1, eligible >> idler & 1) == (1, 0)
