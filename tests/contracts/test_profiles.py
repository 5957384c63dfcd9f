"""Signing up."""

import ape
import pytest
from ape.utils import ZERO_ADDRESS

from nightwolf_client import KeyWallet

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


def test_every_accented_letter_is_the_same_name_as_its_capital_and_no_other(sign_up, profiles):
    letters = [c for c in map(chr, range(0xC0, 0x17F)) if c.isupper() and c != "İ"]
    for start in range(0, len(letters), 23):
        capitals = "A" + "".join(letters[start : start + 23])
        sign_up(KeyWallet(), capitals)
        with ape.reverts(profiles.NameTaken):
            sign_up(KeyWallet(), capitals.lower())
        sign_up(KeyWallet(), "A" + "".join(letters[start + 1 : start + 24]))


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
