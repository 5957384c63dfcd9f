"""The enums and structs of `contracts/interfaces/Types.sol`, in a form that the ABI codec takes."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

from pydantic import TypeAdapter

from nightwolf_client.chain.fields import Address

NOBODY = 255
"""An abstention, or a day with no purge."""
ONE_TOKEN = 10**18
ZERO = bytes(32)

_T = TypeVar("_T")
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def struct(kind: type[_T], decoded: object) -> _T:
    """The plain tuples that the ABI codec gives, as named ones."""
    named: _T = _adapter(kind).validate_python(decoded)
    return named


def to_bits(seats: Iterable[int]) -> int:
    """A set of seats as the contracts' `Seats`."""
    return _bits(frozenset(seats))


@lru_cache(maxsize=4096)
def _bits(seats: frozenset[int]) -> int:
    return sum(1 << seat for seat in seats)


@lru_cache(maxsize=4096)
def to_seats(bits: int) -> frozenset[int]:
    return frozenset(seat for seat in range(bits.bit_length()) if bits >> seat & 1)


class Mode(IntEnum):
    STANDARD = 0
    STAKED = 1
    FRIENDLY = 2
    TOURNAMENT = 3

    @property
    def uses_deposits(self) -> bool:
        return self <= Mode.STAKED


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

    @property
    def is_running(self) -> bool:
        return Phase.DISCUSSION <= self <= Phase.HUNT


class Kind(IntEnum):
    JOIN = 0
    NOMINATE = 1
    VOTE = 2
    HUNT = 3
    SCAN = 4
    READY = 5
    SPOKE = 6
    FEINT = 7
    PROTECT = 8
    REENTER = 9
    DECLINE = 10

    @property
    def is_final(self) -> bool:
        """Whether the day's first such move stands."""
        return self in (Kind.NOMINATE, Kind.SCAN, Kind.FEINT, *DECISIONS)

    @property
    def is_numbered(self) -> bool:
        """Whether such a move can be replaced by one with a higher number."""
        return self in (Kind.VOTE, Kind.HUNT, Kind.PROTECT)


TARGETED = (Kind.NOMINATE, Kind.VOTE, Kind.HUNT, Kind.SCAN, Kind.PROTECT)
"""The moves that name a player."""
SECRET = (Kind.HUNT, Kind.SCAN, Kind.FEINT, Kind.PROTECT, Kind.REENTER)
"""The moves that a dawn fixes, in the order that the audit takes them."""
DECISIONS = (Kind.REENTER, Kind.DECLINE)
"""An eliminated seat makes one of these at most."""


class Fault(IntEnum):
    """Why a game was voided at the oracle's cost."""

    SILENCE = 0
    OMISSION = 1


class Signature(NamedTuple):
    r: bytes
    vs: bytes

    @classmethod
    def split(cls, compact: bytes) -> "Signature":
        return cls(compact[:32], compact[32:])


class HouseRules(NamedTuple):
    """What a Friendly may set (M3). `house_rules` makes one. Lengths are in seconds."""

    seats: int
    nightwolves: int
    """Zero for 4/13 of the players."""
    seeresses: int
    doctors: int
    discussion: int
    vote: int
    dusk: int
    council: int
    hunt: int
    early_end: bool
    reentry: bool
    whispers: bool
    dead_listen: bool


class Deck(NamedTuple):
    seats: int
    nightwolves: int
    seeresses: int
    doctors: int


class Charter(NamedTuple):
    domain: bytes
    game: int
    mode: Mode
    stake: int
    lobby: bytes
    players: bytes
    deck: Deck
    reentry: bool
    commitment: bytes
    opened_at: int
    opened_in_block: int


class Start(NamedTuple):
    players: list[Address]
    expiry: int
    signature: Signature


class Roles(NamedTuple):
    nightwolves: int = 0
    seeresses: int = 0
    doctors: int = 0


class Standing(NamedTuple):
    living: int
    returned: int = 0
    fell_by_day: int = 0
    fell_by_night: int = 0
    roles: Roles = Roles()


class Position(NamedTuple):
    phase: Phase
    day: int
    nominees: int
    moved: int
    reentry: bool
    standing: Standing


class Hidden(NamedTuple):
    secret: bytes
    block_hash: bytes
    pads: list[bytes]
    """Two words for each seat."""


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


class SecretMove(NamedTuple):
    kind: Kind
    seat: int
    target: int
    number: int
    signature: Signature

    @classmethod
    def bare(cls, kind: Kind, seat: int, target: int = NOBODY) -> "SecretMove":
        """Unsigned: enough for the rules to say what comes of it, though not for an audit."""
        return cls(kind, seat, target, 0, Signature(ZERO, ZERO))


class Poll(NamedTuple):
    nominators: int = 0
    voters: int = 0
    recasts: bytes = ZERO
    posted: int = 0


class Purge(NamedTuple):
    """A purge as announced: who, their faction, and the living who never left, by faction."""

    seat: int = NOBODY
    was_nightwolf: bool = False
    nightwolves: int = 0
    innocents: int = 0
    game_over: bool = False


class Comeback(NamedTuple):
    seats: int = 0
    factions: int = 0


class Dawn(NamedTuple):
    taken: int = 0
    caught: int = 0
    answers: int = 0
    moves_hash: bytes = ZERO
    game_over: bool = False
    comeback: Comeback = Comeback()
