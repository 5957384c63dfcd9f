"""What anyone, and what one seat, knows at one moment. Seats are numbers from 0."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from nightwolf_client.chain import rules
from nightwolf_client.chain.court import Exhibit
from nightwolf_client.chain.structs import (
    NOBODY,
    TARGETED,
    HouseRules,
    Kind,
    Mode,
    Phase,
    Position,
    to_bits,
)
from nightwolf_client.chain.tournaments import Fixture
from nightwolf_client.names import is_bot
from nightwolf_client.protocol import Channel
from nightwolf_client.record import Day, Result, Role


@dataclass(frozen=True)
class Message:
    channel: Channel
    day: int
    sender: int
    text: str | None
    """`None` if the message could not be opened."""
    to: int | None = None
    """A whisper's listener."""
    exhibit: Exhibit | None = field(default=None, repr=False, compare=False)
    """What proves it to the Court. Only a Longhouse message has that."""


@dataclass(frozen=True)
class Scan:
    day: int
    target: int
    is_nightwolf: bool


@dataclass(frozen=True)
class PublicView:
    """What anyone may know, with a seat or without."""

    game: int
    mode: Mode
    stake: int
    fixture: Fixture | None = field(default=None, kw_only=True)
    """Set at a tournament's table."""
    rules: HouseRules
    avatars: tuple[str, ...]
    """Each seat's name. In a Friendly, profile names."""
    phase: Phase
    deadline: int
    """When the phase ends, in chain time."""
    clock_offset: float
    """Chain time less this machine's `time.time()`."""
    living: frozenset[int]
    returned: frozenset[int]
    """Seats that have re-entered, whether or not they still live."""
    days: tuple[Day, ...]
    """The public record. Today's nominations include those that are not yet on chain."""
    early_end: bool
    ready: frozenset[int]
    """Who is ready. At night a seat sees itself alone, and a spectator nobody."""
    result: Result | None
    """Known once the game has been audited."""

    @property
    def award(self) -> int:
        """The wei that the survivors stand to share, with the bonds of those who have returned."""
        if self.fixture:
            return self.fixture.prize
        return rules.divide(self.mode, self.stake, len(self.avatars), len(self.returned))[0]

    @property
    def bots(self) -> frozenset[int]:
        """The seats that are marked as bots, in a Friendly. No avatar of another mode is."""
        return frozenset(seat for seat, name in enumerate(self.avatars) if is_bot(name))

    @property
    def day(self) -> int:
        return len(self.days)

    @property
    def today(self) -> Day:
        return self.days[-1]

    @property
    def moment(self) -> tuple[int, Phase]:
        """Changes, and grows, with each new phase."""
        return self.day, self.phase

    @property
    def is_over(self) -> bool:
        return self.phase >= Phase.ENDED

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.deadline - time.time() - self.clock_offset)


@dataclass(frozen=True)
class View(PublicView):
    """What one seat knows."""

    seat: int
    role: Role
    """As it is now, after any re-entry."""
    pack: frozenset[int]
    """Every nightwolf that this seat knows of, living or not. Empty for an innocent."""
    messages: tuple[Message, ...]
    scans: tuple[Scan, ...]
    moves: Mapping[Kind, int | None]
    """The targets of this seat's receipted moves since dawn. An abstention is `None`."""
    last_moves: Mapping[Kind, int | None]
    """The same for the day and night before."""
    on_chain: frozenset[Kind]
    """Those of `moves` that the chain has recorded. For a secret move, that is at dawn."""
    decision: Kind | None
    """`REENTER` or `DECLINE`, once this eliminated seat has chosen."""
    channel: Channel | None
    """Where this seat may speak now."""
    is_hurried: bool
    """Whether someone has skipped to the end, so that the bots play on without a pause."""
    warnings: tuple[str, ...]
    """Where the oracle's private word differs from the chain. Empty with an honest oracle."""
    _position: Position
    _is_skip_offered: bool

    @cached_property
    def choices(self) -> Mapping[Kind, frozenset[int]]:
        """The moves that are legal now, and whom each may name. A vote or hunt may also abstain."""
        choices = {}
        for kind in TARGETED:
            moved = [self.seat] if kind.is_final and kind in self.moves else []
            position = self._position._replace(moved=to_bits(moved))
            if targets := rules.choices(position, kind, self.seat):
                choices[kind] = targets
        return choices

    @property
    def may_ready(self) -> bool:
        return self.early_end and self._allows(Kind.READY)

    @property
    def allows_reentry(self) -> bool:
        """Whether the rules and this seat's ticket do."""
        return self._position.reentry

    @property
    def may_reenter(self) -> bool:
        return self.decision is None and self._allows(Kind.REENTER)

    @property
    def may_skip(self) -> bool:
        """Whether this seat, fallen or in a Friendly of bots alone, may hurry the rest."""
        return self._is_skip_offered and self.decision is not Kind.REENTER

    @property
    def may_whisper(self) -> bool:
        return self.rules.whispers and self.is_alive and self.phase.is_running

    @property
    def is_alive(self) -> bool:
        return self.seat in self.living

    def _allows(self, kind: Kind) -> bool:
        return rules.objection(self._position, kind, self.seat, NOBODY) is None
