"""A view as plain text. It shows nothing that the view does not hold."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta

from nightwolf_client.chain.structs import Kind, Phase
from nightwolf_client.errors import printable
from nightwolf_client.protocol import Channel
from nightwolf_client.record import Result, Role
from nightwolf_client.tokens import format_tokens
from nightwolf_client.verify.story import OUTCOMES
from nightwolf_client.view import Message, PublicView, View

_WIDTH = 100


class Text(str):
    """Lines that a console shows as they are. No character in them can command a terminal."""

    __slots__ = ()

    @classmethod
    def of(cls, lines: Iterable[str]) -> "Text":
        return cls("\n".join(map(printable, lines)))

    def __repr__(self) -> str:
        return str(self)


def picture(view: PublicView, now: int, messages: int) -> Iterator[str]:
    """`now` is chain time. A seat is shown the last so many `messages`."""
    yield _heading(view, now)
    yield from ("", *_seats(view))
    if news := list(_news(view)):
        yield from ("", *news)
    if isinstance(view, View):
        if lines := list(talk(view, messages)):
            yield from ("", *lines)
        yield from ("", *_own_part(view))


def talk(view: View, count: int) -> Iterator[str]:
    """The last so many messages."""
    heading, earlier = None, max(0, len(view.messages) - count)
    for message in view.messages[earlier:]:
        if heading != (heading := _place(message)):
            yield heading
        to = "" if message.to is None else f", to {view.avatars[message.to]}"
        line = f"{view.avatars[message.sender]}{to}: {message.text or '(unreadable)'}"
        yield from textwrap.wrap(line, _WIDTH, initial_indent="  ", subsequent_indent=" " * 6)


def _place(message: Message) -> str:
    if message.channel is Channel.NIGHTWOLF:
        return f"The pack's council, night {message.day}"
    return f"{'Whispers' if message.to is not None else 'The Longhouse'}, day {message.day}"


def _heading(view: PublicView, now: int) -> str:
    game = f"{view.mode.name.title()} game {view.game}"
    left = timedelta(seconds=max(0, view.deadline - now))
    if view.phase is Phase.FINALIZED:
        return f"{game} is over, and finalized."
    if view.is_over:
        return f"{game} is over. " + (f"Payout in {left}." if view.result else "The audit is next.")
    turn = "Night" if view.phase.is_night else "Day"
    alive = f"{len(view.living)} of {len(view.avatars)} alive"
    return f"{game}. {turn} {view.day}, {view.phase.name.lower()}: {left} left. {alive}."


def _seats(view: PublicView) -> Iterator[str]:
    """A column in which nobody has anything is left out."""
    seats, names = range(len(view.avatars)), view.avatars
    voted = next((day for day in reversed(view.days) if day.ballots), view.today)
    nominations = {} if view.is_over else view.today.nominations
    awards = view.result.awards if view.result else {}
    columns: dict[str, Mapping[int, str]] = {
        "Seat": {seat: f"{seat:4}" for seat in seats},
        "Name": dict(enumerate(names)),
        "Fate": dict.fromkeys(seats, "alive") | dict(_fates(view)),
        "Role": dict(_told_roles(view.result) if view.result else _known_roles(view)),
        "Nominates": {seat: names[whom] for seat, whom in nominations.items()},
        f"Ballot, day {voted.number}": {
            seat: "-" if whom is None else names[whom]
            for seat, whom in (voted.ballots or {}).items()
        },
        "Award": {seat: format_tokens(wei) for seat, wei in awards.items()},
    }
    shown = [[head, *(cells.get(s, "") for s in seats)] for head, cells in columns.items() if cells]
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in shown]
    for row in zip(*padded, strict=True):
        yield "  ".join(row).rstrip()


def _fates(view: PublicView) -> Iterator[tuple[int, str]]:
    for day in view.days:
        for seats, fate in (
            (day.purged, "purged, day"),
            (day.back_at_dusk, "alive, back since day"),
            (day.taken, "taken, night"),
            (day.caught, "caught, night"),
            (day.back_at_dawn, "alive, back since night"),
        ):
            yield from ((seat, f"{fate} {day.number}") for seat in seats)


def _known_roles(view: PublicView) -> Iterator[tuple[int, str]]:
    """Later word of a seat replaces earlier, and a re-entry makes it all out of date (R4)."""
    known: dict[int, str] = {}
    scans = view.scans if isinstance(view, View) else ()
    for day in view.days:
        if day.purge:
            known[day.purge.seat] = _faction(is_nightwolf=day.purge.was_nightwolf)
        known |= dict.fromkeys(day.back_at_dusk, "unknown")
        for scan in (scan for scan in scans if scan.day == day.number):
            known[scan.target] = f"{_faction(is_nightwolf=scan.is_nightwolf)} (scanned)"
        known |= dict.fromkeys(day.caught, Role.NIGHTWOLF)
        known |= dict.fromkeys(day.back_at_dawn, "unknown")
    yield from known.items()
    if isinstance(view, View):
        yield from ((seat, Role.NIGHTWOLF) for seat in view.pack)
        yield view.seat, f"{view.role} (you)"


def _told_roles(result: Result) -> Iterator[tuple[int, str]]:
    for seat, role in enumerate(result.roles):
        yield seat, f"{role}, then {result.returns[seat]}" if seat in result.returns else role


def _faction(*, is_nightwolf: bool) -> Role:
    return Role.NIGHTWOLF if is_nightwolf else Role.INNOCENT


def _news(view: PublicView) -> Iterator[str]:
    if view.result:
        yield OUTCOMES[view.result.outcome]
    elif view.phase is Phase.DISCUSSION and view.day > 1:
        yield f"Taken in the night: {_listed(view.days[-2].taken, view.avatars)}."
    elif view.phase is Phase.VOTE:
        yield f"Nominees: {_listed(view.today.nominees, view.avatars)}."
    elif purge := view.today.purge:
        left = f"nightwolves {purge.nightwolves}, innocents {purge.innocents}"
        yield f"Purged: {view.avatars[purge.seat]}. Left of those who never fell: {left}."
    elif view.phase is Phase.DUSK and view.day > 1:
        yield "Purged: nobody."


def _own_part(view: View) -> Iterator[str]:
    role = f"{'an' if view.role is Role.INNOCENT else 'a'} {view.role}"
    yield f"You are {view.avatars[view.seat]}, {role}, in seat {view.seat}."
    for kind in (Kind.PROTECT, Kind.VOTE, Kind.HUNT):
        if kind in view.moves and kind in view.choices:
            whom = view.moves[kind]
            yield f"Your {kind.name.lower()}: {'nobody' if whom is None else view.avatars[whom]}."
    verbs = [
        *["say"] * bool(view.channel),
        *["whisper"] * view.may_whisper,
        *(kind.name.lower() for kind in view.choices),
        *["reenter", "decline"] * view.may_reenter,
    ]
    if verbs:
        yield f"You may: {', '.join(verbs)}."
    yield from view.warnings


def _listed(seats: Iterable[int], names: Sequence[str]) -> str:
    return ", ".join(names[seat] for seat in sorted(seats)) or "nobody"
