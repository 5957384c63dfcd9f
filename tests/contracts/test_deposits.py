"""A player's deposit: in by permit, out on a day's notice, and no ETH needed for either."""

import ape
import pytest

from nightwolf_client import KeyWallet
from tests.contracts.bank import DAY, NEVER, TOKEN
from tests.contracts.sending import next_timestamp, send, set_next_timestamp


@pytest.fixture
def aud(bank):
    """A wallet with five tokens in its deposit."""
    bank.deposit(wallet := KeyWallet(), 5 * TOKEN)
    return wallet


@pytest.mark.parametrize("amount", [1, 2 * TOKEN])
def test_a_permit_moves_tokens_from_the_wallet_to_its_deposit(bank, aud, amount):
    assert bank.deposit(aud, amount).emitted("Deposited") == [(aud.address, amount)]
    assert bank.account(aud) == (5 * TOKEN + amount, 0, 0)
    assert (bank.balance(aud), bank.balance(bank.treasury)) == (0, 5 * TOKEN + amount)


def test_a_deposit_is_of_something(bank, aud, treasury):
    with ape.reverts(treasury.NoAmount):
        bank.deposit(aud, 0)


@pytest.mark.parametrize("fault", ["another wallet", "another amount"])
def test_a_deposit_needs_the_wallets_permit_for_that_amount(bank, aud, token, fault):
    bank.fund(aud, 2 * TOKEN)
    permit = bank.permit(*((KeyWallet(), TOKEN) if fault == "another wallet" else (aud, 2 * TOKEN)))
    with ape.reverts(token.ERC2612InvalidSigner):
        bank.submit("deposit", aud, TOKEN, NEVER, permit)


def test_a_larger_allowance_is_no_consent_to_a_deposit(bank, aud, token, anyone):
    bank.fund(anyone, 2 * TOKEN)
    send(token, "approve", bank.treasury, 2 * TOKEN, sender=anyone)
    with ape.reverts(token.ERC2612InvalidSigner):
        bank.submit("deposit", anyone, TOKEN, NEVER, bank.permit(aud, TOKEN))


def test_someone_who_uses_the_permit_first_does_not_stop_the_deposit(bank, aud, token, anyone):
    bank.fund(aud, TOKEN)
    r, vs = permit = bank.permit(aud, TOKEN)
    odd, s = divmod(int.from_bytes(vs), 2**255)
    parts = 27 + odd, r, s.to_bytes(32)
    send(token, "permit", aud, bank.treasury, TOKEN, NEVER, *parts, sender=anyone)
    bank.submit("deposit", aud, TOKEN, NEVER, permit)
    assert bank.account(aud).deposit == 6 * TOKEN


@pytest.mark.parametrize("amount", [1, 5 * TOKEN])
def test_a_withdrawal_takes_a_days_notice(bank, aud, treasury, amount):
    notice = bank.give_notice(aud, amount)
    due_at = notice.timestamp + DAY
    assert notice.emitted("NoticeGiven") == [(aud.address, amount, due_at)]
    assert bank.account(aud) == (5 * TOKEN, amount, due_at)
    set_next_timestamp(due_at - 1)
    with ape.reverts(treasury.NoticeNotDue, dueAt=due_at):
        bank.withdraw(aud)
    set_next_timestamp(due_at)
    assert bank.withdraw(aud).emitted("Withdrawn") == [(aud.address, amount)]
    assert (bank.balance(aud), bank.account(aud)) == (amount, (5 * TOKEN - amount, 0, 0))
    with ape.reverts(treasury.NothingToWithdraw):
        bank.withdraw(aud)


def test_a_notice_does_not_lapse(bank, aud):
    set_next_timestamp(bank.give_notice(aud, TOKEN).timestamp + 400 * DAY)
    bank.withdraw(aud)
    assert bank.balance(aud) == TOKEN


def test_a_new_notice_replaces_the_old_and_starts_the_day_again(bank, aud, treasury):
    set_next_timestamp(bank.give_notice(aud, 1).timestamp + DAY)
    due_at = bank.give_notice(aud, 5 * TOKEN).timestamp + DAY
    with ape.reverts(treasury.NoticeNotDue, dueAt=due_at):
        bank.withdraw(aud)


def test_a_notice_of_zero_cancels_one_that_is_running(bank, aud, treasury):
    with ape.reverts(treasury.NoAmount):
        bank.give_notice(aud, 0)
    bank.give_notice(aud, 1)
    set_next_timestamp(bank.give_notice(aud, 0).timestamp + DAY)
    with ape.reverts(treasury.NothingToWithdraw):
        bank.withdraw(aud)


def test_a_notice_is_for_no_more_than_the_deposit(bank, aud, treasury):
    with ape.reverts(treasury.MoreThanDeposit, deposit=5 * TOKEN):
        bank.give_notice(aud, 5 * TOKEN + 1)


def test_only_the_wallet_gives_notice(bank, aud, treasury):
    for _ in range(8):
        with ape.reverts(treasury.NotSignedByWallet, wallet=aud.address):
            bank.submit("giveNotice", aud, TOKEN, NEVER, bank.notice(KeyWallet(), TOKEN))


def test_a_notice_cannot_be_sent_again_to_put_off_the_withdrawal(bank, aud, treasury):
    notice = aud, TOKEN, NEVER, bank.notice(aud, TOKEN)
    bank.submit("giveNotice", *notice)
    with ape.reverts(treasury.NotSignedByWallet, wallet=aud.address):
        bank.submit("giveNotice", *notice)


def test_a_notice_can_be_sent_until_its_expiry(bank, aud, treasury):
    set_next_timestamp(expiry := next_timestamp() + 100)
    bank.submit("giveNotice", aud, TOKEN, expiry, bank.notice(aud, TOKEN, expiry))
    set_next_timestamp(expiry + 1)
    with ape.reverts(treasury.SignatureExpired, expiry=expiry):
        bank.submit("giveNotice", aud, TOKEN, expiry, bank.notice(aud, TOKEN, expiry))


def test_stakes_leave_deposits_at_settlement_and_not_before(new_staked, bank):
    table = new_staked(TOKEN, deposit=3 * TOKEN).deal()
    table.speak(table.seeress)
    table.defeat_the_pack()
    assert bank.deposits(table.wallets) == [3 * TOKEN] * 13
    table.settle()
    assert bank.deposits(table.wallets) == [2 * TOKEN] * 13
    players = tuple(wallet.address for wallet in table.wallets)
    assert table.emitted("PotGathered") == [(1, players, (TOKEN,) * 13)]
    assert bank.pot(table.id)[:3] == (13 * TOKEN, 13 * TOKEN, TOKEN)
    table.finish()
    assert bank.pot(table.id) == (0, 0, 0, bytes(32), bytes(32), 0, 0)
