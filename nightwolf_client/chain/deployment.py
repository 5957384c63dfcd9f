"""Where the contracts are, and how they get there."""

from typing import Self

import rlp
from eth_utils.address import to_canonical_address, to_checksum_address
from eth_utils.crypto import keccak

from nightwolf_client.chain.contracts import LOBBIES, NIGHTWOLF, PROFILES, TOKEN, TREASURY, Call
from nightwolf_client.chain.fields import Address, Model
from nightwolf_client.chain.node import Node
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
    early_end: bool

    @classmethod
    async def read(cls, node: Node, nightwolf: str) -> Self:
        """All follows from the game contract's address."""
        parts = "profiles", "treasury", "lobbies", "early_end"
        chain_id, code = await node.batch(("eth_chainId",), ("eth_getCode", nightwolf, "latest"))
        if NIGHTWOLF.selector("voidSilent").hex() not in code:
            raise NightwolfError(f"The chain at {node.url} has no game contract at {nightwolf}.")
        found = await node.calls([NIGHTWOLF.at(nightwolf, part.upper()) for part in parts])
        known = dict(zip(parts, found, strict=True))
        token = await node.call(TREASURY.at(known["treasury"], "TOKEN"))
        return cls(chain_id=int(chain_id, 16), nightwolf=nightwolf, token=token, **known)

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


def plan(
    deployer: str, nonce: int, oracle: str, developers: str, daily_cap: int = DEFAULT_DAILY_CAP
) -> dict[str, tuple[object, ...]]:
    """Each contract and its constructor's arguments, for the deployer's next five transactions."""
    auditor, profiles, treasury, lobbies, game = (
        to_checksum_address(keccak(rlp.encode([to_canonical_address(deployer), each]))[-20:])
        for each in range(nonce, nonce + 5)
    )
    return {
        "Auditor": (),
        "Profiles": (),
        "Treasury": (game, profiles, oracle, developers, daily_cap),
        "Lobbies": (treasury,),
        "Nightwolf": (auditor, lobbies),
    }
