"""A seat's story in order: the public record, its chat and its scans."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from nightwolf_client import Channel, Day, Message, Scan, View, deck_for
from nightwolf_dashboard.table.knowledge import uncounted
from nightwolf_dashboard.words import OUTCOMES, a_role, cast_of, faction, names, plural


class Line(NamedTuple):
    id: str
    """Never changes, so that a page is sent each line once."""
    style: str
    text: str
    speaker: str = ""


def chronicle(view: View) -> Iterator[Line]:
    size, talk = len(view.avatars), _talk(view)
    yield Line("cast", "note", f"{size} sit by the fire: {cast_of(deck_for(view.rules, size))}.")
    for day in view.days:
        n = day.number
        yield Line(f"day {n}", "heading", f"Day {n}")
        if n > 1:
            yield from _dawn(view, view.days[n - 2])
        yield from talk[n, False]
        yield from _purge(view, day)
        yield from _returns(view, day.back_at_dusk)
        if day.dawn or (n == view.day and view.phase.is_night):
            yield Line(f"night {n}", "heading", f"Night {n}")
        yield from talk[n, True]
        for scan in view.scans:
            if scan.day == n:
                yield Line(f"scan {n}", "secret", f"The runes show you: {scan_news(view, scan)}")
    if view.today.dawn:
        yield from _dawn(view, view.today)
    if view.result:
        outcome = OUTCOMES[view.result.outcome]  # A proof of omission can still change it.
        yield Line(outcome, "heading", outcome)
        for seat, role in view.result.returns.items():
            dealt, back = (a_role(each, view.rules) for each in (view.result.roles[seat], role))
            text = f"{view.avatars[seat]} began as {dealt}, and came back as {back}."
            yield Line(f"recast {seat}", "note", text)


def dawn_news(view: View, day: Day) -> str:
    if day.caught:
        attacker = names(view, day.caught)
        return f"{attacker} attacked a protected player, and is caught: a nightwolf."
    return f"{names(view, day.taken) if day.taken else 'Nobody'} was taken in the night."


def scan_news(view: View, scan: Scan) -> str:
    """A scan tells nothing of what its target has since come back as."""
    night, *later = view.days[scan.day - 1 :]
    since = night.back_at_dawn.union(*(day.back_at_dusk | day.back_at_dawn for day in later))
    name, seen = view.avatars[scan.target], faction(scan.is_nightwolf)
    return f"{name} was {seen}, before returning." if scan.target in since else f"{name} is {seen}."


def votes(view: View, day: Day) -> list[tuple[str, str]]:
    """Each nominee with their count and voters, the most voted first, and then who abstained."""
    voters = defaultdict(list)
    for seat, target in (day.ballots or {}).items():
        voters[target].append(seat)
    rows = [
        (
            f"{view.avatars[nominee]}, {plural(len(voters[nominee]), 'vote', 'votes')}",
            names(view, voters[nominee]),
        )
        for nominee in sorted(day.nominees, key=lambda nominee: (-len(voters[nominee]), nominee))
    ]
    return [*rows, ("Abstained", names(view, voters[None]))] if voters[None] else rows


def verdict(view: View, day: Day) -> tuple[str, str]:
    """What a day's vote came to, and the explanation."""
    if day.ballots is None:
        reason = (
            "There is no vote on the first day." if day.number == 1 else "Nobody was nominated."
        )
        return "The fire burns low.", reason
    cast = [target for target in day.ballots.values() if target is not None]
    if day.purge is None:
        return "Nobody is purged.", "The vote was tied." if cast else "Nobody voted."
    purge, unknown = day.purge, sorted(uncounted(view, day))
    was_third = cast.count(purge.seat) < max(map(cast.count, cast))
    return (
        f"{view.avatars[purge.seat]} is purged, and was {faction(purge.was_nightwolf)}.",
        ("Of three nominees the top two tied, so the third falls. " if was_third else "")
        + f"{plural(purge.nightwolves, 'nightwolf', 'nightwolves')} and "
        + f"{plural(purge.innocents, 'innocent', 'innocents')} remain."
        + (f" Returned, and of unknown faction: {names(view, unknown)}." if unknown else ""),
    )


def _purge(view: View, day: Day) -> Iterator[Line]:
    for seat, target in day.nominations.items():
        text = f"{view.avatars[seat]} nominates {view.avatars[target]}."
        yield Line(f"nomination {day.number} {seat} {target}", "note", text)
    if day.ballots is not None:
        for label, voters in votes(view, day):
            yield Line(f"votes {day.number} {label}", "note", f"{label}: {voters}.")
        yield Line(f"purge {day.number}", "event", " ".join(verdict(view, day)))


def _dawn(view: View, day: Day) -> Iterator[Line]:
    yield Line(f"dawn {day.number}", "event", dawn_news(view, day))
    yield from _returns(view, day.back_at_dawn)


def _returns(view: View, seats: frozenset[int]) -> Iterator[Line]:
    for seat in sorted(seats):
        text = f"{view.avatars[seat]} returns to the fire, and may be of either faction."
        yield Line(f"return {seat}", "event", text)
    if view.seat in seats:
        yield Line("new role", "secret", f"You come back as {a_role(view.role, view.rules)}.")


def _talk(view: View) -> dict[tuple[int, bool], list[Line]]:
    """By day, and by whether it was night. A whisper tells no hour, so it follows the last line."""
    talk: dict[tuple[int, bool], list[Line]] = defaultdict(list)
    for number, message in enumerate(view.messages):
        is_night = message.channel is Channel.NIGHTWOLF or (message.day, True) in talk
        talk[message.day, is_night].append(_said(view, f"chat {number}", message))
    return talk


def _said(view: View, line: str, message: Message) -> Line:
    speaker = view.avatars[message.sender] + (" (you)" if message.sender == view.seat else "")
    if message.to is not None:
        speaker += f" whispers to {'you' if message.to == view.seat else view.avatars[message.to]}"
    if message.text is None:
        return Line(line, "warning", "(a message that could not be opened)", speaker)
    return Line(line, message.channel, message.text, speaker)
