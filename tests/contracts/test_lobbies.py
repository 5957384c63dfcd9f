"""A Friendly's lobby and its tokens."""

import ape
import pytest
from eth_abi import abi
from eth_utils import keccak

from nightwolf_client import KeyWallet, Phase
from nightwolf_client.chain.money import Stage
from nightwolf_client.chain.structs import Deck, Mode
from tests.contracts.bank import DAY, TOKEN
from tests.contracts.sending import mine, next_timestamp, read, set_next_timestamp

pytestmark = pytest.mark.rule("M2")
AUD, EGIL, UNN = KeyWallet(), KeyWallet(), KeyWallet()


@pytest.fixture
def lobby(new_lobby):
    """Of ten seats, with nothing posted."""
    return new_lobby(seats=10)


@pytest.fixture
def funded(lobby):
    lobby.post(AUD, 10 * TOKEN)
    return lobby


def test_a_lobby_is_published_with_its_host_and_rules(lobby):
    host, expiry = lobby.host.address, lobby.creation.timestamp + 7 * DAY
    assert lobby.creation.emitted("LobbyCreated") == [(1, host, lobby.rules, expiry)]
    layout = "(" + ",".join(["uint24"] * 9 + ["bool"] * 4) + ")"
    terms = keccak(abi.encode(["uint256", "address", layout], [1, host, lobby.rules]))
    assert lobby.books == (Stage.OPEN, host, expiry, lobby.rules, terms, 0, 0)


@pytest.mark.parametrize("is_cancelled", [False, True])
def test_a_lobbys_id_is_used_once(lobby, new_lobby, lobbies, is_cancelled):
    if is_cancelled:
        lobby.cancel()
    with ape.reverts(lobbies.LobbyExists, game=lobby.id):
        new_lobby(lobby.id)


def test_a_lobby_that_was_never_made_takes_nothing(lobby, lobbies):
    lobby.id = 2
    with ape.reverts(lobbies.WrongStage, stage=Stage.NONE):
        lobby.post(AUD, TOKEN)


# Tokens in


def test_anyone_posts_any_part_up_to_a_token_a_seat(lobby, lobbies, bank):
    assert lobby.post(AUD, 1).emitted("TokensPosted") == [(1, AUD.address, 1)]
    lobby.post(EGIL, 4 * TOKEN)
    lobby.post(AUD, TOKEN)
    with ape.reverts(lobbies.Overfunded, room=(room := 5 * TOKEN - 1)):
        lobby.post(UNN, room + 1)
    lobby.post(UNN, room)
    posted = [read(lobbies, "postedBy", lobby.id, each) for each in (AUD, EGIL, UNN)]
    assert posted == [TOKEN + 1, 4 * TOKEN, room]
    assert lobby.books.posted == bank.balance(lobbies) == 10 * TOKEN


def test_a_posting_is_of_something(lobby, lobbies):
    with ape.reverts(lobbies.NoAmount):
        lobby.post(AUD, 0)


@pytest.mark.parametrize("meant_for", ["another lobby", "a bond", "another amount"])
def test_a_payment_goes_only_where_its_wallet_meant_it(lobby, new_lobby, token, meant_for):
    payee = new_lobby(2, seats=10) if meant_for == "another lobby" else lobby
    amount = 2 * TOKEN if meant_for == "another amount" else TOKEN
    payment = payee.payment(AUD, amount, is_bond=meant_for == "a bond")
    with ape.reverts(token.ERC3009InvalidSignature):
        lobby.submit("post", TOKEN, payment)


def test_a_payment_is_made_once(lobby, token, bank):
    bank.fund(AUD, TOKEN)
    lobby.submit("post", TOKEN, payment := lobby.payment(AUD, TOKEN))
    with ape.reverts(token.ERC3009UsedAuthorization):
        lobby.submit("post", TOKEN, payment)


