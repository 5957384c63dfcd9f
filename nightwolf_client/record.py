"""The public record of one game: what anyone can read from the chain's logs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from eth_utils.address import to_checksum_address

from nightwolf_client.avatars import draw_avatars
from nightwolf_client.chain import rules
from nightwolf_client.chain.node import Log
from nightwolf_client.chain.structs import (
    Announcements,
    Dawn,
    Outcome,
    Phase,
    Position,
    Purge,
    Roles,
    to_bits,
    to_seats,
)

__all__ = ["Day", "Purge", "Record", "Result", "Role"]


class Role(StrEnum):
    INNOCENT = "innocent"
    SEERESS = "seeress"
    NIGHTWOLF = "nightwolf"

    @classmethod
    def of(cls, seat: int, roles: Roles) -> "Role":
        if seat in to_seats(roles.nightwolves):
            return cls.NIGHTWOLF
        return cls.SEERESS if seat in to_seats(roles.seeresses) else cls.INNOCENT


@dataclass(frozen=True)
class Day:
    """A day and the night after it, as far as they have come."""

    number: int
    nominations: Mapping[int, int] = field(default_factory=dict)
    """Who nominated whom."""
    ballots: Mapping[int, int | None] | None = None
    """Every living seat's ballot, once revealed. An abstention is `None`."""
    purge: Purge | None = None
    dawn: Dawn | None = None

    @property
    def nominees(self) -> frozenset[int]:
        return frozenset(self.nominations.values())

    @property
    def taken(self) -> frozenset[int]:
        return to_seats(self.dawn.taken if self.dawn else 0)

    @property
    def is_decisive(self) -> bool:
        """Whether this day's purge or night ended the game (E1)."""
        last = self.dawn or self.purge
        return last is not None and last.game_over


@dataclass(frozen=True)
class Result:
    """How a game came out, as the audit found it."""

    outcome: Outcome
    roles: tuple[Role, ...]
    players: tuple[str, ...]
    """The wallet behind each seat."""
    awards: Mapping[int, int]
    """Wei for each eligible survivor, in seat order. Paid when the game is finalized."""


@dataclass
class Record:
    """Built by following a game's logs."""

    game: int
    phase: Phase = Phase.UNOPENED
    deadline: int = 0
    roster: tuple[str, ...] = ()
    avatars: tuple[str, ...] = ()
    living: frozenset[int] = frozenset()
    days: tuple[Day, ...] = ()
    result: Result | None = None

    commitment: bytes = b""
    block_hash: bytes = b""
    masked_roles: Roles = field(default_factory=Roles)
    active: frozenset[int] = frozenset()
    """Seats that have nominated or cast a ballot."""
    relayed: frozenset[int] = frozenset()
    """Seats whose ballot in the last vote came through the relay."""
    opened: Mapping[int, int] = field(default_factory=dict)
    """Choices in the last vote that their owners opened on chain."""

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
    def announcements(self) -> Announcements:
        purges = [day.purge or Purge() for day in self.days]
        dawns = [day.dawn for day in self.days if day.dawn]
        return Announcements(self.commitment, self.block_hash, self.masked_roles, purges, dawns)

    def position(self, roles: Roles, moved: Iterable[int] = ()) -> Position:
        living, nominees = to_bits(self.living), to_bits(self.nominees)
        return Position(self.phase, self.day, living, nominees, to_bits(moved), roles)

    def follow(self, logs: Iterable[Log], now: int) -> None:
        """Takes in the game's new logs, up to chain time `now`."""
        for log in logs:
            self._apply(log)
        if now >= self.deadline:
            self.phase, self.deadline = rules.phase_at(self.phase, self.deadline, now)

    def _apply(self, log: Log) -> None:
        event: tuple[Any, ...] = (log.event.name, *log.event.values)
        match event:
            case "GameOpened", roster, commitment:
                self.phase, self.commitment, self.block_hash = (
                    Phase.DEAL,
                    commitment,
                    log.block_hash,
                )
                keys = (roster[start : start + 20] for start in range(0, len(roster), 20))
                self.roster = tuple(map(to_checksum_address, keys))
                self.living = frozenset(range(len(self.roster)))
            case "RolesDealt", block_hash, masked_roles:
                self.avatars = draw_avatars(block_hash, len(self.roster))
                self.masked_roles = Roles(*masked_roles)
            case "PhaseBegan", day, phase, deadline:
                self.phase, self.deadline = Phase(phase), deadline
                if day > self.day:
                    self.days = (*self.days, Day(day))
            case "PhaseEndedEarly", phase, deadline:
                self.phase, self.deadline = Phase(phase), deadline
            case "Nominated", seat, target:
                self.active |= {seat}
                nominations = {**self.days[-1].nominations, seat: target}
                self._amend(replace(self.days[-1], nominations=nominations))
            case "BallotsSealed", relayed, posted:
                self.relayed, self.opened = to_seats(relayed), {}
                self.active |= to_seats(relayed | posted)
            case "BallotOpened", seat, choice:
                self.opened = {**self.opened, seat: choice}
            case "BallotsRevealed", votes:
                cast = dict(zip(votes[::2], votes[1::2], strict=True))
                ballots = {seat: cast.get(seat) for seat in sorted(self.living)}
                self._amend(replace(self.days[-1], ballots=ballots))
            case "Purged", purge:
                self._amend(replace(self.days[-1], purge=Purge(*purge)))
                self.living -= {Purge(*purge).seat}
            case "DawnBroke", dawn:
                self._amend(replace(self.days[-1], dawn=Dawn(*dawn)))
                self.living -= self.days[-1].taken
            case "GameSettled", outcome, roles, players, winners:
                seats = sorted(to_seats(winners))
                self.result = Result(
                    Outcome(outcome),
                    tuple(Role.of(seat, Roles(*roles)) for seat in range(len(players))),
                    tuple(map(to_checksum_address, players)),
                    dict(zip(seats, rules.shares(len(seats)), strict=True)),
                )

    def _amend(self, today: Day) -> None:
        self.days = (*self.days[:-1], today)
