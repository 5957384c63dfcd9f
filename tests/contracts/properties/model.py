"""The rules in plain Python, from the rulebook's words. The contracts are compared with this.

It shares only names with the product. Where the rulebook says "at random", it says what may be
drawn, and leaves the odds to `test_lots.py`.
"""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from nightwolf_client.chain.saga import Outcome
from nightwolf_client.chain.structs import NOBODY, Kind, Mode, Phase
from nightwolf_client.record import Role

TOKEN = 10**18
DAY = (Phase.DISCUSSION, Phase.VOTE, Phase.REVEAL, Phase.DUSK)
NIGHT = (Phase.COUNCIL, Phase.HUNT)
GIFTS = {Kind.HUNT: Role.NIGHTWOLF, Kind.SCAN: Role.SEERESS, Kind.PROTECT: Role.DOCTOR}


def pack_size(house, players):
    """M3."""
    return house.nightwolves or round(Fraction(4, 13) * players)


def is_possible(house, players):
    """M3: whether a full table can play by these rules, and so many players too."""
    lengths = house.discussion, house.vote, house.dusk, house.council, house.hunt
    return (
        7 <= players <= house.seats <= 64
        and all(10 <= length <= 24 * 60 * 60 for length in lengths)
        and all(
            pack_size(house, table) < table / 2
            and house.seeresses + house.doctors <= table - pack_size(house, table)
            for table in (players, house.seats)
        )
    )


def leaders(votes):
    most = max(votes.values(), default=0)
    return [seat for seat, count in votes.items() if count == most > 0]


def purged(nominees, ballots):
    """P4 to P6: whom the ballots purge, or `NOBODY`."""
    votes = {nominee: ballots.count(nominee) for nominee in nominees}
    top, last = leaders(votes), min(votes, key=votes.get)
    if len(top) == 1:
        return top[0]
    if len(nominees) == 3 and len(top) == 2 and votes[last] >= 1:
        return last
    return NOBODY


def division(mode, stake, players, bonds):
    """Modes, R2: what the survivors get, and what the developers do."""
    if mode is Mode.STAKED:
        return players * stake + bonds * TOKEN, 0
    return players * TOKEN * 7 // 8 + bonds * TOKEN, players * TOKEN // 8


def shares(award, winners):
    """E3: in seat order."""
    even, leftover = divmod(award, winners)
    return [even + 1] * leftover + [even] * (winners - leftover)


class Night(NamedTuple):
    taken: set[int]
    attackers: set[int]
    """Those who voted for a protected prey. One of them is caught."""
    saw_nightwolf: set[int]
    actors: set[int]


@dataclass
class Game:
    roles: dict[int, Role]
    living: set[int]
    turn: int = 1
    """Day 1 is turn 1, and its night turn 2."""
    fell_in: dict[int, int] = field(default_factory=dict)
    """The turn in which each seat was last eliminated."""
    returned: set[int] = field(default_factory=set)
    active: set[int] = field(default_factory=set)
    """Those who have done something (E4)."""
    ending: Outcome = Outcome.UNDECIDED

    @property
    def day(self):
        return (self.turn + 1) // 2

    @property
    def is_over(self):
        return self.ending is not Outcome.UNDECIDED

    @property
    def pack(self):
        return {seat for seat in self.living if self.roles[seat] is Role.NIGHTWOLF}

    def is_legal(self, phase, kind, seat, target, nominees):
        """Of a seat's first move of this kind today."""
        if kind in (Kind.REENTER, Kind.DECLINE):
            return phase in DAY + NIGHT and self.may_post_bond(seat)
        if seat not in self.living or not self.has_role_for(kind, seat):
            return False
        match kind:
            case Kind.NOMINATE:  # T1, P1
                return phase is Phase.DISCUSSION and self.day > 1 and target in self.living
            case Kind.VOTE:  # P3
                return phase is Phase.VOTE and target in {*nominees, NOBODY}
            case Kind.HUNT:  # N1
                return phase is Phase.HUNT and target in {*self.living, NOBODY}
            case Kind.SCAN:  # N3
                return phase in NIGHT and target in self.living - {seat}
            case Kind.PROTECT:  # V3
                return phase in DAY and target in self.living
            case Kind.FEINT:
                return phase in NIGHT
            case Kind.READY:  # T4. The reveal has no length of its own to cut short.
                return phase in DAY + NIGHT and phase is not Phase.REVEAL
        return False

    def has_role_for(self, kind, seat):
        return kind not in GIFTS or self.roles[seat] is GIFTS[kind]

    def may_post_bond(self, seat):
        """R1."""
        in_time = self.fell_in.get(seat) in (self.turn, self.turn - 1)
        return in_time and seat not in self.returned

    def census(self):
        """P7, R4: the living nightwolves and innocents who never left."""
        stayed = self.living - self.returned
        return len(stayed & self.pack), len(stayed - self.pack)

    def night(self, moves):
        """N1 to N3, V3. `moves[kind][seat]` is a target. Only the living with the role count.

        So a doctor who was purged that day protects nobody. A protection counts for E4.
        """
        hunts, scans, wards = (
            {
                seat: target
                for seat, target in moves[kind].items()
                if seat in self.living and self.roles[seat] is role
            }
            for kind, role in GIFTS.items()
        )
        top = leaders(Counter(target for target in hunts.values() if target != NOBODY))
        prey = set(top if len(top) == 1 else ())
        spared = prey & set(wards.values())
        return Night(
            taken=prey - spared,
            attackers={seat for seat, target in hunts.items() if target in spared},
            saw_nightwolf={
                s for s, target in scans.items() if self.roles[target] is Role.NIGHTWOLF
            },
            actors={*hunts, *scans, *wards},
        )

    # A turn ends in this order: `eliminate`, `returning`, `end_turn` (E1).

    def eliminate(self, seat):
        self.living.remove(seat)
        self.fell_in[seat] = self.turn
        nightwolves = len(self.pack)
        innocents = len(self.living) - nightwolves
        if nightwolves == 0:
            self.ending = Outcome.INNOCENTS
        elif innocents == 0:
            self.ending = Outcome.NIGHTWOLVES
        elif nightwolves == innocents == 1:
            self.ending = Outcome.TRUCE

    def returning(self, bonded):
        """R1: those of the bonded who come back as this turn ends."""
        due = {seat for seat in bonded if self.fell_in.get(seat) == self.turn - 1}
        return set() if self.is_over else due - self.returned

    def end_turn(self, returning, turned):
        """R3, E2. `turned` are those of the returning whom the lot made nightwolves."""
        for seat in returning:
            self.roles[seat] = Role.NIGHTWOLF if seat in turned else Role.INNOCENT
        self.living |= returning
        self.returned |= returning
        if self.turn - max(self.fell_in.values(), default=0) == 6:
            self.ending = Outcome.VOID
        if not self.is_over:
            self.turn += 1

    @property
    def winners(self):
        """E4: the eligible survivors."""
        return set() if self.ending is Outcome.VOID else self.living & self.active

    @property
    def outcome(self):
        return self.ending if self.winners else Outcome.VOID