@pytest.mark.rule("R1")
def test_a_player_posts_one_bond_in_a_running_game(friendly, lobbies, bank):
    assert friendly.lobby.post_bond(AUD).emitted("BondPosted") == [(1, AUD.address)]
    assert (read(lobbies, "hasBond", 1, AUD), bank.balance(lobbies)) == (True, 8 * TOKEN)
    with ape.reverts(lobbies.AlreadyBonded, player=AUD.address):
        friendly.lobby.post_bond(AUD)


@pytest.mark.rule("R1", "M3")
def test_no_bond_is_taken_before_the_start_or_without_re_entry(lobby, new_friendly, lobbies):
    with ape.reverts(lobbies.WrongStage, stage=Stage.OPEN):
        lobby.post_bond(AUD)
    with ape.reverts(lobbies.NoReentry):
        new_friendly(2, reentry=False).deal().lobby.post_bond(AUD)


# The start


@pytest.mark.rule("M3")
def test_the_host_starts_the_game_with_the_players_of_their_choice(funded, seat_lobby):
    table = seat_lobby(funded, players=9)
    players = tuple(wallet.address for wallet in table.wallets)
    assert table.close().emitted("FriendlyStarted") == [(1, funded.rules, players)]
    charter = table.record.charter
    assert (charter.mode, charter.stake, charter.lobby) == (Mode.FRIENDLY, 0, funded.terms)
    assert (charter.deck, funded.books.stage) == (Deck(9, 3, 1, 0), Stage.STARTED)
    assert (table.status[0], table.status[3]) == (Phase.DEAL, 2**9 - 1)


def test_nobody_else_does(funded, seat_lobby, wallets, lobbies):
    for other in wallets[1:7]:
        with ape.reverts(lobbies.NotTheHost, signer=other.address):
            seat_lobby(funded, 7, host_word=funded.word(wallets[:7], signer=other)).close()


def test_the_hosts_word_is_for_those_players_only(funded, seat_lobby, wallets, lobbies):
    others = tuple(wallet.address for wallet in wallets[1:8])
    word = funded.word(wallets[:7]).model_copy(update={"players": others})
    with ape.reverts(lobbies.NotTheHost):
        seat_lobby(funded, 7, host_word=word).close()


@pytest.mark.parametrize("seat_keys", [7, 9])
def test_there_is_a_seat_key_for_each_player(funded, seat_lobby, wallets, game, seat_keys):
    with ape.reverts(game.WrongTableSize, seats=seat_keys):
        seat_lobby(funded, seat_keys, host_word=funded.word(wallets[:8])).close()


@pytest.mark.parametrize("late", [0, 1])
def test_the_hosts_word_holds_until_its_expiry(funded, seat_lobby, wallets, lobbies, late):
    expiry = next_timestamp() + 100
    table = seat_lobby(funded, 7, host_word=funded.word(wallets[:7], expiry=expiry))
    set_next_timestamp(expiry + late)
    if late:
        with ape.reverts(lobbies.SignatureExpired, expiry=expiry):
            table.close()
    else:
        assert table.close().timestamp == expiry


def test_a_start_needs_a_token_for_each_player(lobby, seat_lobby, lobbies):
    lobby.post(AUD, 8 * TOKEN - 1)
    table = seat_lobby(lobby, players=8)
    with ape.reverts(lobbies.Underfunded, posted=8 * TOKEN - 1, needed=8 * TOKEN):
        table.close()
    lobby.post(EGIL, 1)
    table.close()
    assert lobby.books.stage is Stage.STARTED


@pytest.mark.parametrize("attempt", ["post", "take back", "cancel", "refund", "start"])
def test_once_it_has_started_the_tokens_stay(funded, seat_lobby, lobbies, attempt):
    seat_lobby(funded).close()
    set_next_timestamp(funded.books.expiry)
    attempts = {
        "post": lambda: funded.post(AUD, 1),
        "take back": lambda: funded.take_back(AUD),
        "cancel": funded.cancel,
        "refund": lambda: funded.refund(AUD),
        "start": seat_lobby(funded).close,
    }
    with ape.reverts(lobbies.WrongStage, stage=Stage.STARTED):
        attempts[attempt]()


