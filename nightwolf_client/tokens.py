"""Amounts of the game's token."""

import re

from nightwolf_client.errors import Refused

Amount = int | str
"""Wei as a number, or tokens as a person types them."""

MAX_WEI = 10**30
_DECIMALS = 18
_LONGEST = 100
_AS_TYPED = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {0x2019: ord("'")}
"""Full-width forms, and the apostrophe that phones type."""
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2},\d{3}")
_NUMBER = re.compile(
    r"(?P<whole>\d*|[1-9]\d{0,2}(?P<group>[,. '_])\d{3}(?:(?P=group)\d{3})*)"
    r"(?:(?!(?P=group))[.,](?P<fraction>\d*))?"
)


def format_tokens(wei: int) -> str:
    """Tokens to five decimals at most, rounded down so that nobody is shown more than they have."""
    whole, fraction = divmod(wei, 10**_DECIMALS)
    return f"{whole}.{f'{fraction:018}'[:5]}".rstrip("0").rstrip(".")


def parse_tokens(typed: str) -> int:
    """Wei. A lone point is a decimal point, and so is a lone comma unless it could be grouping."""
    text = " ".join(typed.translate(_AS_TYPED).casefold().split())
    text = re.sub(r"^\+| ?(tokens?|wolf)$", "", text)
    if _AMBIGUOUS.fullmatch(text):
        raise Refused("AmbiguousAmount")
    number = _NUMBER.fullmatch(text) if len(text) <= _LONGEST else None
    if number is None or not re.search(r"\d", text):
        raise Refused("BadAmount")
    whole, fraction = re.sub(r"\D", "", number["whole"]), (number["fraction"] or "").rstrip("0")
    if len(fraction) > _DECIMALS:
        raise Refused("AmountTooFine")
    return to_wei(int(whole + fraction.ljust(_DECIMALS, "0")))


def to_wei(amount: Amount) -> int:
    if isinstance(amount, str):
        return parse_tokens(amount)
    if type(amount) is not int or amount < 0:
        raise Refused("BadAmount")
    if amount > MAX_WEI:
        raise Refused("AmountTooLarge")
    return amount
