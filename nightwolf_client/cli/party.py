"""Where a party is held on the local network, and its invitation."""

import io
from ipaddress import AddressValueError, IPv4Address, IPv4Network
from pathlib import Path

import click
import ifaddr
import segno

from nightwolf_client.errors import NightwolfError
from nightwolf_client.processes import LOOPBACK
from nightwolf_client.wallet import load_key

_HOME_NETWORKS = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL = ("br-", "bridge", "docker", "tun", "utun", "vbox", "virbr", "vmnet", "wg")


def find_address() -> str:
    """Read from the machine's interfaces: nothing is sent to find it."""
    found = [
        (adapter.name.startswith(_VIRTUAL), rank, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        for rank, network in enumerate(_HOME_NETWORKS)
        if isinstance(each.ip, str) and IPv4Address(each.ip) in network
    ]
    if not found:
        raise NightwolfError("This machine is on no local network. Join one, or give --address.")
    return min(found)[-1]


def parse_address(typed: str) -> str:
    try:
        address = IPv4Address(typed.strip())
    except AddressValueError:
        raise NightwolfError("Write --address as four numbers, such as 192.168.1.20.") from None
    if address.is_global or address.is_unspecified or str(address) == LOOPBACK:
        raise NightwolfError(f"{address} is not this machine's address on a local network.")
    return str(address)


def party_link(folder: Path, address: str, port: int) -> str:
    """The same at each start, so that phones come back after a restart."""
    return f"http://{address}:{port}/?party={load_key(folder / 'party.key')[:16].hex()}"


def poster(link: str) -> str:
    code = io.StringIO()
    segno.make(link).terminal(code, compact=True, border=2)
    # Its blocks are the light modules, so a light terminal would show it inverted.
    rows = (click.style(row, "bright_white", "black") for row in code.getvalue().splitlines())
    return "\n".join([f"Friends on this network scan this, or open {link}", *rows, ""])
