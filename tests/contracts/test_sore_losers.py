"""The Live guarantee. Whatever a player tries, the game settles and the oracle loses nothing."""

import ape
import pytest
from eth_utils import keccak

from nightwolf_client import KeyWallet, Kind, Outcome, Phase
from nightwolf_client.chain import signing
from nightwolf_client.chain.structs import NOBODY, Opening, SealedBallot, Signature
from nightwolf_client.chain.words import words
from tests.contracts.bank import DAY, MINUTE, TOKEN
from tests.contracts.sending import read, send, set_next_timestamp


@pytest.fixture
def table(staked):
    return staked


@pytest.fixture
def loser(table):
    """A nightwolf, in a game that the innocents will win."""
    return table.wolves[-1]


@pytest.fixture
def no_harm(table, game, bank):
    """Plays the game out. None of the moves given, each with its receipt, faults the oracle."""

    def no_harm(*receipted):
        table.speak(table.seeress)
        if table.record.phase in (Phase.VOTE, Phase.REVEAL):
            table.until(Phase.DUSK)
        assert table.defeat_the_pack().settle().outcome is Outcome.INNOCENTS
        for move in receipted:
            with ape.reverts(game.NothingOmitted):
                table.prove_omission(move)
        table.finish()
        assert sum(bank.awards(table.wallets).values()) == 26 * TOKEN
        assert bank.bond == 26 * TOKEN

    return no_harm


def post_anything(table, seat, number, commitment):
    """A ballot that no client would make."""
    move = signing.move_hash(Kind.VOTE, table.id, table.record.day, seat, number, commitment)
    signature = signing.sign(table.keys[seat].seat_key, signing.move_digest(table.deployment, move))
    ballot = SealedBallot(seat, number, commitment, Signature.split(signature))
    table.submit("postBallot", table.roster, ballot)


@pytest.mark.rule("P3")
def test_replacing_a_receipted_ballot_through_the_relay(table, loser, no_harm):
    table.put_to_vote(loser)
    no_harm(table.vote(loser, loser), table.vote(loser, NOBODY, number=1))


@pytest.mark.rule("P3")
@pytest.mark.parametrize("number", [2, 3, 4], ids=["lower", "the same", "higher"])
def test_replacing_a_receipted_ballot_on_chain_at_the_last_second(table, loser, no_harm, number):
    receipted = table.put_to_vote(loser).vote(loser, NOBODY, number=3)
    table.wait_until(table.record.deadline - 1)
    table.post_ballot(loser, loser, number=number)
    no_harm(receipted)


def test_posting_the_very_ballot_that_the_relay_holds(table, loser, no_harm):
    receipted = table.put_to_vote(loser).vote(loser, NOBODY)
    table.submit("postBallot", table.roster, receipted.as_sealed)
    no_harm(receipted)


@pytest.mark.rule("P4")
def test_withholding_an_opening_with_the_highest_number_there_is(table, loser, no_harm):
    receipted = table.put_to_vote(loser).vote(loser, loser)
    post_anything(table, loser, 2**256 - 1, b"\xff" * 32)
    assert table.until(Phase.DUSK).record.days[-1].ballots[loser] is None
    no_harm(receipted)


@pytest.mark.rule("P4")
@pytest.mark.parametrize("choice", [13, 256, 2**256 - 1])
def test_opening_a_ballot_for_a_seat_that_is_not_there(table, loser, no_harm, choice):
    opening = Opening(loser, choice, bytes(32))
    post_anything(table.put_to_vote(0), loser, 0, keccak(words(*opening)))
    table.until(Phase.REVEAL).submit("openBallot", opening)
    assert table.until(Phase.DUSK).record.days[-1].ballots[loser] is None
    no_harm()


@pytest.mark.rule("P1")
def test_nominating_by_two_routes(table, loser, no_harm):
    receipted = table.day_two().nominate(loser, table.seeress)
    table.wait_until(table.record.deadline - 1)
    table.post_nomination(loser, loser)
    table.close()
    no_harm(receipted)


