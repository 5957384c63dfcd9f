"""A move for which the oracle gave a receipt, and which it then left out."""

import ape
import pytest

from nightwolf_client import KeyWallet, Kind, Outcome, Phase
from nightwolf_client.chain.saga import Recast
from nightwolf_client.chain.structs import NOBODY, ZERO, Fault, to_seats
from tests.contracts.bank import TOKEN
from tests.contracts.evidence import evidence

SIGRID, GUNNAR, AUD = 0, 1, 2
MOVES = [Kind.NOMINATE, Kind.VOTE, Kind.HUNT, Kind.SCAN, Kind.FEINT, Kind.PROTECT, Kind.REENTER]


def second_day(table, kind, standing):
    """Settles a game whose second day has these moves of one kind, as numbers by seat."""
    table.day_two().nominate(6, 6)
    for seat, number in standing.items():
        table.play(kind, seat, target_of(kind), number=number)
    table.settle()


def target_of(kind):
    return 6 if kind in (Kind.NOMINATE, Kind.SCAN, Kind.PROTECT) else NOBODY


def move(table, kind, seat, number=0, day=2):
    return table.sign(kind, seat, target_of(kind), number=number, day=day)


def is_provable(table, game, omitted):
    try:
        proof = table.prove_omission(omitted)
    except game.NothingOmitted:
        return False
    assert proof.emitted("GameForfeited") == [(1, Fault.OMISSION)]
    assert table.status[0] == Phase.FINALIZED
    return True


@pytest.fixture
def won(staked):
    """A Staked game that the seeress has won, and a hunt that it left out."""
    staked.speak(staked.seeress)
    omitted = staked.sign(Kind.HUNT, staked.wolves[1], staked.seeress)
    staked.defeat_the_pack().settle()
    return staked, omitted


@pytest.mark.parametrize("kind", MOVES, ids=lambda kind: kind.name)
def test_any_kind_of_move_that_was_left_out_voids_the_game(friendly, game, kind):
    second_day(friendly, kind, {SIGRID: 0, AUD: 0})
    assert not is_provable(friendly, game, move(friendly, kind, SIGRID))
    assert not is_provable(friendly, game, move(friendly, kind, AUD))
    assert is_provable(friendly, game, move(friendly, kind, GUNNAR))


@pytest.mark.rule("P3", "N1", "V3")
@pytest.mark.parametrize("kind", [Kind.VOTE, Kind.HUNT, Kind.PROTECT], ids=lambda kind: kind.name)
@pytest.mark.parametrize("stands", [0, 2])
def test_so_does_an_earlier_move_used_in_place_of_the_last(friendly, game, kind, stands):
    second_day(friendly, kind, {SIGRID: 9, GUNNAR: stands, AUD: 7})
    for number in range(stands + 1):
        assert not is_provable(friendly, game, move(friendly, kind, GUNNAR, number))
    assert is_provable(friendly, game, move(friendly, kind, GUNNAR, stands + 1))


@pytest.mark.rule("P3")
@pytest.mark.parametrize("number", [0, 2])
def test_so_does_a_relayed_ballot_that_was_posted_and_left_unopened(friendly, game, number):
    ballot = friendly.put_to_vote(6).post_ballot(GUNNAR, 6, number)
    friendly.vote(AUD, NOBODY, number)
    friendly.settle()
    assert not is_provable(friendly, game, move(friendly, Kind.VOTE, AUD, number))
    for earlier in range(number):
        assert not is_provable(friendly, game, move(friendly, Kind.VOTE, GUNNAR, earlier))
    assert is_provable(friendly, game, ballot)


@pytest.mark.parametrize("kind", [Kind.HUNT, Kind.PROTECT], ids=lambda kind: kind.name)
def test_a_move_of_another_kind_is_no_excuse(friendly, game, kind):
    second_day(friendly, Kind.FEINT, {SIGRID: 0})
    assert is_provable(friendly, game, move(friendly, kind, SIGRID))


@pytest.mark.parametrize("day", [1, 3])
def test_nor_is_the_same_move_on_another_day(friendly, game, day):
    second_day(friendly, Kind.HUNT, {SIGRID: 0})
    assert is_provable(friendly, game, move(friendly, Kind.HUNT, SIGRID, day=day))


@pytest.mark.rule("E4")
def test_speech_counts_as_left_out_only_if_the_speaker_is_not_eligible(won, game):
    table, _ = won
    for seat in to_seats(table.record.verdict.eligible):
        assert not is_provable(table, game, table.sign(Kind.SPOKE, seat, day=0))
    assert is_provable(table, game, table.sign(Kind.SPOKE, table.innocents[0], day=0))


@pytest.mark.parametrize("kind", [Kind.JOIN, Kind.READY, Kind.DECLINE], ids=lambda kind: kind.name)
def test_a_receipt_for_a_move_that_no_game_records_proves_nothing(friendly, game, kind):
    friendly.settle()
    assert not is_provable(friendly, game, move(friendly, kind, SIGRID))


def test_a_game_that_ends_by_day_needs_none_of_that_days_secret_moves(won, game):
    table, _ = won
    assert not is_provable(table, game, move(table, Kind.PROTECT, SIGRID, day=3))
    assert is_provable(table, game, move(table, Kind.NOMINATE, table.seeress, day=3))


