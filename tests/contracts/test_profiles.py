"""Signing up, and the award address."""

import string
import unicodedata

import ape
import pytest
from ape.exceptions import ProviderError
from ape.utils import ZERO_ADDRESS
from eth_account.messages import encode_typed_data
from eth_utils import keccak

from nightwolf_client import KeyWallet
from nightwolf_client.chain import messages, signing
from nightwolf_client.chain.structs import Signature
from nightwolf_client.chain.words import words
from tests.contracts.bank import NEVER, TOKEN
from tests.contracts.sending import next_timestamp, read, send, set_next_timestamp, signed

pytestmark = pytest.mark.rule("S3")


@pytest.mark.parametrize("name", ["Þórdís", "Al", "O'Neil-2_x. y", "Straße", "Łukasz", "ö" * 24])
def test_anyone_relays_a_wallets_sign_up(sign_up, profiles, name):
    wallet, award = KeyWallet(), KeyWallet().address
    assert sign_up(wallet, name, award).emitted("SignedUp") == [(wallet.address, name, award)]
    assert (profiles.nameOf(wallet.address), profiles.awardAddressOf(wallet.address)) == (
        name,
        award,
    )


@pytest.mark.parametrize(
    ("first", "second"),
    [
        *[("Gunnar", "gUNNAR"), ("Işıl İnce", "IŞIL ince"), ("Guðrún Þöll", "GUÐRÚN þÖLL")],
        *[("Aud the Deep", each) for each in ("AudtheDeep", "Aud-the_Deep.", "A ud 'the' Deep")],
        *[("Þórdís", "Þordis"), ("Guðrún", "Guđrùn"), ("Sigrid", "Sígrid"), ("Bjørn", "Björn")],
        *[("Illugi", "lllugi"), ("Illugi", "I11ugi"), ("Olaf", "0laf"), ("Arni", "Ami")],
        *[("Sigrid", "5igrid"), ("Aud", "Aucl")],
        *[("Wulf", "VVulf"), ("Æsa", "Aesa"), ("Œdi", "oedi"), ("Ĳsa", "ijsa"), ("Aß", "ASS")],
    ],
)
def test_a_name_that_looks_like_a_taken_one_is_refused_with_that_one(
    sign_up, profiles, first, second
):
    sign_up(wallet := KeyWallet(), first)
    with ape.reverts(profiles.NameTaken, taken=first):
        sign_up(KeyWallet(), second)
    assert read(profiles, "walletNamed", second) == wallet.address


def test_names_that_a_reader_can_tell_apart_are_all_free(sign_up, profiles):
    names = "Þórdís", "Thordis", "Guðrún", "Gunnar", "Gunar", "Gunnar 2", "Gunnar 22", "Ása", "Æsa"
    for name in names:
        assert read(profiles, "walletNamed", name) == ZERO_ADDRESS
        sign_up(KeyWallet(), name)


@pytest.mark.parametrize("name", ["", "A", "þ", "a" * 25, ".."])
def test_a_name_has_two_to_twenty_four_characters_and_a_letter(sign_up, profiles, name):
    with ape.reverts(profiles.BadNameLength):
        sign_up(KeyWallet(), name)


@pytest.mark.parametrize(
    "stray", ["\u200b", "\u0430", "\u0301", "×", "÷", "<", "@", "[", "`", "{", "🐺"]
)
def test_a_name_has_no_stray_sign_or_foreign_look_alike(sign_up, profiles, stray):
    with ape.reverts(profiles.BadNameCharacter, position=2):
        sign_up(KeyWallet(), f"Þ{stray}r")


@pytest.mark.parametrize(("name", "position"), [(" Aud", 1), ("Aud ", 4), ("A  b", 3)])
def test_a_name_has_single_spaces_and_only_inside(sign_up, profiles, name, position):
    with ape.reverts(profiles.BadNameCharacter, position=position):
        sign_up(KeyWallet(), name)


