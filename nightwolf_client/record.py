"""The public record of one game: what anyone can read from the chain's logs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from nightwolf_client.addresses import checksummed
from nightwolf_client.avatars import draw_avatars
from nightwolf_client.chain import rules
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Log
from nightwolf_client.chain.saga import Outcome, Progress, Recast, Verdict
from nightwolf_client.chain.structs import (
    Charter,
    Comeback,
    Dawn,
    Fault,
    HouseRules,
    Mode,
    Phase,
    Poll,
    Position,
    Purge,
    Roles,
    Standing,
    struct,
    to_bits,
    to_seats,
)
from nightwolf_client.chain.tournaments import Fixture

__all__ = ["Day", "Purge", "Record", "Result", "Role"]


class Role(StrEnum):
    INNOCENT = "innocent"
    SEERESS = "seeress"
    DOCTOR = "doctor"
    NIGHTWOLF = "nightwolf"

    @classmethod
    def of(cls, seat: int, roles: Roles) -> "Role":
        held = zip((cls.NIGHTWOLF, cls.SEERESS, cls.DOCTOR), roles, strict=True)
        return next((role for role, seats in held if seats >> seat & 1), cls.INNOCENT)


@dataclass(frozen=True)
class Day:
    """A day and the night after it, as far as they have come."""

    number: int
    nominations: Mapping[int, int] = field(default_factory=dict)
    """Who nominated whom."""
    ballots: Mapping[int, int | None] | None = None
    """Every living seat's ballot, once revealed. An abstention is `None`."""
    purge: Purge | None = None
    dusk: Comeback = field(default_factory=Comeback)
    dawn: Dawn | None = None
    poll: Poll = field(default_factory=Poll)
    recasts: tuple[Recast, ...] = ()

    @property
    def nominees(self) -> frozenset[int]:
        return frozenset(self.nominations.values())

    @property
    def purged(self) -> frozenset[int]:
        return frozenset([self.purge.seat] if self.purge else [])

    @property
    def taken(self) -> frozenset[int]:
        return to_seats(self.dawn.taken if self.dawn else 0)

    @property
    def caught(self) -> frozenset[int]:
        """A nightwolf that was unmasked and eliminated for attacking a protected player (V3)."""
        return to_seats(self.dawn.caught if self.dawn else 0)

    @property
    def back_at_dusk(self) -> frozenset[int]:
        return to_seats(self.dusk.seats)

    @property
    def back_at_dawn(self) -> frozenset[int]:
        return to_seats(self.dawn.comeback.seats if self.dawn else 0)

    @property
    def is_decisive(self) -> bool:
        """Whether this day's purge or night ended the game (E1)."""
        last = self.dawn or self.purge
        return last is not None and last.game_over


@dataclass(frozen=True)
class Result:
    """How a game came out. One that was voided unaudited has no roles and no players."""

    outcome: Outcome
    roles: tuple[Role, ...] = ()
    """As dealt."""
    players: tuple[str, ...] = ()
    """The wallet behind each seat."""
    awards: Mapping[int, int] = field(default_factory=dict)
    """Wei for each eligible survivor, in seat order. Paid when the game is finalized."""
    returns: Mapping[int, Role] = field(default_factory=dict)
    """What each seat that re-entered came back as."""
    fault: Fault | None = None
    """Set if the game was voided at the oracle's cost."""
    points: Mapping[int, Fraction] = field(default_factory=dict)
    """What a tournament's qualifying table gives in place of awards, once finalized (C2)."""


class Era(NamedTuple):
    """The deal, or a re-entry: the times at which roles change."""

    first_night: int
    living: frozenset[int]
    comeback: Comeback = Comeback()


