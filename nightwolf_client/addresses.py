"""Addresses as people paste them."""

import re
from functools import lru_cache

from eth_utils.address import is_checksum_address, to_checksum_address

from nightwolf_client.errors import Refused

checksummed = lru_cache(maxsize=2**14)(to_checksum_address)
"""Each takes a hash, and the same addresses come again and again."""


def parse_address(typed: str) -> str:
    """In one case an address has no checksum. In mixed case it must have the right one."""
    found = re.fullmatch("(?:0[xX])?([0-9a-fA-F]{40})", typed.strip())
    if found is None:
        raise Refused("BadAddress")
    digits = found[1]
    if digits not in (digits.lower(), digits.upper()) and not is_checksum_address(f"0x{digits}"):
        raise Refused("BadChecksum")
    return checksummed(digits)
