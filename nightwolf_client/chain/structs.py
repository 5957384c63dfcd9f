"""The enums and structs of `contracts/interfaces/Types.sol`, in a form that the ABI codec takes."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

NOBODY = 255
"""An abstention, or a day with no purge."""


def to_bits(seats: Iterable[int]) -> int:
    """A set of seats as the contracts' `Seats`."""
    return sum(1 << seat for seat in set(seats))


def to_seats(bits: int) -> frozenset[int]:
    return frozenset(seat for seat in range(bits.bit_length()) if bits >> seat & 1)


class Phase(IntEnum):
    UNOPENED = 0
    DEAL = 1
    DISCUSSION = 2
    VOTE = 3
    REVEAL = 4
    DUSK = 5
    COUNCIL = 6
    HUNT = 7
    ENDED = 8
    SETTLED = 9
    FINALIZED = 10

    @property
    def is_night(self) -> bool:
        return self in (Phase.COUNCIL, Phase.HUNT)


class Kind(IntEnum):
    JOIN = 0
    NOMINATE = 1
    VOTE = 2
    HUNT = 3
    SCAN = 4
    READY = 5
    SPOKE = 6
    FEINT = 7

    @property
    def is_final(self) -> bool:
        """Whether the day's first such move stands. A ballot can be replaced."""
        return self in (Kind.NOMINATE, Kind.SCAN, Kind.FEINT)


TARGETED = (Kind.NOMINATE, Kind.VOTE, Kind.HUNT, Kind.SCAN)
"""The moves that name a player."""


class Outcome(IntEnum):
    UNDECIDED = 0
    INNOCENTS = 1
    NIGHTWOLVES = 2
    TRUCE = 3
    VOID = 4


class Signature(NamedTuple):
    r: bytes
    vs: bytes

    @classmethod
    def split(cls, compact: bytes) -> "Signature":
        return cls(compact[:32], compact[32:])


class Roles(NamedTuple):
    nightwolves: int = 0
    seeresses: int = 0


class Position(NamedTuple):
    phase: Phase
    day: int
    living: int
    nominees: int
    moved: int
    roles: Roles


class Ticket(NamedTuple):
    pad: bytes
    expiry: int
    signature: Signature


class Nomination(NamedTuple):
    seat: int
    target: int
    signature: Signature


class SealedBallot(NamedTuple):
    seat: int
    number: int
    commitment: bytes
    signature: Signature


class Opening(NamedTuple):
    seat: int
    choice: int
    salt: bytes


class NightMove(NamedTuple):
    kind: Kind
    seat: int
    target: int
    number: int
    signature: Signature


class Night(NamedTuple):
    moves: list[NightMove]


class Marker(NamedTuple):
    seat: int
    signature: Signature


class Purge(NamedTuple):
    """A purge as announced: who, their faction, and how many of each faction still live."""

    seat: int = NOBODY
    was_nightwolf: bool = False
    nightwolves: int = 0
    innocents: int = 0
    game_over: bool = False


class Dawn(NamedTuple):
    taken: int
    answers: int
    moves_hash: bytes
    game_over: bool


class Announcements(NamedTuple):
    commitment: bytes
    block_hash: bytes
    masked_roles: Roles
    purges: list[Purge]
    dawns: list[Dawn]


class Secrets(NamedTuple):
    secret: bytes
    tickets: list[Ticket]
    nights: list[Night]
    markers: list[Marker]
    joins: list[Signature]
