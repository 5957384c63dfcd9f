"""Amounts of the game's token."""

_WEI_PER_TOKEN = 10**18


def format_tokens(wei: int) -> str:
    """Tokens to five decimals at most, rounded down so that nobody is shown more than they have."""
    whole, fraction = divmod(wei, _WEI_PER_TOKEN)
    return f"{whole:,}.{f'{fraction:018}'[:5]}".rstrip("0").rstrip(".")
