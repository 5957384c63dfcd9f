"""Making the real lots (R3, V3) fall as a scenario says, by the choice of who bears each label."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from nightwolf_client.chain import rules
from nightwolf_client.chain.structs import (
    Hidden,
    Kind,
    Roles,
    SecretMove,
    Standing,
    to_bits,
    to_seats,
)

Seats = Mapping[str, int]
"""Each label's seat."""
_SWAPS_PER_LOT = 400
_EVERY_SEAT = range(64)


class Sealed(NamedTuple):
    """What all of a game's lots follow from."""

    secret: bytes
    block_hash: bytes

    @property
    def hidden(self) -> Hidden:
        return Hidden(*self, [])


class Return(NamedTuple):
    """One who re-enters among so many living, of whom `pack` are nightwolves."""

    who: str
    living: int
    pack: int
    as_nightwolf: bool

    @property
    def labels(self) -> Sequence[str]:
        return [self.who]

    def falls(self, sealed: Sealed, seats: Seats) -> bool:
        return _turns(sealed, seats[self.who], self.living, self.pack) == self.as_nightwolf


class Catch(NamedTuple):
    """The one who is caught, of those whose `labels` hunted a protected player."""

    who: str
    day: int
    labels: Sequence[str]

    def falls(self, sealed: Sealed, seats: Seats) -> bool:
        hunters = to_bits(seats[label] for label in self.labels)
        return seats[self.who] in _caught(sealed, self.day, hunters)


Lot = Return | Catch


def arrange(lots: Sequence[Lot], sealed: Sealed, dealt: Seats) -> Seats | None:
    """Swaps labels within a role, keeping each swap that does no harm. A deal may have no way."""
    seats, chance = dealt, Random(sealed.block_hash)  # noqa: S311
    amiss = [lot for lot in lots if not lot.falls(sealed, seats)]
    for _ in range(_SWAPS_PER_LOT * len(lots)):
        if not amiss:
            break
        one = chance.choice(chance.choice(amiss).labels)
        other = chance.choice([label for label in seats if label[0] == one[0]])
        swapped = {**seats, one: seats[other], other: seats[one]}
        still_amiss = [lot for lot in lots if not lot.falls(sealed, swapped)]
        if len(still_amiss) <= len(amiss):
            seats, amiss = swapped, still_amiss
    return None if amiss else seats


@lru_cache(maxsize=8192)
def _turns(sealed: Sealed, seat: int, living: int, pack: int) -> bool:
    others = [each for each in _EVERY_SEAT if each != seat]
    roles = Roles(to_bits(others[:pack]))
    standing = Standing(to_bits(others[:living]), fell_by_night=to_bits([seat]), roles=roles)
    return bool(rules.dusk(sealed.hidden, standing, [SecretMove.bare(Kind.REENTER, seat)]).factions)


@lru_cache(maxsize=8192)
def _caught(sealed: Sealed, day: int, hunters: int) -> frozenset[int]:
    doctor = min(set(_EVERY_SEAT) - to_seats(hunters))
    standing = Standing(hunters | to_bits([doctor]), roles=Roles(hunters, 0, to_bits([doctor])))
    hunts = [SecretMove.bare(Kind.HUNT, seat, doctor) for seat in sorted(to_seats(hunters))]
    moves = [*hunts, SecretMove.bare(Kind.PROTECT, doctor, doctor)]
    return to_seats(rules.dawn(sealed.hidden, standing, day, moves)[0].caught)
