"""Amounts as people type them."""

import pytest

from nightwolf_client import format_tokens, parse_tokens
from nightwolf_client.tokens import to_wei
from tests.playing import refused

TOKEN = 10**18


@pytest.mark.parametrize(
    ("typed", "tenths"),
    [
        *((each, 25) for each in (" 2.5 ", "2.50", "2,5", "02.5", "+2.5", "2.5\r\n", "２．５")),
        *((each, 25) for each in ("2.5 tokens", "2.5 WOLF", "\u00a02.5", f"2.5{'0' * 30}")),
        *((each, 10_005) for each in ("1,000.5", "1.000,5", "1 000,5", "1\u202f000.5", "1’000.5")),
        *((each, 10_000_000) for each in ("1,000,000", "1.000.000", "1_000_000")),
        (".5", 5),
        ("5.", 50),
        ("1.000", 10),
        ("0,500", 5),
        ("1000,500", 10_005),
        ("0", 0),
    ],
)
def test_an_amount_means_what_it_says(typed, tenths):
    assert parse_tokens(typed) == tenths * TOKEN // 10


def test_no_digit_is_lost():
    assert parse_tokens("123456789012.000000000000000001") == 123456789012 * TOKEN + 1


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *((each, "AmbiguousAmount") for each in ("1,000", " 12,500 ", "999,999 tokens")),
        *((each, "BadAmount") for each in ("", ".", "five", "-1", "1e3", "1.2.3", "1,00,0", "2 5")),
        *((each, "BadAmount") for each in ("nan", "0x10", "½", "2²", "1" * 5_000, 2.5, True, -1)),
        ("0." + "0" * 18 + "1", "AmountTooFine"),
        ("1000000000001", "AmountTooLarge"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_an_amount_that_is_unclear_is_refused(typed, name):
    with refused(name):
        to_wei(typed)


def test_the_ambiguous_comma_is_explained():
    with pytest.raises(Exception, match="could group thousands or mark decimals"):
        parse_tokens("1,000")


@pytest.mark.parametrize(
    "wei", [0, TOKEN, 11_375 * TOKEN // 1000, 1000 * TOKEN, 12_345_678 * TOKEN]
)
def test_an_amount_that_is_shown_can_be_typed_back(wei):
    assert parse_tokens(format_tokens(wei)) == wei
