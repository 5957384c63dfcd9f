"""Signing up."""

import ape
import pytest
from ape.utils import ZERO_ADDRESS

from nightwolf_client import KeyWallet

pytestmark = pytest.mark.rule("S3")


@pytest.mark.parametrize("name", ["Þórdís", "Al", "O'Neil-2_x. y", "Straße", "ö" * 24])
def test_anyone_relays_a_wallets_sign_up(sign_up, profiles, name):
    wallet, award = KeyWallet(), KeyWallet().address
    sign_up(wallet, name, award)
    assert (profiles.nameOf(wallet.address), profiles.awardAddressOf(wallet.address)) == (
        name,
        award,
    )


@pytest.mark.parametrize(
    ("first", "second"), [("Gunnar", "gUNNAR"), ("Guðrún Þöll", "GUÐRÚN þÖLL")]
)
def test_a_name_is_unique_in_any_case(sign_up, profiles, first, second):
    sign_up(KeyWallet(), first)
    with ape.reverts(profiles.NameTaken):
        sign_up(KeyWallet(), second)


@pytest.mark.parametrize("name", ["", "A", "þ", "a" * 25])
def test_a_name_has_two_to_twenty_four_characters(sign_up, profiles, name):
    with ape.reverts(profiles.BadNameLength):
        sign_up(KeyWallet(), name)


@pytest.mark.parametrize(
    ("name", "offset"),
    [
        (" Aud", 0),
        ("Aud ", 3),
        ("A  b", 2),
        ("Au\u200bd", 2),
        ("\u0410ud", 0),
        ("<b>", 0),
        ("a×b", 1),
        ("a@", 1),
        ("a[", 1),
    ],
)
def test_a_name_has_no_stray_space_sign_or_foreign_look_alike(sign_up, profiles, name, offset):
    with ape.reverts(profiles.BadNameCharacter, offset=offset):
        sign_up(KeyWallet(), name)


def test_a_wallet_signs_up_once(sign_up, profiles):
    sign_up(wallet := KeyWallet(), "Aud")
    with ape.reverts(profiles.AlreadySignedUp, wallet=wallet.address):
        sign_up(wallet, "Unn")


def test_nobody_signs_up_for_another_wallet(sign_up, profiles):
    wallet = KeyWallet()
    with ape.reverts(profiles.NotSignedByWallet, wallet=wallet.address):
        sign_up(wallet, "Aud", signer=KeyWallet())


def test_an_award_address_that_could_block_a_payout_is_refused(sign_up, profiles):
    with ape.reverts(profiles.NoAwardAddress):
        sign_up(KeyWallet(), "Aud", ZERO_ADDRESS)