def test_these_are_all_the_characters_and_each_has_the_shape_of_its_plain_letters(profiles):
    def key(characters):
        try:
            return read(profiles, "checkName", f"Q{characters}q")
        except ProviderError:
            return None

    accented = {each for each in map(chr, range(0xC0, 0x180)) if each.isalpha()} - set("ĸŉſ")
    allowed = accented | set(string.ascii_letters + string.digits + " -_'.")
    keys = {each: key(each) for each in map(chr, range(0x182))}
    assert {each for each in keys if keys[each]} == allowed

    unaccented = dict(zip("ðđøþħıŀłŋŧ", "ddophillnt", strict=True))
    unaccented |= {"æ": "ae", "œ": "oe", "ĳ": "ij", "ß": "ss"} | dict.fromkeys(" -_'.", "")
    for each in allowed:
        plain = unaccented.get(each.lower(), unicodedata.normalize("NFD", each)[0].lower())
        assert keys[each] == key(plain), each
    distinct = set(string.ascii_lowercase + string.digits) - set("l015")
    assert len({keys[each] for each in distinct}) == len(distinct)


@pytest.mark.parametrize(
    "name", [b"A\xc3", b"A\xc3a", b"A\xc3\x24", b"A\xc3\xe4", b"A\xa4a", b"A\xc1\xa1", b"A\x80"]
)
def test_a_name_is_well_formed_utf8(profiles, deployment, anyone, name):
    wallet = signing.address_of(key := b"\1" * 32)
    domain = encode_typed_data(full_message=messages.sign_up(deployment, "", wallet)).header
    kind = keccak(b"SignUp(string name,address awardAddress)")
    message = keccak(words(kind, keccak(name), int(wallet, 16)))
    signature = Signature.split(signing.sign(key, keccak(b"\x19\x01" + domain + message)))
    with ape.reverts(profiles.BadNameCharacter, position=2):
        send(profiles, "signUp", wallet, name, wallet, signature, sender=anyone)


def test_a_wallet_signs_up_once(sign_up, profiles):
    sign_up(wallet := KeyWallet(), "Aud")
    with ape.reverts(profiles.AlreadySignedUp, wallet=wallet.address):
        sign_up(wallet, "Unn")


def test_nobody_signs_up_for_another_wallet(sign_up, profiles):
    wallet = KeyWallet()
    for _ in range(8):
        with ape.reverts(profiles.NotSignedByWallet, wallet=wallet.address):
            sign_up(wallet, "Aud", signer=KeyWallet())


def test_an_award_address_that_could_block_a_payout_is_refused(sign_up, profiles):
    with ape.reverts(profiles.NoAwardAddress):
        sign_up(KeyWallet(), "Aud", ZERO_ADDRESS)


@pytest.fixture
def redirect(profiles, deployment, anyone):
    def redirect(wallet, to, expiry=NEVER, *, signer=None, nonce=None):
        nonce = read(profiles, "nonces", wallet) if nonce is None else nonce
        signature = signed(signer or wallet, messages.award_address(deployment, to, nonce, expiry))
        return send(profiles, "setAwardAddress", wallet, to, expiry, signature, sender=anyone)

    return redirect


@pytest.mark.rule("E5")
def test_an_award_goes_to_the_address_that_its_owner_last_chose(table, redirect, bank):
    table.speak(table.seeress)
    table.defeat_the_pack().settle()
    winner, to = table.wallets[table.seeress], KeyWallet().address
    assert redirect(winner, to).emitted("AwardAddressChanged") == [(winner.address, to)]
    table.finish()
    assert bank.balance(to) == 11_375 * TOKEN // 1000


def test_only_a_fresh_word_of_the_owner_changes_an_award_address(redirect, profiles, wallets):
    wallet, to, stranger = wallets[0], KeyWallet().address, KeyWallet()
    with ape.reverts(profiles.NotSignedByWallet, wallet=wallet.address):
        redirect(wallet, to, signer=wallets[1])
    with ape.reverts(profiles.NoAwardAddress):
        redirect(wallet, ZERO_ADDRESS)
    with ape.reverts(profiles.NoProfile, wallet=stranger.address):
        redirect(stranger, to)
    set_next_timestamp(expiry := next_timestamp() + 100)
    redirect(wallet, to, expiry)
    with ape.reverts(profiles.NotSignedByWallet, wallet=wallet.address):
        redirect(wallet, to, nonce=0)
    set_next_timestamp(expiry + 1)
    with ape.reverts(profiles.SignatureExpired, expiry=expiry):
        redirect(wallet, to, expiry)
