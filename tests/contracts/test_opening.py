"""Opening a game, and the deal."""

import ape
import pytest
from ape import chain

from nightwolf_client import KeyWallet, Phase, Role
from nightwolf_client.chain.structs import Roles, to_bits
from scripts.deploy import deploy, describe
from tests.contracts.table import plain

DAY = 24 * 3600


@pytest.mark.rule("S1")
def test_a_deal_has_four_nightwolves_one_seeress_and_eight_more_innocents(table):
    roles = table.settle().roles
    assert [roles.count(role) for role in (Role.NIGHTWOLF, Role.SEERESS, Role.INNOCENT)] == [
        4,
        1,
        8,
    ]


@pytest.mark.rule("S1")
def test_each_seats_pad_unmasks_its_own_role(table, rules):
    pads = [keys.entry.pad for keys in table.keys]
    roles = rules.maskRoles(pads, plain(table.record.masked_roles))
    assert (roles.nightwolves, roles.seeresses) == (to_bits(table.wolves), to_bits([table.seeress]))


@pytest.mark.rule("S2")
def test_every_game_has_new_avatars_and_no_two_alike(table, new_table):
    assert len(set(table.record.avatars)) == 13
    assert new_table(game=2).deal().record.avatars != table.record.avatars


def test_only_the_oracle_opens_a_game(new_table, game, anyone):
    table = new_table()
    with ape.reverts(game.NotTheOracle, caller=anyone.address):
        table.submit("open", table.roster, bytes(32))


def test_a_game_is_opened_once(table, game):
    with ape.reverts(game.GameExists, game=table.id):
        table.send("open", table.roster, bytes(32))


@pytest.mark.parametrize("seats", [12, 14])
def test_a_standard_table_has_thirteen_seats(new_table, game, seats):
    with ape.reverts(game.WrongTableSize, seats=seats):
        new_table().send("open", b"\x01" * 20 * seats, bytes(32))


@pytest.mark.rule("M1")
def test_games_beyond_the_daily_cap_wait_for_the_next_day(new_table, oracle, developers):
    game = deploy(oracle, oracle.address, developers.address, daily_cap=2)
    first, second, third = (
        new_table(contract=game, deployment=describe(game), game=n) for n in (1, 2, 3)
    )
    midnight = (chain.pending_timestamp // DAY + 1) * DAY
    first.wait_until(midnight)
    first.close()
    second.close()
    third.wait_until(midnight + DAY - 1)
    with ape.reverts(game.DailyCapReached, cap=2):
        third.close()
    third.wait_until(midnight + DAY)
    third.close()
    assert third.record.phase is Phase.DEAL


def test_the_deal_must_name_the_hash_of_the_openings_block(new_table, game):
    table = new_table()
    table.close()
    with ape.reverts(game.WrongBlockHash):
        table.send("deal", bytes(chain.blocks.head.parent_hash), Roles())


def test_a_forgotten_block_hash_cannot_be_dealt_as_zero(new_table, game):
    table = new_table()
    table.close()
    chain.mine(257)
    with ape.reverts(game.WrongBlockHash):
        table.send("deal", bytes(32), Roles())


def test_a_game_is_dealt_once(table, game):
    with ape.reverts(game.WrongPhase, phase=Phase.DISCUSSION):
        table.send("deal", table.record.block_hash, Roles())


@pytest.mark.rule("S3")
def test_a_game_with_a_player_who_has_no_profile_cannot_settle(new_table, game, wallets):
    stranger = KeyWallet()
    table = new_table(wallets=[*wallets[:12], stranger]).deal()
    with ape.reverts(game.NoProfile, player=stranger.address):
        table.settle()


@pytest.mark.rule("S3")
def test_a_game_that_seats_one_profile_twice_cannot_settle(new_table, game, wallets):
    table = new_table(wallets=[*wallets[:12], wallets[3]]).deal()
    with ape.reverts(game.SeatedTwice, player=wallets[3].address):
        table.settle()


def test_a_ticket_is_judged_at_the_opening_however_long_the_game(new_table):
    expiry = chain.pending_timestamp + 100
    table = new_table(expiry=expiry)
    table.wait_until(expiry)
    assert table.deal().settle() is not None


def test_a_ticket_that_expired_before_the_opening_cannot_settle(new_table, game):
    expiry = chain.pending_timestamp + 100
    table = new_table(expiry=expiry)
    table.wait_until(expiry + 1)
    table.deal()
    with ape.reverts(game.TicketExpired, seat=0, expiry=expiry):
        table.settle()
