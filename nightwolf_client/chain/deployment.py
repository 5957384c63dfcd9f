"""Where the contracts are, and how they get there."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import rlp
from eth_utils.address import to_canonical_address, to_checksum_address
from eth_utils.crypto import keccak

from nightwolf_client.chain.contracts import (
    COURT,
    IDENTITY,
    LOBBIES,
    NIGHTWOLF,
    PROFILES,
    TOKEN,
    TOURNAMENTS,
    TREASURY,
    Call,
)
from nightwolf_client.chain.fields import Address, Model
from nightwolf_client.chain.node import Node
from nightwolf_client.chain.structs import ZERO
from nightwolf_client.errors import NightwolfError

LOCAL_CHAIN_ID = 31_337
DEFAULT_DAILY_CAP = 1_000
"""Standard games in one day (M1)."""


class Deployment(Model):
    chain_id: int
    nightwolf: Address
    profiles: Address
    token: Address
    treasury: Address
    lobbies: Address
    identity: Address
    court: Address
    tournaments: Address
    early_end: bool

    @classmethod
    async def read(cls, node: Node, nightwolf: str) -> Self:
        """All follows from the game contract's address."""
        parts = "profiles", "treasury", "lobbies", "identity", "tournaments", "early_end"
        chain_id, code = await node.batch(("eth_chainId",), ("eth_getCode", nightwolf, "latest"))
        if NIGHTWOLF.selector("voidSilent").hex() not in code:
            raise NightwolfError(f"The chain at {node.url} has no game contract at {nightwolf}.")
        found = await node.calls([NIGHTWOLF.at(nightwolf, part.upper()) for part in parts])
        known = dict(zip(parts, found, strict=True))
        asked = [TREASURY.at(known["treasury"], part) for part in ("TOKEN", "COURT")]
        known["token"], known["court"] = await node.calls(asked)
        return cls(chain_id=int(chain_id, 16), nightwolf=nightwolf, **known)

    @property
    def is_local(self) -> bool:
        return self.chain_id == LOCAL_CHAIN_ID

    def on_game(self, function: str, *arguments: object) -> Call:
        return NIGHTWOLF.at(self.nightwolf, function, *arguments)

    def on_profiles(self, function: str, *arguments: object) -> Call:
        return PROFILES.at(self.profiles, function, *arguments)

    def on_token(self, function: str, *arguments: object) -> Call:
        return TOKEN.at(self.token, function, *arguments)

    def on_treasury(self, function: str, *arguments: object) -> Call:
        return TREASURY.at(self.treasury, function, *arguments)

    def on_lobbies(self, function: str, *arguments: object) -> Call:
        return LOBBIES.at(self.lobbies, function, *arguments)

    def on_identity(self, function: str, *arguments: object) -> Call:
        return IDENTITY.at(self.identity, function, *arguments)

    def on_court(self, function: str, *arguments: object) -> Call:
        return COURT.at(self.court, function, *arguments)

    def on_tournaments(self, function: str, *arguments: object) -> Call:
        return TOURNAMENTS.at(self.tournaments, function, *arguments)


class Attesting(NamedTuple):
    """Whose word on identity a deployment takes. With no issuers, it asks for none."""

    service: str
    issuers: Sequence[str]
    schema: bytes = ZERO
    """By default a new one, whose revocations reach `Identity` by themselves."""


NO_IDENTITY = Attesting(f"0x{0:040}", ())


def plan(
    deployer: str,
    nonce: int,
    oracle: str,
    developers: str,
    attesting: Attesting,
    daily_cap: int = DEFAULT_DAILY_CAP,
) -> dict[str, tuple[object, ...]]:
    """Each contract and its constructor's arguments, for the deployer's next eight transactions."""
    auditor, profiles, identity, treasury, lobbies, court, tournaments, game = (
        to_checksum_address(keccak(rlp.encode([to_canonical_address(deployer), each]))[-20:])
        for each in range(nonce, nonce + 8)
    )
    return {
        "Auditor": (),
        "Profiles": (),
        "Identity": (profiles, attesting.service, attesting.schema, attesting.issuers),
        "Treasury": (game, court, profiles, oracle, developers, daily_cap),
        "Lobbies": (treasury,),
        "Court": (treasury, identity),
        "Tournaments": (treasury, identity),
        "Nightwolf": (auditor, lobbies, tournaments),
    }
