"""A player's scene. It has two faces, so that the page can turn the role card without asking."""

from dataclasses import dataclass, field

from nightwolf_client import Kind, Role, View
from nightwolf_dashboard.sockets import Json, button
from nightwolf_dashboard.table.audiences import audiences
from nightwolf_dashboard.table.chronicle import scan_news
from nightwolf_dashboard.table.ending import Aftermath, again_buttons
from nightwolf_dashboard.table.knowledge import is_unmasked, packmates
from nightwolf_dashboard.table.moves import MARKS, SEALED, tap, trail
from nightwolf_dashboard.table.prompts import prompt
from nightwolf_dashboard.table.reentry import Shortfall, offer, offer_buttons
from nightwolf_dashboard.table.scene import seats, setting
from nightwolf_dashboard.table.sight import Sight
from nightwolf_dashboard.words import a_role, names

_BRIEFS = {
    Role.INNOCENT: "Find the nightwolves before they find you.",
    Role.SEERESS: "Each night, learn the faction of one player.",
    Role.DOCTOR: "Each day, protect one player. Their attacker is caught.",
    Role.NIGHTWOLF: "Hunt by night, and pass for folk by day.",
}


@dataclass
class Belongings:
    """What a player's page shows that the seat's view does not hold."""

    shortfall: Shortfall | None = None
    aftermath: Aftermath = field(default_factory=Aftermath)


def players_scene(view: View, own: Belongings) -> Json:
    """The face-down scene, with under `turned` what replaces parts of it when the card is up."""
    return {
        **setting(view, own.aftermath),
        **_face(Sight(view, is_turned=False), own),
        "turned": _face(Sight(view, is_turned=True), own),
        "card": _card(view),
        "buttons": _buttons(view, own),
        "sealed": SEALED,
    }


def _face(sight: Sight, own: Belongings) -> Json:
    view, ballot = sight.view, sight.ballot
    warnings = [*view.warnings, *own.aftermath.omissions]
    if warnings and not sight.is_turned:
        warnings = ["Turn your card for a warning about the oracle."]
    return {
        "seats": _seats(sight, own.aftermath),
        # One tap casts a ballot, unless it could as well mean another move.
        "confirms": sight.choices.keys() != {ballot},
        "needs_card": sight.needs_card,
        "warnings": warnings,
        "prompt": prompt(sight),
        "offer": offer(sight, own.shortfall) if own.shortfall and view.may_reenter else None,
        "abstain": None if ballot is None else tap(view, ballot, None),
        "ready": _ready(sight) if view.may_ready else None,
        "trail": trail(sight),
        "audiences": audiences(sight),
    }


def _seats(sight: Sight, aftermath: Aftermath) -> dict[int, Json]:
    view = sight.view
    table = seats(view, sight.roles, aftermath)
    for number, seat in table.items():
        taps = [
            tap(view, kind, number) for kind, open_to in sight.choices.items() if number in open_to
        ]
        seat.update(you=number == view.seat, taps=taps, chosen=False, guarded=False)
    if sight.ward is not None:
        table[sight.ward] |= MARKS[Kind.PROTECT]
    if sight.ballot and (target := sight.moves.get(sight.ballot)) is not None:
        table[target] |= MARKS[sight.ballot]
    return table


def _card(view: View) -> Json:
    lines = [f"Your pack: {names(view, pack)}."] if (pack := packmates(view)) else []
    if view.scans:
        lines.append(" ".join(scan_news(view, scan) for scan in view.scans))
    you = f"You {'are' if view.is_alive else 'were'} {view.avatars[view.seat]}"
    return {
        "back": you,
        "role": view.role,
        "title": f"{you}, {a_role(view.role, view.rules)}",
        "lines": [_BRIEFS[view.role], *lines],
        # A player who comes back has a new card to look at.
        "deal": "second" if view.seat in view.returned else "first",
        "is_public": is_unmasked(view),
    }


def _buttons(view: View, own: Belongings) -> list[Json]:
    if view.is_over:
        return again_buttons(view, own.aftermath)
    buttons = offer_buttons(own.shortfall) if own.shortfall and view.may_reenter else []
    if view.may_skip:
        sure = "Skip, and stay out?" if view.may_reenter else ""
        buttons.append(button("Skip to the end", "skip", is_next=not sure, sure=sure))
    return buttons


def _ready(sight: Sight) -> Json:
    view = sight.view
    if view.seat in view.ready:
        waiting = 0 if view.phase.is_night else len(view.living - view.ready)
        label = f"Ready ✓ waiting for {waiting}" if waiting else "Ready ✓"
        return {"pressed": True, "is_next": False, "label": label}
    # A nomination is optional. Leaving any other move unmade is rarely what a player wants.
    is_next = sight.choices.keys() <= {Kind.NOMINATE, *sight.moves}
    return {"pressed": False, "is_next": is_next, "label": "Ready"}
