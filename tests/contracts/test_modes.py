"""What each mode's pot is, and who gets it."""

import pytest

from tests.contracts.bank import TOKEN


@pytest.mark.rule("M1", "E3", "E5")
def test_a_standard_game_mints_thirteen_tokens_and_an_eighth_is_the_developers(
    table, bank, developers
):
    table.speak(table.seeress)
    table.defeat_the_pack().finish()
    assert bank.awards(table.wallets) == {table.seeress: 11_375 * TOKEN // 1000}
    assert bank.balance(developers) == 1_625 * TOKEN // 1000
    assert (bank.supply, bank.balance(bank.treasury)) == (13 * TOKEN, 0)


@pytest.mark.rule("M1", "E3")
def test_a_staked_games_survivors_take_every_stake_and_nothing_is_minted(staked, bank, developers):
    supply = bank.supply
    staked.speak(*staked.innocents[:2])
    staked.defeat_the_pack().finish()
    assert bank.awards(staked.wallets) == dict.fromkeys(staked.innocents[:2], 13 * TOKEN)
    assert bank.deposits(staked.wallets) == [0] * 13
    assert (bank.balance(developers), bank.supply) == (0, supply)
    assert bank.balance(bank.treasury) == bank.bond == 26 * TOKEN


@pytest.mark.rule("M1", "M2")
def test_a_friendly_pays_out_a_posted_token_for_each_player(friendly, bank, lobbies, developers):
    supply = bank.supply
    friendly.speak(friendly.seeress)
    friendly.defeat_the_pack().finish()
    assert bank.awards(friendly.wallets) == {friendly.seeress: 7 * TOKEN * 7 // 8}
    assert (bank.balance(developers), bank.supply) == (7 * TOKEN // 8, supply)
    assert bank.balance(lobbies) == 0
    assert bank.balance(bank.treasury) == bank.bond == 7 * TOKEN
