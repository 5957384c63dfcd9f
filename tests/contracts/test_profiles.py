"""Signing up."""

import string

import ape
import pytest
from ape.utils import ZERO_ADDRESS
from eth_account.messages import encode_typed_data
from eth_utils import keccak

from nightwolf_client import KeyWallet
from nightwolf_client.chain import messages, signing
from nightwolf_client.chain.structs import Signature
from tests.contracts.sending import send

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
    [("Gunnar", "gUNNAR"), ("Işıl İnce", "IŞIL ince"), ("Guðrún Þöll", "GUÐRÚN þÖLL")],
)
def test_a_name_is_unique_in_any_case(sign_up, profiles, first, second):
    sign_up(KeyWallet(), first)
    with ape.reverts(profiles.NameTaken):
        sign_up(KeyWallet(), second)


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


def test_these_are_all_the_characters_and_each_makes_a_name_of_its_own(sign_up, profiles):
    def outcome(character):
        try:
            sign_up(KeyWallet(), f"Q{character}q")
        except profiles.BadNameCharacter:
            return "refused"
        except profiles.NameTaken:
            return "taken"
        return "new"

    accented = {each for each in map(chr, range(0xC0, 0x180)) if each.isalpha()} - set("ĸŉſ")
    allowed = accented | set(string.ascii_letters + string.digits + " -_'.")
    capitals = {each for each in allowed if each.isupper()} | {"ı"}
    characters = sorted(map(chr, range(0x182)), key=lambda each: each in capitals)
    expected = dict.fromkeys(characters, "refused") | dict.fromkeys(allowed, "new")
    expected |= dict.fromkeys(capitals, "taken")
    assert {each: outcome(each) for each in characters} == expected


@pytest.mark.parametrize(
    "name", [b"A\xc3", b"A\xc3a", b"A\xc3\x24", b"A\xc3\xe4", b"A\xa4a", b"A\xc1\xa1", b"A\x80"]
)
def test_a_name_is_well_formed_utf8(profiles, deployment, anyone, name):
    wallet = signing.address_of(key := b"\1" * 32)
    domain = encode_typed_data(full_message=messages.sign_up(deployment, "", wallet)).header
    kind = keccak(b"SignUp(string name,address awardAddress)")
    message = keccak(signing.words(kind, keccak(name), int(wallet, 16)))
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
