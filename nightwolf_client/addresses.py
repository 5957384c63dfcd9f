"""Addresses as people paste them."""

from eth_utils.address import is_checksum_address, is_hex_address, to_checksum_address

from nightwolf_client.errors import Refused


def parse_address(typed: str) -> str:
    address = typed.strip()
    one_case = address[2:] in (address[2:].lower(), address[2:].upper())
    if not is_hex_address(address) or not (one_case or is_checksum_address(address)):
        raise Refused("BadAddress")
    return to_checksum_address(address)