# Tokens back


def test_a_funder_takes_back_their_own_tokens_before_the_start(lobby, lobbies, bank):
    lobby.post(AUD, 3 * TOKEN)
    lobby.post(EGIL, 2 * TOKEN)
    assert lobby.take_back(AUD).emitted("Refunded") == [(1, AUD.address, 3 * TOKEN)]
    assert (bank.balance(AUD), lobby.books.posted) == (3 * TOKEN, 2 * TOKEN)
    with ape.reverts(lobbies.NothingToRefund):
        lobby.take_back(AUD)


def test_nobody_else_sends_them_back(funded, lobbies):
    with ape.reverts(lobbies.WrongStage, stage=Stage.OPEN):
        funded.refund(AUD)
    for _ in range(8):
        with ape.reverts(lobbies.NotSignedByWallet, wallet=AUD.address):
            funded.submit("takeBack", AUD, funded.taking_back(KeyWallet()))


def test_a_taking_back_cannot_be_sent_again(funded, lobbies):
    funded.submit("takeBack", AUD, signature := funded.taking_back(AUD))
    funded.post(AUD, TOKEN)
    with ape.reverts(lobbies.NotSignedByWallet, wallet=AUD.address):
        funded.submit("takeBack", AUD, signature)


def test_the_host_alone_cancels_and_then_anyone_sends_the_tokens_back(
    funded, seat_lobby, lobbies, bank
):
    with ape.reverts(lobbies.NotTheHost, signer=AUD.address):
        funded.cancel(signer=AUD)
    assert funded.cancel().emitted("LobbyClosed") == [(1, 0)]
    with ape.reverts(lobbies.WrongStage, stage=Stage.CLOSED):
        seat_lobby(funded).close()
    funded.refund(AUD)
    assert (bank.balance(AUD), bank.balance(lobbies)) == (10 * TOKEN, 0)


def test_an_unstarted_lobby_expires_after_a_week(lobby, seat_lobby, lobbies, bank):
    table, payment = seat_lobby(lobby), lobby.payment(AUD, 10 * TOKEN)
    set_next_timestamp((expiry := lobby.books.expiry) - 1)
    lobby.submit("post", 10 * TOKEN, payment)
    set_next_timestamp(expiry)
    with ape.reverts(lobbies.WrongStage, stage=Stage.CLOSED):
        table.close()
    set_next_timestamp(expiry + DAY)
    mine()
    assert lobby.books.stage is Stage.CLOSED
    lobby.refund(AUD)
    assert bank.balance(AUD) == 10 * TOKEN


def test_tokens_that_the_game_did_not_use_go_back_in_proportion_to_the_last_wei(
    lobby, seat_lobby, lobbies, bank
):
    for funder, amount in {AUD: 6 * TOKEN - 1, EGIL: 4 * TOKEN, UNN: 1}.items():
        lobby.post(funder, amount)
    table = seat_lobby(lobby, players=7).deal()
    table.speak(table.seeress)
    table.defeat_the_pack().finish()
    assert table.emitted("LobbyClosed") == [(1, 7 * TOKEN)]
    for funder in (EGIL, UNN, AUD):
        lobby.refund(funder)
    refunds = [bank.balance(funder) for funder in (EGIL, UNN, AUD)]
    assert refunds == [12 * TOKEN // 10, 1, 18 * TOKEN // 10 - 1]
    assert (bank.balance(lobbies), lobby.books.posted, lobby.books.used) == (0, 0, 0)


@pytest.mark.rule("E2")
def test_a_bond_comes_back_with_a_posting_and_each_only_once(friendly, lobbies, bank):
    lobby, host = friendly.lobby, friendly.lobby.host
    lobby.post_bond(host)
    friendly.finish()
    assert lobby.refund(host).emitted("Refunded") == [(1, host.address, 8 * TOKEN)]
    with ape.reverts(lobbies.NothingToRefund):
        lobby.refund(host)
    assert bank.balance(host) == 8 * TOKEN
