"""Opening a game, and the deal."""

import ape
import pytest
from ape import chain

from nightwolf_client import KeyWallet, Outcome, Phase, Role
from nightwolf_client.chain import rules
from nightwolf_client.chain.structs import ZERO, Deck, Mode, Roles, to_bits
from tests.contracts.bank import DAY, TOKEN
from tests.contracts.sending import mine, next_timestamp


@pytest.mark.rule("S1")
def test_a_deal_has_four_nightwolves_one_seeress_and_eight_more_innocents(table):
    roles = table.settle().roles
    assert list(map(roles.count, [Role.NIGHTWOLF, Role.SEERESS, Role.INNOCENT])) == [4, 1, 8]


@pytest.mark.rule("S1")
def test_each_seats_pad_unmasks_its_own_role(friendly):
    [(_, block_hash, masked)] = friendly.emitted("RolesDealt")
    assert block_hash == friendly.sent[0][1].block_hash
    friendly.settle()
    for seat, keys in enumerate(friendly.keys):
        pad = int.from_bytes(keys.entry.pad[:32])
        unmasked = [(seats >> seat ^ pad >> bit) & 1 for bit, seats in enumerate(masked)]
        assert unmasked == [seats >> seat & 1 for seats in friendly.record.verdict.roles]


@pytest.mark.rule("S2")
def test_every_game_has_new_avatars_and_no_two_alike(table, new_table):
    assert len(set(table.record.avatars)) == 13
    assert new_table(game=2).deal().record.avatars != table.record.avatars


@pytest.mark.rule("S2")
def test_no_log_names_a_player_of_a_staked_game_before_it_is_settled(staked):
    def named():
        logs = [log for _, receipt in staked.sent for log in receipt.logs]
        words = b"".join(word for log in logs for word in (*log["topics"], log["data"]))
        return sum(bytes.fromhex(wallet.address[2:]) in words for wallet in staked.wallets)

    staked.defeat_the_pack()
    assert named() == 0
    staked.settle()
    assert named() == 13


@pytest.mark.parametrize(("stake", "mode"), [(0, Mode.STANDARD), (TOKEN, Mode.STAKED)])
def test_an_opening_publishes_the_seat_keys_and_the_charter(new_table, bank, oracle, stake, mode):
    bank.add_bond(13 * stake)
    table, commitment = new_table(), b"\7" * 32
    opening = table.send("open", stake, table.roster, commitment)
    [(game_id, opener, roster, (_domain, *charter))] = opening.emitted("GameOpened")
    assert (game_id, opener, roster) == (1, oracle.address, table.roster)
    assert charter == [
        *(1, mode, stake, ZERO, ZERO, Deck(13, 4, 1, 0), True, commitment),
        *(opening.timestamp, opening.block_number),
    ]
    assert table.status == (Phase.DEAL, 0, opening.timestamp, to_bits(range(13)))


@pytest.mark.parametrize("is_over", [False, True])
def test_a_game_is_opened_once(table, game, is_over):
    if is_over:
        table.finish()
    with ape.reverts(game.GameExists, game=table.id):
        table.send("open", 0, table.roster, ZERO)


@pytest.mark.parametrize("seats", [12, 14])
def test_a_standard_table_has_thirteen_seats(new_table, game, seats):
    with ape.reverts(game.WrongTableSize, seats=seats):
        new_table().send("open", 0, b"\x01" * 20 * seats, ZERO)


@pytest.mark.parametrize("stake", [1, TOKEN - 1])
def test_a_stake_is_at_least_one_token(new_staked, game, stake):
    with ape.reverts(game.StakeTooSmall, stake=stake):
        new_staked(stake).close()


@pytest.mark.rule("M1")
def test_games_beyond_the_daily_cap_wait_for_the_next_day(new_table, redeploy, treasury):
    capped = redeploy(daily_cap=2)
    tables = (new_table(**capped, game=number) for number in range(1, 9))
    midnight = (next_timestamp() // DAY + 1) * DAY
    for day_ends in (midnight + DAY, midnight + 2 * DAY):
        first, second, third = next(tables), next(tables), next(tables)
        first.wait_until(day_ends - DAY)
        first.close()
        second.close()
        third.wait_until(day_ends - 1)
        with ape.reverts(treasury.DailyCapReached, cap=2):
            third.close()


@pytest.mark.rule("M1")
def test_the_cap_holds_on_the_day_of_deployment_too(new_table, redeploy, treasury):
    new_table().wait_until((next_timestamp() // DAY + 1) * DAY)
    capped = redeploy(daily_cap=1)
    new_table(**capped, game=1).close()
    with ape.reverts(treasury.DailyCapReached, cap=1):
        new_table(**capped, game=2).close()


def test_the_deal_must_name_the_hash_of_the_openings_block(new_table, game):
    table = new_table()
    table.close()
    for other in (bytes(chain.blocks.head.parent_hash), (1).to_bytes(32), b"\xff" * 32):
        with ape.reverts(game.WrongBlockHash):
            table.send("deal", table.record.charter, other, Roles())


def test_the_deal_cannot_draw_on_another_block(new_table, game):
    table = new_table()
    table.close()
    for _ in range(8):
        mine()
        head = chain.blocks.head
        charter = table.record.charter._replace(opened_in_block=head.number)
        with ape.reverts(game.WrongHistory):
            table.send("deal", charter, bytes(head.hash), Roles())


def test_a_forgotten_block_hash_cannot_be_dealt_as_zero(new_table, game):
    table = new_table()
    table.close()
    mine(257)
    with ape.reverts(game.WrongBlockHash):
        table.send("deal", table.record.charter, ZERO, Roles())


def test_a_game_is_dealt_once(table, game):
    with ape.reverts(game.WrongPhase, phase=Phase.DISCUSSION):
        table.send("deal", table.record.charter, table.record.block_hash, Roles())


@pytest.mark.rule("S1")
def test_the_commitment_binds_the_secret_and_every_ticket(table):
    tickets = [keys.entry.ticket for keys in table.keys]
    assert rules.commitment(table.secret, tickets) == table.record.charter.commitment
    assert rules.commitment(ZERO, tickets) != table.record.charter.commitment
    assert rules.commitment(table.secret, tickets[:-1]) != table.record.charter.commitment


@pytest.mark.rule("S3")
@pytest.mark.parametrize("seat", [0, 12])
def test_a_game_with_a_player_who_has_no_profile_cannot_settle(new_table, profiles, wallets, seat):
    players = [*wallets[:seat], stranger := KeyWallet(), *wallets[seat + 1 :]]
    with ape.reverts(profiles.NoProfile, wallet=stranger.address):
        new_table(wallets=players).deal().settle()


@pytest.mark.rule("S3")
@pytest.mark.parametrize("twice", [0, 11])
def test_a_game_that_seats_one_profile_twice_cannot_settle(new_table, game, wallets, twice):
    with ape.reverts(game.SeatedTwice, player=wallets[twice].address):
        new_table(wallets=[*wallets[:12], wallets[twice]]).deal().settle()


def test_a_ticket_is_judged_at_the_opening_however_long_the_game(new_table):
    table = new_table(expiry=(expiry := next_timestamp() + 100))
    table.wait_until(expiry)
    assert table.deal().settle().outcome is Outcome.VOID


def test_a_ticket_that_expired_before_the_opening_cannot_settle(new_table, game):
    table = new_table(expiry=(expiry := next_timestamp() + 100))
    table.wait_until(expiry + 1)
    with ape.reverts(game.TicketExpired, seat=0, expiry=expiry):
        table.deal().settle()
