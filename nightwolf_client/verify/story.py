"""A finished game in words, secrets and all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from nightwolf_client.chain import rules
from nightwolf_client.chain.saga import Outcome
from nightwolf_client.chain.structs import NOBODY, Fault, Kind, Mode, Phase
from nightwolf_client.record import Day, Role
from nightwolf_client.tokens import format_tokens
from nightwolf_client.verify.dossier import Dossier

OUTCOMES = {
    Outcome.INNOCENTS: "The innocents won.",
    Outcome.NIGHTWOLVES: "The nightwolves won.",
    Outcome.TRUCE: "It ended in a truce.",
    Outcome.VOID: "It is void, and every token stays with its owner.",
}
_FAULTS = {
    Fault.SILENCE: "The oracle fell silent, and never opened its secrets.",
    Fault.OMISSION: "A player proved that the oracle had left out a move.",
}
_ROLE_FOR = {Kind.PROTECT: Role.DOCTOR, Kind.HUNT: Role.NIGHTWOLF, Kind.SCAN: Role.SEERESS}
_VERBS = {Kind.PROTECT: "protected", Kind.HUNT: "hunted", Kind.SCAN: "scanned"}


class Deed(NamedTuple):
    """A move, or the same move by several seats."""

    text: str
    kind: Kind
    seats: tuple[int, ...]
    target: int | None = None
    is_pretended: bool = False
    """Made without the role for it, and so of no effect."""


@dataclass(frozen=True)
class Turn:
    """A day or a night. Its parts are in the order in which they happened."""

    day: Day
    is_night: bool
    living: frozenset[int]
    """At its start."""
    roles: Mapping[int, Role]
    """At its start, after any earlier re-entry. Empty if the oracle never opened its secrets."""
    deeds: tuple[Deed, ...]
    fate: str
    fallen: frozenset[int]
    returns: tuple[Deed, ...]

    @property
    def title(self) -> str:
        return f"{'Night' if self.is_night else 'Day'} {self.day.number}"

    @property
    def back(self) -> frozenset[int]:
        return frozenset(seat for deed in self.returns for seat in deed.seats)


class Story:
    def __init__(self, dossier: Dossier) -> None:
        self._dossier, self._record, self._result = dossier, dossier.record, dossier.result

    @property
    def title(self) -> str:
        record = self._record
        if fixture := record.fixture:
            round_ = "the final" if fixture.is_final else f"round {fixture.round}"
            table = f"Tournament {fixture.tournament}, {round_}"
            return f"Game {record.game}: {table}, {len(record.roster)} players"
        stake = f" at {format_tokens(record.stake)} tokens each" if record.stake else ""
        return (
            f"Game {record.game}: {record.mode.name.title()}, {len(record.roster)} players{stake}"
        )

    def sections(self) -> dict[str, list[str]]:
        told = {"Seats": list(self._seats())}
        for turn in self.turns():
            told[turn.title] = [deed.text for deed in turn.deeds]
            told[turn.title] += [turn.fate, *(deed.text for deed in turn.returns)]
        told["The end"] = list(self._end())
        return {heading: lines for heading, lines in told.items() if lines}

    def turns(self) -> Iterator[Turn]:
        living, roles = frozenset(range(len(self._record.roster))), self._result.roles
        held, returns = dict(enumerate(roles)), self._result.returns
        for day in self._record.days:
            for tell in (self._day, self._night) if day.dawn else (self._day,):
                yield (turn := tell(day, living, held))
                living = living - turn.fallen | turn.back
                held = held | {seat: returns[seat] for seat in turn.back if roles}

    def _seats(self) -> Iterator[str]:
        for seat, role in enumerate(self._result.roles):
            is_named = self._record.mode is Mode.FRIENDLY
            who = "" if is_named else f" was {self._dossier.names[seat]}"
            yield f"{self._name(seat)}{who} ({self._result.players[seat]}): {role}"

    def _day(self, day: Day, living: frozenset[int], roles: Mapping[int, Role]) -> Turn:
        deeds = [
            Deed(
                f"{self._name(seat)} nominated {self._name(named)}.", Kind.NOMINATE, (seat,), named
            )
            for seat, named in day.nominations.items()
        ]
        for choice, seats in _by_choice(day.ballots or {}):
            text = (
                "abstained" if choice is None else f"for {self._name(choice)}: {self._names(seats)}"
            )
            deeds.append(Deed(f"{len(seats)} {text}.", Kind.VOTE, seats, choice))
        fate = "Nobody was purged."
        if purge := day.purge:
            fate = f"{self._name(purge.seat)} was purged, {_faction(purge.was_nightwolf)}."
        returns = self._returns(day.back_at_dusk)
        return Turn(day, False, living, roles, tuple(deeds), fate, day.purged, returns)

    def _night(self, day: Day, living: frozenset[int], roles: Mapping[int, Role]) -> Turn:
        deeds = tuple(self._secret_moves(day))
        hunts = [deed for deed in deeds if deed.kind is Kind.HUNT and not deed.is_pretended]
        if day.caught:
            fate = f"The prey was protected, and {self._names(day.caught)} was caught."
        elif day.taken or not roles:
            fate = f"{self._names(day.taken) or 'Nobody'} was taken."
        elif any(hunt.target is not None for hunt in hunts):
            fate = "Nobody was taken: the pack's vote was tied."
        else:
            fate = "Nobody was taken: the pack named no prey."
        returns = self._returns(day.back_at_dawn)
        return Turn(day, True, living, roles, deeds, fate, day.taken | day.caught, returns)

    def _secret_moves(self, day: Day) -> Iterator[Deed]:
        chapter = self._dossier.chapters.get(day.number)
        hunts: dict[int, int | None] = {}
        others = []
        for kind, seat, named, *_ in chapter.moves if chapter else ():
            roles = self._dossier.roles_in(day.number)
            name, target = self._name(seat), None if named == NOBODY else named
            if kind is Kind.FEINT:
                others.append(Deed(f"{name} feinted.", kind, (seat,)))
            elif kind in _VERBS and Role.of(seat, roles) is not _ROLE_FOR[kind]:
                text = f"{name} pretended to have {_VERBS[kind]} {self._name(target)}."
                others.append(Deed(text, kind, (seat,), target, is_pretended=True))
            elif kind is Kind.HUNT:
                hunts[seat] = target
            elif kind in _VERBS:
                text = f"{name} {_VERBS[kind]} {self._name(target)}"
                if kind is Kind.SCAN:
                    text += f", and saw {_faction(rules.scan(roles, named))}"
                others.append(Deed(f"{text}.", kind, (seat,), target))
        for prey, seats in _by_choice(hunts):
            yield Deed(f"{self._names(seats)} hunted {self._name(prey)}.", Kind.HUNT, seats, prey)
        yield from others

    def _returns(self, seats: Iterable[int]) -> tuple[Deed, ...]:
        deeds = []
        for seat in sorted(seats):
            role = self._result.returns.get(seat)
            faction = f", as {_faction(role is Role.NIGHTWOLF)}" if role else ""
            deeds.append(Deed(f"{self._name(seat)} re-entered{faction}.", Kind.REENTER, (seat,)))
        return tuple(deeds)

    def _end(self) -> Iterator[str]:
        result = self._result
        if result.fault is not None:
            yield _FAULTS[result.fault]
        yield OUTCOMES[result.outcome]
        verb = "was paid" if self._record.phase is Phase.FINALIZED else "is to be paid"
        for seat, wei in result.awards.items():
            name, amount = self._name(seat), f"{format_tokens(wei)} tokens"
            if seat in self._dossier.accused:
                yield f"{name} won {amount}, which a grievance sent to the Court."
            else:
                yield f"{name} {verb} {amount}."
        verb = "scored" if self._record.phase is Phase.FINALIZED else "is to score"
        for seat, points in result.points.items():
            yield f"{self._name(seat)} {verb} {float(points):.3g} of the table's points."

    def _name(self, seat: int | None) -> str:
        return "nobody" if seat is None else self._record.avatars[seat]

    def _names(self, seats: Iterable[int]) -> str:
        return ", ".join(map(self._name, sorted(seats)))


def _by_choice(ballots: Mapping[int, int | None]) -> list[tuple[int | None, tuple[int, ...]]]:
    """Each choice with its voters: the most voted first, and abstention last."""
    voters: dict[int | None, tuple[int, ...]] = defaultdict(tuple)
    for voter, choice in ballots.items():
        voters[choice] += (voter,)
    return sorted(voters.items(), key=lambda each: (each[0] is None, -len(each[1])))


def _faction(is_nightwolf: bool) -> str:
    return "a nightwolf" if is_nightwolf else "an innocent"