def test_the_proof_must_come_within_the_grievance_window(won, game):
    table, omitted = won
    table.wait_until(deadline := table.record.deadline)
    with ape.reverts(game.TooLate, deadline=deadline):
        table.prove_omission(omitted)


def test_the_windows_last_second_will_do(won):
    table, omitted = won
    table.wait_until(table.record.deadline - 1)
    table.prove_omission(omitted)
    assert table.record.result.outcome is Outcome.VOID


def test_the_receipt_must_be_the_oracles_and_for_this_game(won, game, accounts):
    table, omitted = won
    verdict, proof = table.record.verdict, evidence(table, 1)
    for other in accounts[1:9]:
        with ape.reverts(game.NotTheOracle, caller=other.address):
            table.submit("proveOmission", verdict, table.receipt(omitted, issuer=other), proof)
    with ape.reverts(game.NotTheOracle):
        table.prove_omission(omitted.model_copy(update={"game": 2}))


def test_the_verdict_must_be_the_games(won, game):
    table, _ = won
    receipt = table.receipt(table.sign(Kind.SPOKE, table.seeress, day=0))
    for eligible in range(2**13 - 8, 2**13):
        forged = table.record.verdict._replace(eligible=eligible)
        with ape.reverts(game.WrongVerdict):
            table.submit("proveOmission", forged, receipt, evidence(table, 1))


@pytest.mark.parametrize("forged", ["poll", "leaves", "recasts", "moves", "day"])
def test_the_evidence_must_be_what_the_game_recorded(friendly, game, forged):
    kind = Kind.HUNT if forged == "moves" else Kind.VOTE
    second_day(friendly, kind, {SIGRID: 9})
    true, receipt = evidence(friendly, 2), friendly.receipt(move(friendly, kind, SIGRID, 9))
    for number in range(8):
        poll = true.poll._replace(voters=number << 1)
        forgery = {
            "poll": true._replace(poll=poll),
            "leaves": true._replace(leaves=[*true.leaves, *[ZERO] * (number + 1)]),
            "recasts": true._replace(recasts=[Recast(SIGRID, number)]),
            "moves": true._replace(moves=[each._replace(number=number) for each in true.moves]),
            "day": evidence(friendly, 3),
        }[forged]
        with ape.reverts(game.WrongEvidence):
            friendly.submit("proveOmission", friendly.record.verdict, receipt, forgery)


class TestAfterTheProof:
    def test_the_stakes_go_back_and_the_players_share_the_bond(self, won, bank, game):
        table, omitted = won
        bank.deposit(table.wallets[0], 5)
        table.prove_omission(omitted)
        with ape.reverts(game.WrongPhase, phase=Phase.FINALIZED):
            table.submit("finalize", table.record.verdict)
        [pot] = table.emitted("PotGathered")
        assert bank.submit("refund", *pot).emitted("PotRefunded") == [(1,)]
        for seat in range(13):
            table.claim(seat, table.wallets[seat])
        assert bank.deposits(table.wallets) == [2 * TOKEN + 5] + [2 * TOKEN] * 12
        assert list(map(bank.balance, table.wallets)) == [2 * TOKEN] * 13
        assert (bank.balance(bank.treasury), bank.pot(1)[:2]) == (26 * TOKEN + 5, (0, 0))

    def test_they_go_back_once_to_their_owners_and_not_before(self, won, bank, treasury):
        table, omitted = won
        [(game_id, players, amounts)] = table.emitted("PotGathered")
        with ape.reverts(treasury.NothingToRefund):
            bank.submit("refund", game_id, players, amounts)
        table.prove_omission(omitted)
        for _ in range(8):
            with ape.reverts(treasury.NothingToRefund):
                bank.submit("refund", game_id, [KeyWallet(), *players[1:]], amounts)
        bank.submit("refund", game_id, players, amounts)
        with ape.reverts(treasury.NothingToRefund):
            bank.submit("refund", game_id, players, amounts)

    @pytest.mark.rule("M2")
    def test_a_friendlys_tokens_go_back(self, friendly, bank):
        friendly.speak(friendly.seeress)
        friendly.defeat_the_pack().settle()
        friendly.prove_omission(move(friendly, Kind.FEINT, SIGRID, day=1))
        friendly.lobby.refund(host := friendly.lobby.host)
        assert (bank.balance(host), bank.awards(friendly.wallets)) == (7 * TOKEN, {})

    @pytest.mark.rule("M1", "R1")
    def test_a_standard_game_mints_nothing_and_its_re_entry_bonds_go_back(self, table, bank):
        bank.deposit(wallet := table.wallets[seat := table.innocents[0]], TOKEN)
        table.speak(table.seeress)
        table.take(seat)
        table.reenter(seat)
        table.until(Phase.COUNCIL).defeat_the_pack().settle()
        assert bank.account(wallet).deposit == 0
        table.prove_omission(move(table, Kind.FEINT, SIGRID))
        bank.submit("refund", *table.emitted("PotGathered")[0])
        assert bank.account(wallet).deposit == bank.supply == TOKEN
