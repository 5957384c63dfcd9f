"""The roll of jurors, and their stakes."""

import ape
import pytest

from nightwolf_client import KeyWallet
from tests.contracts.bank import DAY, TOKEN
from tests.contracts.sending import read, set_next_timestamp

pytestmark = pytest.mark.rule("G2")


def test_a_profile_stakes_five_tokens_to_serve(bench, court, bank, wallets):
    assert bench.enlist(wallets[0]).emitted("JurorEnlisted") == [(wallets[0].address,)]
    assert bench.juror(wallets[0]) == (5 * TOKEN, 1, 0, 0)
    assert (bank.balance(court), bank.balance(wallets[0])) == (5 * TOKEN, 0)
    with ape.reverts(court.AlreadyServing):
        bench.enlist(wallets[0])


def test_only_an_attested_profile_serves(bench, profiles, identity, issuer, wallets):
    with ape.reverts(profiles.NoProfile, wallet=(stranger := KeyWallet()).address):
        bench.enlist(stranger)
    issuer.revoke(read(identity, "attestationOf", wallets[0]))
    with ape.reverts(identity.NotAttested, wallet=wallets[0].address):
        bench.enlist(wallets[0])


def test_a_payment_for_anything_else_is_no_stake(bench, court, bank, token, wallets):
    with ape.reverts(token.ERC3009InvalidSignature):
        bench.submit("enlist", bank.payment(wallets[0], court, 5 * TOKEN, bytes(32)))


def test_a_stake_returns_a_day_after_its_juror_resigns(bench, court, bank, jurors):
    juror = jurors[0]
    with ape.reverts(court.StakeHeld):
        bench.submit("returnStake", juror)
    resigned = bench.resign(juror)
    assert resigned.emitted("JurorLeft") == [(juror.address, resigned.timestamp + DAY)]
    set_next_timestamp(resigned.timestamp + DAY - 1)
    with ape.reverts(court.StakeHeld):
        bench.submit("returnStake", juror)
    set_next_timestamp(resigned.timestamp + DAY)
    returned = bench.submit("returnStake", juror)
    assert returned.emitted("StakeReturned") == [(juror.address, 5 * TOKEN)]
    assert (bank.balance(juror), bench.juror(juror)) == (5 * TOKEN, (0, 0, 0, 0))
    with ape.reverts(court.NoStake):
        bench.submit("returnStake", juror)


def test_only_a_serving_jurors_own_word_resigns_them_and_once(bench, court, jurors, wallets):
    with ape.reverts(court.NotSignedByWallet, wallet=jurors[0].address):
        bench.submit("resign", jurors[0], bench.resigning(jurors[1]))
    with ape.reverts(court.NotServing):
        bench.resign(wallets[0])
    left = bench.submit("resign", jurors[0], signature := bench.resigning(jurors[0]))
    set_next_timestamp(left.timestamp + DAY)
    bench.enlist(jurors[0])
    with ape.reverts(court.NotSignedByWallet, wallet=jurors[0].address):
        bench.submit("resign", jurors[0], signature)


def test_one_who_resigns_waits_a_day_to_serve_again(bench, court, jurors):
    free_at = bench.resign(jurors[0]).timestamp + DAY
    payment = bench.staking(jurors[0])
    set_next_timestamp(free_at - 1)
    with ape.reverts(court.TooSoonToServe, freeAt=free_at):
        bench.submit("enlist", payment)
    set_next_timestamp(free_at)
    bench.submit("enlist", payment)
    assert bench.juror(jurors[0])[:2] == (5 * TOKEN, 6)


def test_a_juror_who_resigns_stays_bound_until_their_cases_close(case, bench, court, bank):
    bench.resign(juror := case.jurors[4])
    case.hear(0, 0, 0).table.finish()
    with ape.reverts(court.StakeHeld):
        bench.submit("returnStake", juror)
    case.close()
    bench.submit("returnStake", juror)
    assert bank.balance(juror) == 4 * TOKEN


@pytest.mark.rule("G3")
def test_a_fined_juror_is_off_the_roll_until_they_make_up_their_stake(case, bench, court, bank):
    case.hear(0, 0, 0, 0).table.finish()
    case.close()
    assert [bench.juror(juror).is_serving for juror in case.jurors] == [True] * 4 + [False]
    bench.enlist(case.jurors[4])
    assert (bench.juror(case.jurors[4]).stake, bank.balance(court)) == (5 * TOKEN, 25 * TOKEN)


@pytest.mark.rule("G3")
def test_fines_take_no_more_than_the_stake(settled, bench, court, bank):
    cases = [bench.file(settled, seat, [seat + 1]).draw() for seat in range(6)]
    for each in cases:
        each.seal(each.jurors.index(cases[0].jurors[0]), 0)
    set_next_timestamp(cases[-1].deadline)
    for each in cases:
        each.open(each.jurors.index(cases[0].jurors[0]))
    settled.finish()
    assert [len(each.close().emitted("JurorFined")) for each in cases] == [4] * 5 + [0]
    assert bank.awards(cases[0].jurors) == {0: 20 * TOKEN}
    assert [bench.juror(juror).stake for juror in cases[0].jurors] == [5 * TOKEN, 0, 0, 0, 0]
    assert bank.balance(court) == 5 * TOKEN
