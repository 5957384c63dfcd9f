"""`nightwolf identity`: an issuer's work."""

import unicodedata
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

import click
from eth_utils.crypto import keccak
from nacl.pwhash import argon2id

from nightwolf_client.addresses import parse_address
from nightwolf_client.chain.attestations import Registry
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Node
from nightwolf_client.chain.sender import Sender
from nightwolf_client.cli.chains import Chain
from nightwolf_client.errors import Refused
from nightwolf_client.wallet import load_key

_DAY = 24 * 3600


def person_code(deployment: Deployment, typed: str) -> bytes:
    """The same for every issuer of a deployment, however the reference is cased, spaced or signed.

    It goes on chain, so the hash is a slow one: a reference may be short enough to guess.
    """
    plain = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).casefold()))
    if not plain:
        raise Refused("NoPerson")
    salt = keccak(hexstr=deployment.identity)[: argon2id.SALTBYTES]
    return argon2id.kdf(32, plain.encode(), salt, opslimit=3, memlimit=2**28)


async def run_issue(chain: Chain, key: Path, typed: str, person: str, days: int | None) -> None:
    wallet = parse_address(typed)
    async with _registry(chain) as (node, deployment, registry):
        expires_at = await node.now() + days * _DAY if days else 0
        issuer = Sender(node, load_key(key), deployment.chain_id)
        try:
            uid = await registry.issue(issuer, wallet, person_code(deployment, person), expires_at)
        except Refused as refused:
            raise _to_an_issuer(refused) from None
    click.echo(f"Attested {wallet}{_until(expires_at)}: 0x{uid.hex()}")


async def run_revoke(chain: Chain, key: Path, typed: str) -> None:
    wallet = parse_address(typed)
    async with _registry(chain) as (node, deployment, registry):
        uid = await registry.revoke(Sender(node, load_key(key), deployment.chain_id), wallet)
    click.echo(f"Revoked the attestation of {wallet}: 0x{uid.hex()}")


async def run_show(chain: Chain, typed: str) -> bool:
    """Whether the wallet is attested now."""
    wallet = parse_address(typed)
    async with _registry(chain) as (node, _, registry):
        found, now = await registry.latest(wallet), await node.now()
    if found is None:
        raise Refused("NothingAttested")
    if found.revoked_at:
        state = f"was revoked at {_time(found.revoked_at)}"
    elif 0 < found.expires_at <= now:
        state = f"expired at {_time(found.expires_at)}"
    else:
        state = f"is valid{_until(found.expires_at)}"
    click.echo(f"0x{found.uid.hex()}, by {found.issuer}, {state}.")
    return state.startswith("is")


@asynccontextmanager
async def _registry(chain: Chain) -> AsyncIterator[tuple[Node, Deployment, Registry]]:
    async with chain as (node, deployment):
        yield node, deployment, await Registry.read(node, deployment)


def _to_an_issuer(refused: Refused) -> Refused:
    if refused.name == "PersonHasProfile":
        return Refused(refused.name, detail=f"Its wallet is {parse_address(*refused.values)}.")
    return Refused("WalletHasNoProfile") if refused.name == "NoProfile" else refused


def _until(expires_at: int) -> str:
    return f" until {_time(expires_at)}" if expires_at else ""


def _time(timestamp: int) -> str:
    return f"{datetime.fromtimestamp(timestamp, UTC):%Y-%m-%d %H:%M} UTC"
