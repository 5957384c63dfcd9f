"""A finished game in words, secrets and all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from nightwolf_client.chain import rules
from nightwolf_client.chain.saga import Outcome
from nightwolf_client.chain.structs import NOBODY, Fault, Kind, Mode, Phase
from nightwolf_client.record import Day, Role
from nightwolf_client.tokens import format_tokens
from nightwolf_client.verify.dossier import Dossier

_OUTCOMES = {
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


class Story:
    def __init__(self, dossier: Dossier) -> None:
        self._dossier, self._record, self._result = dossier, dossier.record, dossier.result

    @property
    def title(self) -> str:
        record = self._record
        stake = f" at {format_tokens(record.stake)} tokens each" if record.stake else ""
        return (
            f"Game {record.game}: {record.mode.name.title()}, {len(record.roster)} players{stake}"
        )

    def sections(self) -> dict[str, list[str]]:
        told = {"Seats": list(self._seats())}
        for day in self._record.days:
            told[f"Day {day.number}"] = list(self._day(day))
            if day.dawn:
                told[f"Night {day.number}"] = list(self._night(day))
        told["The end"] = list(self._end())
        return {heading: lines for heading, lines in told.items() if lines}

    def _seats(self) -> Iterator[str]:
        for seat, role in enumerate(self._result.roles):
            is_named = self._record.mode is Mode.FRIENDLY
            who = "" if is_named else f" was {self._dossier.names[seat]}"
            yield f"{self._name(seat)}{who} ({self._result.players[seat]}): {role}"

    def _day(self, day: Day) -> Iterator[str]:
        for nominator, nominee in day.nominations.items():
            yield f"{self._name(nominator)} nominated {self._name(nominee)}."
        voters: dict[int | None, list[int]] = defaultdict(list)
        for voter, choice in (day.ballots or {}).items():
            voters[choice].append(voter)
        abstainers = voters.pop(None, ())
        for choice, seats in sorted(voters.items(), key=lambda each: -len(each[1])):
            yield f"{len(seats)} for {self._name(choice)}: {self._names(seats)}."
        if abstainers:
            yield f"{len(abstainers)} abstained."
        if purge := day.purge:
            yield f"{self._name(purge.seat)} was purged, {_faction(purge.was_nightwolf)}."
        else:
            yield "Nobody was purged."
        yield from self._returns(day.back_at_dusk)

    def _night(self, day: Day) -> Iterator[str]:
        chapter = self._dossier.chapters.get(day.number)
        for kind, seat, target, *_ in chapter.moves if chapter else ():
            roles = self._dossier.roles_in(day.number)
            if kind is Kind.FEINT:
                yield f"{self._name(seat)} feinted."
            elif kind in _VERBS and Role.of(seat, roles) is not _ROLE_FOR[kind]:
                yield f"{self._name(seat)} pretended to have {_VERBS[kind]} {self._name(target)}."
            elif kind in _VERBS:
                saw = f", and saw {_faction(rules.scan(roles, target))}" * (kind is Kind.SCAN)
                yield f"{self._name(seat)} {_VERBS[kind]} {self._name(target)}{saw}."
        if day.caught:
            yield f"The prey was protected, and {self._names(day.caught)} was caught."
        else:
            yield f"{self._names(day.taken) or 'Nobody'} was taken."
        yield from self._returns(day.back_at_dawn)

    def _returns(self, seats: Iterable[int]) -> Iterator[str]:
        for seat in sorted(seats):
            role = self._result.returns.get(seat)
            faction = f", as {_faction(role is Role.NIGHTWOLF)}" if role else ""
            yield f"{self._name(seat)} re-entered{faction}."

    def _end(self) -> Iterator[str]:
        result = self._result
        if result.fault is not None:
            yield _FAULTS[result.fault]
        yield _OUTCOMES[result.outcome]
        verb = "was paid" if self._record.phase is Phase.FINALIZED else "is to be paid"
        for seat, wei in result.awards.items():
            yield f"{self._name(seat)} {verb} {format_tokens(wei)} tokens."

    def _name(self, seat: int | None) -> str:
        return "nobody" if seat is None or seat == NOBODY else self._record.avatars[seat]

    def _names(self, seats: Iterable[int]) -> str:
        return ", ".join(map(self._name, sorted(seats)))


def _faction(is_nightwolf: bool) -> str:
    return "a nightwolf" if is_nightwolf else "an innocent"
