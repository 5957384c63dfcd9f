"""A seat's story in order: the public record, its chat and its scans."""

from collections.abc import Iterator
from typing import NamedTuple

from nightwolf_client import Channel, Day, Scan, View
from nightwolf_dashboard.words import OUTCOMES, faction, names, plural


class Line(NamedTuple):
    id: str
    """Never changes, so that a page is sent each line once."""
    style: str
    text: str
    speaker: str = ""


def chronicle(view: View) -> Iterator[Line]:
    for day in view.days:
        n = day.number
        yield Line(f"day {n}", "heading", f"Day {n}")
        if n > 1:
            yield Line(f"dawn {n - 1}", "event", dawn_news(view, view.days[n - 2]))
        yield from _chat(view, n, Channel.LONGHOUSE)
        for seat, target in day.nominations.items():
            text = f"{view.avatars[seat]} nominates {view.avatars[target]}."
            yield Line(f"nomination {n} {seat} {target}", "note", text)
        if day.ballots is not None:
            for label, voters in votes(view, day):
                yield Line(f"votes {n} {label}", "note", f"{label}: {voters}.")
            yield Line(f"purge {n}", "event", " ".join(verdict(view, day)))
        if day.dawn or (n == view.day and view.phase.is_night):
            yield Line(f"night {n}", "heading", f"Night {n}")
        yield from _chat(view, n, Channel.NIGHTWOLF)
        for scan in view.scans:
            if scan.day == n:
                yield Line(f"scan {n}", "secret", f"The runes show you: {scan_news(view, scan)}")
    if view.today.dawn:
        yield Line(f"dawn {view.day}", "event", dawn_news(view, view.today))
    if view.result:
        yield Line("end", "heading", OUTCOMES[view.result.outcome])
    for warning in view.warnings:
        yield Line(warning, "warning", warning)


def dawn_news(view: View, day: Day) -> str:
    return (
        f"{names(view, day.taken)} was taken in the night."
        if day.taken
        else "Nobody was taken in the night."
    )


def scan_news(view: View, scan: Scan) -> str:
    return f"{view.avatars[scan.target]} is {faction(scan.is_nightwolf)}."


def votes(view: View, day: Day) -> list[tuple[str, str]]:
    """Each nominee with their count and voters, the most voted first, and then who abstained."""
    ballots = day.ballots or {}
    voters = {
        to: [seat for seat in ballots if ballots[seat] == to]
        for to in (*sorted(day.nominees), None)
    }
    rows = [
        (
            f"{view.avatars[nominee]}, {plural(len(voters[nominee]), 'vote', 'votes')}",
            names(view, voters[nominee]),
        )
        for nominee in sorted(day.nominees, key=lambda nominee: -len(voters[nominee]))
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
    purge = day.purge
    was_third = cast.count(purge.seat) < max(map(cast.count, cast))
    return (
        f"{view.avatars[purge.seat]} is purged, and was {faction(purge.was_nightwolf)}.",
        ("Of three nominees the top two tied, so the third falls. " if was_third else "")
        + f"{plural(purge.nightwolves, 'nightwolf', 'nightwolves')} and "
        + f"{plural(purge.innocents, 'innocent', 'innocents')} remain.",
    )


def _chat(view: View, day: int, channel: Channel) -> Iterator[Line]:
    for number, message in enumerate(view.messages):
        if (message.day, message.channel) == (day, channel):
            speaker = view.avatars[message.sender] + (
                " (you)" if message.sender == view.seat else ""
            )
            if message.text is None:
                yield Line(
                    f"chat {number}", "warning", "(a message that could not be opened)", speaker
                )
            else:
                yield Line(f"chat {number}", channel, message.text, speaker)
