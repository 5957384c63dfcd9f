"""A game's story in order: the public record and, for a seat, its chat and its scans."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from nightwolf_client import Channel, Day, Message, PublicView, Scan, View, deck_for
from nightwolf_dashboard.table.mentions import mentioned
from nightwolf_dashboard.table.reveal import verdict, votes
from nightwolf_dashboard.words import OUTCOMES, a_role, cast_of, faction, names


class Line(NamedTuple):
    style: str
    text: str
    is_secret: bool = False
    """Shown only while the role card is turned up."""
    speaker: str = ""
    seat: int | None = None
    """The speaker's."""
    names_me: bool = False


_Talk = dict[tuple[int, bool], list[Line]]
"""By day, and by whether it was night."""


class Chronicle:
    """Gives each line once. It reads on from where it stopped, so a long game costs no more."""

    def __init__(self) -> None:
        self._day, self._heard = 1, 0
        self._told: set[tuple[str, Line]] = set()

    def news(self, view: PublicView) -> list[Line]:
        talk = self._fresh_talk(view) if isinstance(view, View) else defaultdict(list)
        lines = []
        for n, day in enumerate(view.days[self._day - 1 :], self._day):
            lines += self._untold(f"morning {n}", _morning(view, day))
            lines += talk[n, False]
            lines += self._untold(f"evening {n}", _evening(view, day))
            lines += talk[n, True]
            lines += self._untold(f"night {n}", _night(view, day))
        self._day = view.day
        return lines + self._untold("epilogue", _epilogue(view))

    def _untold(self, part: str, lines: Iterator[Line]) -> list[Line]:
        untold = [line for line in lines if (part, line) not in self._told]
        self._told.update((part, line) for line in untold)
        return untold

    def _fresh_talk(self, view: View) -> _Talk:
        """A whisper tells no hour. To place it by the pack's talk would give a nightwolf away."""
        talk: _Talk = defaultdict(list)
        for message in view.messages[self._heard :]:
            day = min(max(message.day, self._day), view.day)
            talk[day, message.channel is Channel.NIGHTWOLF].append(_said(view, message))
            self._heard += 1
        return talk


def dawn_news(view: PublicView, day: Day) -> str:
    if day.caught:
        attacker = names(view, day.caught)
        return f"{attacker} attacked a protected player, and is caught: a nightwolf."
    return f"{names(view, day.taken) if day.taken else 'Nobody'} was taken in the night."


def scan_news(view: PublicView, scan: Scan) -> str:
    """A scan tells nothing of what its target has since come back as."""
    night, *later = view.days[scan.day - 1 :]
    since = night.back_at_dawn.union(*(day.back_at_dusk | day.back_at_dawn for day in later))
    name, seen = view.avatars[scan.target], faction(scan.is_nightwolf)
    return f"{name} was {seen}, before returning." if scan.target in since else f"{name} is {seen}."


def _morning(view: PublicView, day: Day) -> Iterator[Line]:
    if day.number == 1:
        size = len(view.avatars)
        yield Line("note", f"{size} sit by the fire: {cast_of(deck_for(view.rules, size))}.")
    yield Line("heading", f"Day {day.number}")
    if day.number > 1:
        yield from _dawn(view, view.days[day.number - 2])


def _evening(view: PublicView, day: Day) -> Iterator[Line]:
    for seat, target in day.nominations.items():
        yield Line("note", f"{view.avatars[seat]} nominates {view.avatars[target]}.")
    if day.ballots is not None:
        for label, voters in votes(view, day):
            yield Line("note", f"{label}: {voters}.")
        yield Line("event", " ".join(verdict(view, day)))
    yield from _returns(view, day.back_at_dusk)
    if day.dawn or (day.number == view.day and view.phase.is_night):
        yield Line("heading", f"Night {day.number}")


def _night(view: PublicView, day: Day) -> Iterator[Line]:
    for scan in view.scans if isinstance(view, View) else ():
        if scan.day == day.number:
            seen = f"{view.avatars[scan.target]} is {faction(scan.is_nightwolf)}"
            yield Line("secret", f"The runes show you: {seen}.", is_secret=True)


def _epilogue(view: PublicView) -> Iterator[Line]:
    if view.today.dawn and view.is_over:
        yield from _dawn(view, view.today)
    if view.result:
        yield Line("heading", OUTCOMES[view.result.outcome])  # An omission can still change it.
        for seat, role in view.result.returns.items():
            dealt, back = (a_role(each, view.rules) for each in (view.result.roles[seat], role))
            yield Line("note", f"{view.avatars[seat]} began as {dealt}, and came back as {back}.")


def _dawn(view: PublicView, day: Day) -> Iterator[Line]:
    yield Line("event", dawn_news(view, day))
    yield from _returns(view, day.back_at_dawn)


def _returns(view: PublicView, seats: frozenset[int]) -> Iterator[Line]:
    for seat in sorted(seats):
        text = f"{view.avatars[seat]} returns to the fire, and may be of either faction."
        yield Line("event", text)
    if isinstance(view, View) and view.seat in seats:
        yield Line("secret", f"You come back as {a_role(view.role, view.rules)}.", is_secret=True)


def _said(view: View, message: Message) -> Line:
    sender, text = message.sender, message.text
    speaker = view.avatars[sender] + (" (you)" if sender == view.seat else "")
    if message.to is not None:
        speaker += f" whispers to {'you' if message.to == view.seat else view.avatars[message.to]}"
    is_secret = message.channel is Channel.NIGHTWOLF
    if text is None:
        return Line("warning", "(a message that could not be opened)", is_secret, speaker, sender)
    names_me = sender != view.seat and view.seat in mentioned(view.avatars, text)
    return Line(message.channel, text, is_secret, speaker, sender, names_me)