@dataclass
class Record:
    """Built by following a game's logs."""

    game: int
    avatars: tuple[str, ...] = ()
    """In a Friendly these are profile names, which the logs do not have."""
    rules: HouseRules = field(default_factory=rules.standard)
    mode: Mode = Mode.STANDARD
    stake: int = 0
    fixture: Fixture | None = None
    """Set for a tournament's table. The game's own logs do not have it."""
    phase: Phase = Phase.UNOPENED
    deadline: int = 0
    roster: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    """The wallet behind each seat of a Friendly."""
    living: frozenset[int] = frozenset()
    returned: frozenset[int] = frozenset()
    """Seats that have re-entered, whether or not they still live."""
    days: tuple[Day, ...] = ()
    result: Result | None = None

    oracle: str = ""
    charter: Charter = field(init=False, repr=False, compare=False)
    """Not there until the game has opened."""
    block_hash: bytes = b""
    masked_roles: Roles = field(default_factory=Roles)
    eras: tuple[Era, ...] = ()
    posted: Mapping[int, int] = field(default_factory=dict)
    """The number of each ballot that came straight to the contract today."""
    relayed: frozenset[int] = frozenset()
    """Seats whose ballot in the last vote came through the relay."""
    opened: Mapping[int, int] = field(default_factory=dict)
    """Choices in the last vote that their owners opened on chain."""
    history: bytes = b""
    """What the last vote's reveal must be given."""
    progress: Progress = field(default_factory=Progress)
    verdict: Verdict | None = None
    settlement: tuple[bytes, ...] = ()
    """The transactions that hold the saga's pages."""

    @property
    def day(self) -> int:
        return len(self.days)

    @property
    def moment(self) -> tuple[int, Phase]:
        return self.day, self.phase

    @property
    def nominees(self) -> frozenset[int]:
        return self.days[-1].nominees if self.days else frozenset()

    @property
    def packed_roster(self) -> bytes:
        return pack_roster(self.roster)

    @property
    def fell_by_night(self) -> frozenset[int]:
        """Those eliminated in the night before today."""
        return self.days[-2].taken | self.days[-2].caught if self.day > 1 else frozenset()

    def has_early_end(self, deployment: Deployment) -> bool:
        return self.rules.early_end if self.mode is Mode.FRIENDLY else deployment.early_end

    def standing(self, roles: Roles) -> Standing:
        fell_by_day = self.days[-1].purged if self.days else ()
        seats = self.living, self.returned, fell_by_day, self.fell_by_night
        living, returned, by_day, by_night = map(to_bits, seats)
        return Standing(living, returned, by_day, by_night, roles)

    def position(self, roles: Roles, moved: Iterable[int] = (), *, reentry: bool) -> Position:
        nominees, standing = to_bits(self.nominees), self.standing(roles)
        return Position(self.phase, self.day, nominees, to_bits(moved), reentry, standing)

    def roles(self, pads: tuple[bytes, ...], era: int = -1) -> Roles:
        """The roles that were announced, for the seats whose pads these are."""
        roles = _unmask(pads, self.masked_roles)
        for each in self.eras[1 : era % len(self.eras) + 1]:
            roles = _roles_after(pads, roles, each.comeback)
        return roles

    def era_of(self, night: int) -> int:
        return sum(era.first_night <= night for era in self.eras) - 1

    def follow(self, logs: Iterable[Log], now: int = 0) -> None:
        """Takes in the game's new logs, and lets the clock run up to chain time `now`."""
        for log in logs:
            self._apply(log)
        if now >= self.deadline:
            self.phase, self.deadline = rules.phase_at(self.rules, self.phase, self.deadline, now)

    def _apply(self, log: Log) -> None:
        event: tuple[Any, ...] = (log.event.name, *log.event.values)
        match event:
            case "FriendlyStarted", house, players:
                self.rules, self.players = HouseRules(*house), tuple(map(checksummed, players))
            case "GameOpened", oracle, roster, charter:
                self.oracle, self.charter = checksummed(oracle), struct(Charter, charter)
                self.mode, self.stake = self.charter.mode, self.charter.stake
                self.rules = self.rules._replace(reentry=self.charter.reentry)
                self.phase, self.deadline = Phase.DEAL, self.charter.opened_at
                keys = (roster[start : start + 20] for start in range(0, len(roster), 20))
                self.roster, self.block_hash = tuple(map(checksummed, keys)), log.block_hash
                self.living = frozenset(range(len(self.roster)))
            case "RolesDealt", block_hash, masked_roles:
                if self.mode is not Mode.FRIENDLY:
                    self.avatars = draw_avatars(block_hash, len(self.roster))
                self.masked_roles, self.eras = Roles(*masked_roles), (Era(1, self.living),)
            case "PhaseBegan", day, phase, deadline:
                self.phase, self.deadline = Phase(phase), deadline
                if day > self.day:
                    self.days, self.posted = (*self.days, Day(day)), {}
            case "PhaseEndedEarly", phase, deadline:
                self.phase, self.deadline = Phase(phase), deadline
            case "Nominated", seat, target:
                self._amend(nominations={**self.days[-1].nominations, seat: target})
            case "BallotPosted", seat, number:
                self.posted = {**self.posted, seat: number}
            case "BallotRecast", seat, number:
                self._amend(recasts=(*self.days[-1].recasts, Recast(seat, number)))
            case "BallotsSealed", told, history:
                self._amend(poll=(poll := Poll(*told)))
                self.relayed = to_seats(poll.voters & ~poll.posted)
                self.history, self.opened = history, {}
            case "BallotOpened", seat, choice:
                self.opened = {**self.opened, seat: choice}
            case "BallotsRevealed", votes:
                cast = dict(zip(votes[::2], votes[1::2], strict=True))
                self._amend(ballots={seat: cast.get(seat) for seat in sorted(self.living)})
            case "Purged", purge:
                self.living -= self._amend(purge=Purge(*purge)).purged
            case "Readmitted", comeback:
                self._readmit(self._amend(dusk=Comeback(*comeback)).dusk, self.day)
            case "DawnBroke", told:
                today = self._amend(dawn=(dawn := struct(Dawn, told)))
                self.living -= today.taken | today.caught
                self._readmit(dawn.comeback, self.day + 1)
            case "PageAudited", progress:
                self.progress = struct(Progress, progress)
                self.settlement += (log.transaction,)
            case "GameSettled", verdict:
                self.verdict = struct(Verdict, verdict)
                self.result = _result(self.verdict, self.fixture)
                self.settlement += (log.transaction,)
            case "GamePaid", award if self.result:
                self.result = replace(self.result, awards=_shared(award, self.result.awards))
            case "GameForfeited", fault:
                known = self.result or Result(Outcome.VOID)
                self.result = replace(
                    known, outcome=Outcome.VOID, awards={}, points={}, fault=Fault(fault)
                )

    def _amend(self, **changes: Any) -> Day:
        self.days = (*self.days[:-1], replace(self.days[-1], **changes))
        return self.days[-1]

    def _readmit(self, comeback: Comeback, first_night: int) -> None:
        if back := to_seats(comeback.seats):
            self.living, self.returned = self.living | back, self.returned | back
            self.eras += (Era(first_night, self.living, comeback),)


