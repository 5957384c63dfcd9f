"""One profile for each person, against the real Ethereum Attestation Service."""

import ape
import pytest
from eth_utils import keccak

from nightwolf_client import KeyWallet, Outcome
from nightwolf_client.chain.deployment import NO_IDENTITY, Attesting
from nightwolf_client.chain.structs import ZERO
from tests.contracts.bank import HOUR
from tests.contracts.issuer import Issuer
from tests.contracts.sending import create, next_timestamp, read, send, set_next_timestamp

pytestmark = pytest.mark.rule("S3")


class Presenter(Issuer):
    """Under a schema that has no resolver, someone must bring each attestation."""

    def attest(self, *arguments, **details):
        uid = super().attest(*arguments, **details)
        self.receipt = send(self.identity, "present", uid, sender=self.account)
        return uid


@pytest.fixture
def foreign_schema(eas, anyone):
    registered = send(
        eas[1], "register", "bytes32 id,bool adult", NO_IDENTITY.service, True, sender=anyone
    )
    return bytes(registered.logs[0]["topics"][1])


@pytest.fixture(params=["own schema", "foreign schema"])
def either(request, issuer, eas, foreign_schema, redeploy, project, wallets):
    """An issuer under each kind of schema, whose `parts` are what `new_table` needs."""
    issuer.parts = {}
    if request.param == "foreign schema":
        parts = redeploy(9, Attesting(eas[0].address, [issuer.account.address], foreign_schema))
        identity = project.Identity.at(read(parts["contract"], "IDENTITY"))
        issuer = Presenter(eas[0], identity, issuer.account)
        issuer.parts = parts
        for wallet in wallets:
            issuer.attest(wallet)
    return issuer


@pytest.fixture
def aud(sign_up):
    sign_up(wallet := KeyWallet(), "Aud")
    return wallet


def passes(issuer, wallet, time=None):
    return read(issuer.identity, "vet", [wallet], time or next_timestamp())


def later(seconds=100):
    set_next_timestamp(time := next_timestamp() + seconds)
    return time


def outcome(table):
    table.speak(table.seeress)
    return table.defeat_the_pack().finish().outcome


def test_an_attestation_counts_from_when_it_is_presented_until_it_expires(either, aud):
    since = later()
    assert not passes(either, aud)
    uid = either.attest(aud, "Aud", expiry=since + HOUR)
    assert either.receipt.emitted("Presented") == [(aud.address, uid, keccak(b"Aud"))]
    since, until = either.receipt.timestamp, since + HOUR
    found = [passes(either, aud, time) for time in (since - 1, since, until - 1, until)]
    assert found == [False, True, True, False]


def test_nothing_done_later_changes_whether_it_counted(either, aud):
    first = either.attest(aud)
    later()
    revoked = either.revoke(first).timestamp
    assert [passes(either, aud, time) for time in (revoked - 1, revoked)] == [True, False]
    later()
    either.attest(aud)
    again = either.receipt.timestamp
    found = [passes(either, aud, time) for time in (revoked - 1, revoked, again - 1, again)]
    assert found == [True, False, False, True]


def test_a_revocation_does_not_lengthen_an_attestation_that_has_expired(either, aud):
    uid = either.attest(aud, expiry=(expiry := next_timestamp() + HOUR))
    later(2 * HOUR)
    either.revoke(uid)
    assert [passes(either, aud, time) for time in (expiry - 1, expiry)] == [True, False]


def test_revoking_an_attestation_that_was_renewed_changes_nothing(either, aud):
    old = either.attest(aud)
    later()
    either.attest(aud)
    either.revoke(old)
    assert passes(either, aud)


def test_a_person_has_one_profile_at_a_time(either, aud, sign_up, identity):
    sign_up(second := KeyWallet(), "Unn")
    uid = either.attest(aud, "The same person")
    with ape.reverts(identity.PersonHasProfile, wallet=aud.address):
        either.attest(second, "The same person")
    either.revoke(uid)
    either.attest(second, "The same person")
    assert (passes(either, aud), passes(either, second)) == (False, True)
    with ape.reverts(identity.PersonHasProfile, wallet=second.address):
        either.attest(aud, "The same person")


def test_nor_can_a_second_issuer_give_them_another(issuer, aud, wallets, identity, accounts):
    with ape.reverts(identity.PersonHasProfile, wallet=wallets[0].address):
        Issuer(issuer.service, identity, accounts[8]).attest(aud, wallets[0].address)


def test_only_a_trusted_issuers_word_about_a_person_with_a_profile_is_taken(
    either, aud, identity, profiles, anyone
):
    with ape.reverts(identity.UntrustedIssuer, issuer=anyone.address):
        type(either)(either.service, either.identity, anyone).attest(aud)
    for data in (b"", b"\1" * 31, ZERO):
        with ape.reverts(identity.NoPerson):
            either.attest(aud, data=data)
    with ape.reverts(profiles.NoProfile, wallet=(stranger := KeyWallet()).address):
        either.attest(stranger)
    either.attest(aud, data=b"\1" * 64)
    assert passes(either, aud)


