"""Amounts of the game's token."""

_WEI_PER_TOKEN = 10**18


def format_tokens(wei: int) -> str:
    """Tokens to three decimals at most, rounded down so that nobody is shown more than they have."""
    whole, thousandths = divmod(wei * 1_000 // _WEI_PER_TOKEN, 1_000)
    return f"{whole:,}.{thousandths:03}".rstrip("0").rstrip(".")
