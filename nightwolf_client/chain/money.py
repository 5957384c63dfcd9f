"""The enums and structs of `ITreasury.sol` and `ILobbies.sol`."""

from enum import IntEnum
from typing import NamedTuple

from nightwolf_client.chain.fields import Address
from nightwolf_client.chain.structs import HouseRules, Signature


class Account(NamedTuple):
    """A wallet's deposit, in wei, and what it has asked to withdraw at chain time `due_at`."""

    deposit: int
    noticed: int
    due_at: int

    @property
    def free(self) -> int:
        """What can back a stake or a bond: a noticed amount counts as gone."""
        return max(0, self.deposit - self.noticed)


class Pot(NamedTuple):
    locked: int
    gathered: int
    share: int
    charges: bytes
    roster: bytes
    claimed: int
    frozen: int


class Stage(IntEnum):
    NONE = 0
    OPEN = 1
    STARTED = 2
    CLOSED = 3


class LobbyBooks(NamedTuple):
    """`ILobbies.Lobby`."""

    stage: Stage
    host: Address
    expiry: int
    rules: HouseRules
    terms: bytes
    posted: int
    used: int


class Payment(NamedTuple):
    wallet: str
    expiry: int
    salt: bytes
    signature: Signature