# Seats in one process share a table, and each asks for its role at every move.
_unmask = lru_cache(maxsize=1024)(rules.mask_roles)
_roles_after = lru_cache(maxsize=8192)(rules.roles_after)


def pack_roster(seat_addresses: Sequence[str]) -> bytes:
    return b"".join(bytes.fromhex(address[2:]) for address in seat_addresses)


def _shared(award: int, winners: Iterable[int]) -> dict[int, int]:
    seats = sorted(winners)
    return dict(zip(seats, rules.shares(award, len(seats)), strict=True))


def _result(verdict: Verdict, fixture: Fixture | None) -> Result:
    seats, returned = len(verdict.players), sorted(to_seats(verdict.returned))
    award, _ = rules.divide(verdict.mode, verdict.stake, seats, len(returned))
    winners = sorted(to_seats(verdict.winners))
    result = Result(
        verdict.outcome,
        tuple(Role.of(seat, verdict.roles) for seat in range(seats)),
        tuple(verdict.players),
        _shared(fixture.prize if fixture else award, winners),
        {seat: Role.of(seat, Roles(verdict.turned)) for seat in returned},
    )
    if fixture is None or fixture.is_final:
        return result
    scorers = winners or range(seats)
    return replace(result, awards={}, points=dict.fromkeys(scorers, Fraction(seats, len(scorers))))
