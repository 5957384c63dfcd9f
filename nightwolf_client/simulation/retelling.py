"""A simulated game in words, with all of its secrets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from nightwolf_client.chain.saga import Outcome
from nightwolf_client.chain.structs import Kind
from nightwolf_client.errors import printable
from nightwolf_client.protocol import Channel
from nightwolf_client.record import Day, Role
from nightwolf_client.simulation.table import Played, Table
from nightwolf_client.view import Message

_ENDINGS = {
    Outcome.INNOCENTS: "The innocents win",
    Outcome.NIGHTWOLVES: "The nightwolves win",
    Outcome.TRUCE: "It ends in a truce",
    Outcome.VOID: "The game is void",
}
_VERBS = {Kind.NOMINATE: "nominates", Kind.PROTECT: "protects", Kind.SCAN: "scans"}
_MARKS = {Role.NIGHTWOLF: " (wolf)", Role.SEERESS: " (seeress)", Role.DOCTOR: " (doctor)"}


def as_tale(table: Table, title: str) -> str:
    return "\n".join([title, *_Teller(table).lines()])


class _Teller:
    """Each name is marked with its role at the time, unless that is a plain innocent's."""

    def __init__(self, table: Table) -> None:
        self._table, self._avatars = table, table.record.avatars
        self._roles = [Role.of(seat, table.dealt) for seat in table.seats]

    def lines(self) -> Iterator[str]:
        table = self._table
        for seat in table.seats:
            yield f"  {seat:>2}  {self._avatars[seat]:<14}{self._roles[seat]}"
        for day in table.record.days:
            yield f"\nDay {day.number}"
            yield from (f"  {line}" for line in self._day(day))
            if day.dawn:
                yield f"Night {day.number}"
                yield from (f"  {line}" for line in self._night(day))
        paid = f". Paid: {self._names(sorted(table.winners))}" if table.winners else ""
        yield f"\n{_ENDINGS[table.outcome]}{paid}."

    def _day(self, day: Day) -> Iterator[str]:
        yield from self._doings(day, at_night=False)
        yield from self._count("Votes", (day.ballots or {}).items())
        yield f"{self._names(day.purged) or 'Nobody'} is purged."
        yield from self._returns(day.back_at_dusk)

    def _night(self, day: Day) -> Iterator[str]:
        yield from self._doings(day, at_night=True)
        played = (move for move in self._table.played if move.day == day.number)
        yield from self._count("Hunts", ((m.seat, m.target) for m in played if m.kind is Kind.HUNT))
        if day.caught:
            yield f"The prey was protected, and {self._names(day.caught)} is caught."
        else:
            yield f"{self._names(day.taken) or 'Nobody'} is taken."
        yield from self._returns(day.back_at_dawn)

    def _doings(self, day: Day, *, at_night: bool) -> Iterator[str]:
        for phase, doing in self._table.doings:
            if doing.day == day.number and phase.is_night == at_night:
                if isinstance(doing, Message):
                    yield self._speech(doing)
                elif doing.kind in _VERBS:
                    yield self._move(doing)

    def _speech(self, message: Message) -> str:
        to = ", to the pack" if message.channel is Channel.NIGHTWOLF else ""
        to = to if message.to is None else f", whispering to {self._names([message.to])}"
        return printable(f'{self._names([message.sender])}{to}: "{message.text}"')

    def _move(self, move: Played) -> str:
        return f"{self._names([move.seat])} {_VERBS[move.kind]} {self._names([move.target or 0])}."

    def _count(self, heading: str, ballots: Iterable[tuple[int, int | None]]) -> Iterator[str]:
        backers = defaultdict(list)
        for seat, target in sorted(ballots):
            backers[target].append(seat)
        for target, seats in sorted(backers.items(), key=lambda each: -len(each[1])):
            choice = "nobody" if target is None else self._names([target])
            yield f"{heading} for {choice}, {len(seats)}: {self._names(seats)}"

    def _returns(self, back: Iterable[int]) -> Iterator[str]:
        for seat in sorted(back):
            self._roles[seat] = role = Role.of(seat, self._table.roles)
            article = "a" if role is Role.NIGHTWOLF else "an"
            yield f"{self._avatars[seat]} comes back as {article} {role}."

    def _names(self, seats: Iterable[int]) -> str:
        return ", ".join(self._avatars[seat] + _MARKS.get(self._roles[seat], "") for seat in seats)