@pytest.mark.rule("N1")
def test_replacing_a_receipted_hunt(table, no_harm):
    wolf = table.wolves[0]
    no_harm(table.hunt(wolf, table.seeress), table.hunt(wolf, NOBODY, number=1))


def test_asking_for_receipts_for_moves_that_come_to_nothing(table, no_harm):
    idler = table.innocents[0]
    pretended = [table.hunt(idler, 0), table.protect(idler, 0), table.play(Kind.READY, idler)]
    table.take(wolf := table.wolves[0])
    no_harm(*pretended, table.play(Kind.DECLINE, wolf), *table.speak(wolf))


@pytest.mark.rule("R1")
def test_bonding_for_a_return_that_the_end_of_the_game_overtakes(table, no_harm):
    table.eliminate(*table.wolves[:3])
    no_harm(table.reenter(table.wolves[2]))


def test_withdrawing_the_stake(table, loser, no_harm, bank, treasury):
    notice = bank.give_notice(wallet := table.wallets[loser], 2 * TOKEN)
    with ape.reverts(treasury.NoticeNotDue):
        bank.withdraw(wallet)
    no_harm()
    set_next_timestamp(notice.timestamp + DAY)
    with ape.reverts(treasury.NothingToWithdraw):
        bank.withdraw(wallet)


def test_withdrawing_more_than_the_game_leaves(table, loser, no_harm, bank):
    bank.deposit(wallet := table.wallets[loser], TOKEN)
    notice = bank.give_notice(wallet, 3 * TOKEN)
    no_harm()
    set_next_timestamp(notice.timestamp + DAY)
    bank.withdraw(wallet)
    assert (bank.balance(wallet), bank.account(wallet)) == (TOKEN, (0, 0, 0))


@pytest.mark.rule("S3")
def test_changing_the_profile(table, loser, no_harm, sign_up, profiles):
    with ape.reverts(profiles.AlreadySignedUp):
        sign_up(table.wallets[loser], "Someone else", KeyWallet().address)
    no_harm()


@pytest.mark.rule("S3")
def test_having_the_attestation_revoked_or_replaced(table, loser, no_harm, issuer, identity):
    table.day_two()
    issuer.revoke(read(identity, "attestationOf", table.wallets[loser]))
    for _ in range(3):
        issuer.attest(table.wallets[table.seeress])
    no_harm()


def test_turning_the_wallet_and_its_award_address_into_contracts_that_refuse_all(
    table, no_harm, chain, profiles
):
    wallet = table.wallets[table.seeress].address
    for address in (wallet, profiles.awardAddressOf(wallet)):
        chain.provider.set_code(address, bytes.fromhex("5f5ffd"))
    no_harm()


def test_reusing_the_ticket_and_its_moves_in_another_game(table, loser, no_harm, new_table, game):
    """Only the oracle opens a game, and no other game takes this one's signatures."""
    other = new_table(game=2).deal().day_two()
    nomination = table.day_two().sign(Kind.NOMINATE, loser, 0, game=2).as_nomination
    with ape.reverts(game.BadSignature, seat=loser):
        other.submit("nominate", other.roster, nomination)
    with ape.reverts(game.BadSignature, seat=loser):
        table.submit("nominate", table.roster, nomination)
    no_harm()


def test_opening_a_second_game_with_the_same_tickets(table, no_harm, game, treasury, anyone):
    with ape.reverts(treasury.NotTheOracle, caller=anyone.address):
        send(game, "open", 2, 2 * TOKEN, table.roster, bytes(32), sender=anyone)
    no_harm()


def test_settling_first_with_a_speakers_marker_left_out(table, no_harm, game, anyone):
    roster, page = table.defeat_the_pack().oracle.next_step().arguments
    with ape.reverts(game.NotTheOracle, caller=anyone.address):
        table.submit("settle", roster, page)
    no_harm(*table.speak(table.seeress))


def test_calling_an_oracle_silent_that_is_only_slow(table, no_harm, game):
    table.wait_until(table.record.deadline + 10 * MINUTE - 2)
    with ape.reverts(game.TooEarly):
        table.submit("voidSilent")
    table.wait_until(table.record.deadline + 10 * MINUTE - 1)
    no_harm()
