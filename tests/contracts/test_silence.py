"""An oracle that falls silent: anyone voids its game, and every player gets back every wei."""

import itertools

import ape
import pytest

from nightwolf_client import KeyWallet, Outcome, Phase
from nightwolf_client.chain import signing
from nightwolf_client.chain.structs import Fault
from tests.contracts.bank import DAY, MINUTE, TOKEN
from tests.contracts.sending import send, set_next_timestamp

OWED = [phase for phase in Phase if Phase.DEAL <= phase <= Phase.ENDED]
"""The phases that wait for the oracle."""
PURSE = KeyWallet()


def reach(table, phase):
    table.close()
    if phase is not Phase.DEAL:
        table.until(Phase.DISCUSSION).put_to_vote(0).until(phase)
    assert table.record.phase is phase
    return table


@pytest.mark.rule("E2")
@pytest.mark.parametrize("phase", OWED, ids=lambda phase: phase.name)
def test_a_staked_games_players_keep_their_stakes_and_share_the_bond(new_staked, bank, phase):
    table = reach(new_staked(2 * TOKEN), phase)
    assert table.fall_silent().emitted("GameForfeited") == [(1, Fault.SILENCE)]
    for seat, wallet in enumerate(table.wallets):
        table.claim(seat, wallet)
        notice = bank.give_notice(wallet, 2 * TOKEN)
    set_next_timestamp(notice.timestamp + DAY)
    for wallet in table.wallets:
        bank.withdraw(wallet)
    assert list(map(bank.balance, table.wallets)) == [4 * TOKEN] * 13
    assert (bank.balance(bank.treasury), bank.bond, bank.pot(1).locked) == (0, 0, 0)


@pytest.mark.rule("E2", "M2")
@pytest.mark.parametrize("phase", OWED, ids=lambda phase: phase.name)
def test_a_friendlys_tokens_and_bonds_go_back_and_its_players_share_the_bond(
    new_friendly, bank, lobbies, phase
):
    table = reach(new_friendly(), phase)
    host, hopeful, *_ = table.wallets
    table.lobby.post_bond(hopeful)
    table.fall_silent()
    for wallet in (host, hopeful):
        table.lobby.refund(wallet)
    for seat in range(7):
        table.claim(seat, PURSE)
    assert list(map(bank.balance, [host, hopeful, PURSE])) == [7 * TOKEN, TOKEN, 7 * TOKEN]
    assert bank.balance(lobbies) == bank.balance(bank.treasury) == 0


@pytest.mark.rule("E5")
@pytest.mark.parametrize("mode", ["staked", "friendly"])
def test_once_a_game_is_settled_its_winners_need_no_oracle(request, game, bank, mode):
    table = request.getfixturevalue(mode)
    table.speak(table.seeress)
    awards = table.defeat_the_pack().settle().awards
    with ape.reverts(game.WrongPhase, phase=Phase.SETTLED):
        table.fall_silent()
    table.submit("finalize", table.record.verdict)
    assert bank.awards(table.wallets) == awards


def test_a_silent_standard_game_mints_nothing_and_has_nothing_to_claim(table, bank, treasury):
    table.fall_silent()
    assert (table.record.result.outcome, bank.supply) == (Outcome.VOID, 0)
    with ape.reverts(treasury.NothingToClaim):
        table.claim(0, PURSE)


@pytest.mark.parametrize(("phase", "night"), [(Phase.DISCUSSION, 0), (Phase.DUSK, 240)])
def test_the_oracle_has_ten_minutes_after_the_deadline_that_it_must_act_on(
    table, game, phase, night
):
    limit = table.until(phase).record.deadline + night + 10 * MINUTE
    table.wait_until(limit - 1)
    with ape.reverts(game.TooEarly, deadline=limit):
        table.submit("voidSilent")
    table.wait_until(limit)
    table.submit("voidSilent")
    assert table.status[0] == Phase.FINALIZED


def test_a_voided_game_stays_void(staked, game):
    staked.fall_silent()
    with ape.reverts(game.WrongPhase, phase=Phase.FINALIZED):
        staked.send("closeDiscussion", b"", [])
    with ape.reverts(game.WrongPhase, phase=Phase.FINALIZED):
        staked.fall_silent()


def test_a_game_that_never_opened_cannot_be_voided(new_table, game):
    with ape.reverts(game.WrongPhase, phase=Phase.UNOPENED):
        new_table().submit("voidSilent")


class TestAClaim:
    def test_pays_one_share_once_to_the_address_that_the_seat_key_names(
        self, staked, bank, treasury
    ):
        staked.fall_silent()
        for seat in (5, 0, 12):
            event = 1, seat, PURSE.address, 2 * TOKEN
            assert staked.claim(seat, PURSE).emitted("ShareClaimed") == [event]
        for seat in (5, 0, 12):
            with ape.reverts(treasury.NothingToClaim):
                staked.claim(seat, PURSE)
        assert (bank.balance(PURSE), bank.pot(1).locked) == (6 * TOKEN, 20 * TOKEN)

    def test_needs_a_game_that_is_forfeit(self, staked, treasury):
        with ape.reverts(treasury.NothingToClaim):
            staked.claim(0, PURSE)

    def test_cannot_be_turned_to_another_address_or_seat(self, staked, bank, game):
        staked.fall_silent()
        with ape.reverts(game.BadSignature, seat=0):
            bank.submit("claim", 1, staked.roster, 0, KeyWallet(), staked.claiming(0, PURSE))
        for seat in range(1, 13):
            with ape.reverts(game.BadSignature, seat=seat):
                bank.submit("claim", 1, staked.roster, seat, PURSE, staked.claiming(0, PURSE))

    def test_cannot_bring_its_own_roster(self, staked, bank, treasury):
        staked.fall_silent()
        for seats in range(2, 10):
            roster = staked.roster[:20] * seats
            with ape.reverts(treasury.NothingToClaim):
                bank.submit("claim", 1, roster, 1, PURSE, staked.claiming(0, PURSE))

    def test_is_not_open_to_a_key_hidden_after_the_last_seat(
        self, new_staked, bank, treasury, oracle
    ):
        """Nineteen stray bytes read as an address that ends in zero, and such keys are cheap."""
        table = new_staked()
        keys = (number.to_bytes(32) for number in itertools.count(1))
        key = next(key for key in keys if signing.address_of(key).endswith("00"))
        roster = table.roster + bytes.fromhex(signing.address_of(key)[2:-2])
        send(table.contract, "open", table.id, 2 * TOKEN, roster, bytes(32), sender=oracle)
        set_next_timestamp(table.status[2] + 10 * MINUTE)
        send(table.contract, "voidSilent", table.id, sender=oracle)
        table.keys.append(table.keys[0].model_copy(update={"seat_key": key}))
        with ape.reverts(treasury.NothingToClaim):
            bank.submit("claim", 1, roster, 13, PURSE, table.claiming(13, PURSE))
