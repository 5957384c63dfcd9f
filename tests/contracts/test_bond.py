"""The oracle's bond: what it must cover, and what comes out of it."""

import ape
import pytest

from nightwolf_client import Phase
from nightwolf_client.chain.messages import Terms
from tests.contracts.bank import TOKEN
from tests.contracts.sending import send


def win(table):
    table.speak(table.seeress)
    return table.defeat_the_pack().finish()


def test_anyone_adds_to_the_bond(bank, anyone):
    bank.add_bond(TOKEN)
    assert bank.add_bond(2 * TOKEN).emitted("BondAdded") == [(anyone.address, 2 * TOKEN)]
    assert bank.bond == bank.balance(bank.treasury) == 3 * TOKEN


@pytest.mark.usefixtures("staked")
def test_the_oracle_takes_back_what_no_game_has_locked_and_no_more(bank, treasury, oracle):
    bank.add_bond(5)
    with ape.reverts(treasury.BondTooSmall, free=5, needed=6):
        send(treasury, "removeBond", 6, sender=oracle)
    removal = send(treasury, "removeBond", 3, sender=oracle)
    assert removal.emitted("BondRemoved") == [(oracle.address, 3)]
    assert (bank.bond, bank.balance(oracle)) == (2, 3)


def test_a_staked_game_opens_only_if_the_bond_covers_its_pot(new_table, bank, treasury):
    table = new_table(terms=Terms(stake=3 * TOKEN))
    bank.add_bond(39 * TOKEN - 1)
    with ape.reverts(treasury.BondTooSmall, free=39 * TOKEN - 1, needed=39 * TOKEN):
        table.close()
    bank.add_bond(1)
    table.close()
    assert (bank.bond, bank.pot(table.id)[:3]) == (0, (39 * TOKEN, 0, 3 * TOKEN))


def test_a_friendly_locks_a_token_for_each_player(new_lobby, seat_lobby, bank):
    lobby = new_lobby(seats=20)
    lobby.post(lobby.host, 20 * TOKEN)
    bank.add_bond(5)
    seat_lobby(lobby, players=9).close()
    assert (bank.bond, bank.pot(lobby.id)[:3]) == (5, (9 * TOKEN, 0, TOKEN))


def test_a_standard_game_needs_no_bond(table, bank):
    assert (table.record.phase, bank.bond, bank.pot(1).locked) == (Phase.DISCUSSION, 0, 0)


def test_a_paid_game_frees_its_own_part_and_no_other(staked, new_staked, bank):
    new_staked(TOKEN, game=2).close()
    bank.add_bond(5)
    win(staked)
    assert (bank.bond, bank.pot(2).locked) == (26 * TOKEN + 5, 13 * TOKEN)
    assert staked.emitted("ShortfallMet") == []


@pytest.mark.parametrize("short", [1, TOKEN])
def test_a_stake_that_is_not_in_the_deposit_comes_out_of_the_bond(new_staked, bank, short):
    table = new_staked(2 * TOKEN, deposit=2 * TOKEN - short).deal()
    win(table)
    assert table.emitted("ShortfallMet") == [(1, 13 * short, 13 * short)]
    assert bank.awards(table.wallets) == {table.seeress: 26 * TOKEN}
    assert bank.deposits(table.wallets) == [0] * 13
    assert bank.bond == bank.balance(bank.treasury) == 26 * TOKEN - 13 * short


def test_a_shortfall_of_one_wei_is_met_too(new_table, bank, wallets):
    bank.add_bond(13 * TOKEN)
    for seat, wallet in enumerate(wallets):
        bank.deposit(wallet, TOKEN - (seat == 5))
    win(new_table(terms=Terms(stake=TOKEN)).deal())
    assert bank.bond == bank.balance(bank.treasury) == 13 * TOKEN - 1


@pytest.mark.rule("R2")
def test_what_the_bond_cannot_cover_comes_out_of_the_award_and_never_another_deposit(
    table, bank, developers
):
    bank.add_bond(TOKEN // 4)
    bank.deposit(bystander := table.wallets[table.seeress], 9 * TOKEN)
    table.take(seat := table.innocents[0])
    table.reenter(seat)
    win(table.until(Phase.COUNCIL))
    assert table.emitted("ShortfallMet") == [(1, TOKEN, TOKEN // 4)]
    assert table.emitted("GamePaid") == [(1, award := 11_625 * TOKEN // 1000)]
    assert sum(bank.awards(table.wallets).values()) == award
    assert (bank.bond, bank.balance(developers)) == (0, 1_625 * TOKEN // 1000)
    assert bank.balance(bank.treasury) == bank.account(bystander).deposit == 9 * TOKEN