def test_only_a_live_and_new_attestation_under_the_schema_can_be_presented(
    issuer, aud, identity, foreign_schema, anyone
):
    def present(uid):
        return send(identity, "present", uid, sender=anyone)

    with ape.reverts(identity.WrongSchema, schema=foreign_schema):
        present(issuer.attest(aud, schema=foreign_schema))
    with ape.reverts(identity.WrongSchema, schema=ZERO):
        present(b"\1" * 32)
    old = issuer.attest(aud)
    later()
    new = issuer.attest(aud)
    for uid in (old, new):
        with ape.reverts(identity.AttestationOutdated):
            present(uid)
    issuer.revoke(new)
    with ape.reverts(identity.AttestationLapsed):
        present(new)


@pytest.mark.parametrize("delay", [0, 100])
def test_an_older_attestation_cannot_undo_a_revocation(either, aud, identity, anyone, delay):
    old = either.attest(aud)
    set_next_timestamp(either.receipt.timestamp + delay)
    either.revoke(either.attest(aud))
    with ape.reverts(identity.AttestationOutdated):
        send(either.identity, "present", old, sender=anyone)


@pytest.mark.parametrize("either", ["foreign schema"], indirect=True)
def test_nor_can_one_that_was_held_back(either, aud, identity, anyone):
    held_back = Issuer.attest(either, aud)
    later()
    either.revoke(either.attest(aud))
    with ape.reverts(identity.AttestationOutdated):
        send(either.identity, "present", held_back, sender=anyone)


def test_the_service_attests_and_revokes_many_at_once(issuer, identity, wallets):
    some, as_issuer = wallets[:3], {"sender": issuer.account}
    uids = [(read(identity, "attestationOf", wallet), 0) for wallet in some]
    send(issuer.service, "multiRevoke", [(issuer.schema, uids)], **as_issuer)
    assert not any(passes(issuer, wallet) for wallet in some)
    requests = [(issuer.schema, list(map(issuer.request, some)))]
    send(issuer.service, "multiAttest", requests, **as_issuer)
    assert all(passes(issuer, wallet) for wallet in some)


@pytest.mark.parametrize("function", ["attest", "revoke", "multiAttest", "multiRevoke"])
def test_nobody_else_speaks_for_the_service(issuer, identity, wallets, function):
    uid = read(identity, "attestationOf", wallets[0])
    told = read(issuer.service, "getAttestation", uid)
    arguments = ([told], [0]) if function.startswith("multi") else (told,)
    with ape.reverts(identity.NotTheService, caller=issuer.account.address):
        send(identity, function, *arguments, sender=issuer.account)


# Games


@pytest.mark.parametrize("lapse", ["expiry", "revocation"])
@pytest.mark.parametrize(("delay", "expected"), [(0, Outcome.VOID), (1, Outcome.INNOCENTS)])
def test_a_game_is_judged_as_of_its_opening(either, new_table, wallets, lapse, delay, expected):
    table, lapses_at = new_table(**either.parts), next_timestamp() + HOUR
    uid = either.attest(wallets[12], expiry=lapses_at if lapse == "expiry" else 0)
    if lapse == "revocation" and not delay:
        either.revoke(uid)
    table.wait_until(lapses_at - delay)
    table.deal().day_two()
    if lapse == "revocation" and delay:
        either.revoke(uid)
    assert outcome(table) is expected


def test_an_attestation_after_the_opening_is_too_late(either, new_table, wallets, aud, bank):
    table = new_table(**either.parts, wallets=[*wallets[:12], aud]).deal().day_two()
    either.attest(aud)
    assert (outcome(table), bank.awards(table.wallets)) == (Outcome.VOID, {})


def test_an_unattested_player_voids_a_staked_game_at_nobodys_cost(new_staked, wallets, aud, bank):
    table = new_staked(wallets=[aud, *wallets[:12]])
    before = bank.bond, bank.deposits(table.wallets)
    assert outcome(table.deal()) is Outcome.VOID
    assert (bank.bond, bank.deposits(table.wallets)) == before


def test_a_friendly_needs_no_attestation(new_friendly, issuer, identity, wallets):
    issuer.revoke(read(identity, "attestationOf", wallets[0]))
    assert outcome(new_friendly().deal()) is Outcome.INNOCENTS


def test_a_deployment_with_no_issuers_asks_for_profiles_alone(
    redeploy, new_table, wallets, aud, profiles
):
    parts = redeploy(9, NO_IDENTITY)
    table = new_table(**parts, wallets=[aud, *wallets[:12]]).deal()
    assert outcome(table) is Outcome.INNOCENTS
    table = new_table(**parts, wallets=[*wallets[:12], stranger := KeyWallet()], game=2).deal()
    with ape.reverts(profiles.NoProfile, wallet=stranger.address):
        table.settle()


# Deploying


def test_a_schema_must_exist(eas, profiles, identity, anyone):
    with ape.reverts(identity.UnknownSchema, schema=b"\1" * 32):
        create("Identity", profiles, eas[0], b"\1" * 32, [anyone], sender=anyone)


def test_registering_our_schema_first_stops_no_deployment(eas, profiles, oracle, anyone, aud):
    foreseen = anyone.get_deployment_address()
    send(eas[1], "register", "bytes32 person", foreseen, True, sender=oracle)
    identity = create("Identity", profiles, eas[0], ZERO, [anyone], sender=anyone)
    (issuer := Issuer(eas[0], identity, anyone)).attest(aud)
    assert (identity.address, passes(issuer, aud)) == (foreseen, True)
