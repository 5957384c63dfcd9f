"""A table of clients, moved on as a scenario's rounds say."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from nightwolf_client import Kind, Phase, Refused, Seat, View
from nightwolf_client.scenario.labels import label_in_order
from nightwolf_client.scenario.script import Round, ScenarioError

SkipTo = Callable[[int], Awaitable[None]]
"""Moves the chain's clock forward to a timestamp."""

_PASSING = (Phase.REVEAL, Phase.ENDED)


class _Verb(NamedTuple):
    """A key of a round, with the phase in which it is played and the rule that governs it."""

    key: str
    kind: Kind
    phase: Phase
    rule: str


_VERBS = (
    _Verb("speak", Kind.SPOKE, Phase.DISCUSSION, "T3"),
    _Verb("protect", Kind.PROTECT, Phase.DISCUSSION, "V3"),
    _Verb("nominate", Kind.NOMINATE, Phase.DISCUSSION, "P1"),
    _Verb("vote", Kind.VOTE, Phase.VOTE, "P3"),
    _Verb("reenter", Kind.REENTER, Phase.DUSK, "R1"),
    _Verb("scan", Kind.SCAN, Phase.COUNCIL, "N3"),
    _Verb("hunt", Kind.HUNT, Phase.HUNT, "N1"),
)


def has_left(moment: tuple[int, Phase], view: View) -> bool:
    """Whether the game has come to rest in a later phase."""
    return view.moment > moment and view.phase not in _PASSING


class Cast:
    """The seats of one game, by the role that each was dealt: `w1`, `s1`, `i1` and so on."""

    def __init__(self, seats: Sequence[Seat], skip_to: SkipTo) -> None:
        self._skip_to = skip_to
        self._numbered = {seat.view.seat: seat for seat in seats}
        self.label(label_in_order({number: s.view.role for number, s in self._numbered.items()}))

    def label(self, numbers: Mapping[str, int]) -> None:
        self.seats = {label: self._numbered[number] for label, number in numbers.items()}
        self.labels = {number: label for label, number in numbers.items()}

    @property
    def view(self) -> View:
        """An innocent's, if there is one."""
        return (self.seats.get("i1") or next(iter(self.seats.values()))).view

    async def advance(self, day: int, phase: Phase) -> None:
        """Lets phases run out until the game has reached this moment, or has been settled."""
        while self.view.moment < (day, phase) and not self.view.is_over:
            await self.skip_phase()

    async def skip_phase(self) -> None:
        left = self.view.moment
        await self._skip_to(self.view.deadline)
        for seat in self.seats.values():
            await seat.until(partial(has_left, left))

    async def play(self, day: int, moves: Round) -> None:
        for verb in _VERBS:
            for who, whom in _moves(moves, verb):
                await self.advance(day, verb.phase)
                try:
                    await self._move(day, verb, who, whom)
                except ScenarioError as error:
                    move = who if whom is None else f"{who} → {whom}"
                    raise ScenarioError(f"round {day}, {verb.key} {move}: {error}") from None

    async def _move(self, day: int, verb: _Verb, who: str, whom: str | None) -> None:
        for label in (who, whom):
            if label is not None and label not in self.seats:
                raise ScenarioError(
                    f"no player is {label!r}; there are {', '.join(self.seats)} (rule S1)"
                )
        view = self.view
        if view.is_over:
            rule = "E1" if view.today.is_decisive else "E2"
            raise ScenarioError(f"the game is already over (rule {rule})")
        if day == 1 and verb.kind in (Kind.NOMINATE, Kind.VOTE):
            raise ScenarioError("Day 1 has no nominations and no vote (rule T1)")
        if view.phase is not verb.phase:
            raise ScenarioError("with no nomination there is no vote (rule P2)")
        try:
            if verb.kind is Kind.SPOKE:
                await self.seats[who].say("Hail, all.")
            elif verb.kind is Kind.REENTER:
                await self.seats[who].reenter()
            else:
                await self.seats[who].move(verb.kind, self.seats[whom].view.seat if whom else None)
        except Refused as refusal:
            raise ScenarioError(f"{refusal} ({refusal.name}, rule {verb.rule})") from None


def _moves(moves: Round, verb: _Verb) -> Iterator[tuple[str, str | None]]:
    given = getattr(moves, verb.key)
    yield from (dict.fromkeys(given) if isinstance(given, list) else given).items()
