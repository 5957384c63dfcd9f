"""What the table shows to anyone. Every decision is made in Python; the page only draws."""

from collections.abc import Mapping

from nightwolf_client import Phase, PublicView, Role
from nightwolf_dashboard.sockets import Json
from nightwolf_dashboard.table.ending import Aftermath, again_buttons, onward_links, result_panel
from nightwolf_dashboard.table.knowledge import last_count, living_nightwolves, public_roles
from nightwolf_dashboard.table.prompts import public_prompt
from nightwolf_dashboard.table.reveal import reveal_panel
from nightwolf_dashboard.words import (
    MODES,
    PHASES,
    headcount,
    names,
    plural,
    round_name,
    span,
    tokens,
)

_WARNED = (Phase.DISCUSSION, Phase.VOTE, Phase.COUNCIL, Phase.HUNT)
_WARNING_SECONDS = 15


def moment_of(view: PublicView) -> str:
    """A page sends this back with each tap, so that a late one does not land in the next phase."""
    return f"{view.day} {view.phase.name.lower()}"


def setting(view: PublicView, aftermath: Aftermath) -> Json:
    """The part of a scene that is the same for a player as for a spectator."""
    return {
        "moment": moment_of(view),
        "sky": "night" if view.phase.is_night else "dusk" if view.phase >= Phase.DUSK else "day",
        "title": _title(view),
        "is_timed": view.phase is Phase.SETTLED or not (view.is_over or view.phase is Phase.REVEAL),
        "is_talk": view.phase in (Phase.DISCUSSION, Phase.COUNCIL),
        "warn_at": _warn_at(view),
        "terms": _terms(view),
        "count": _count(view),
        "panel": _panel(view, aftermath),
        "links": onward_links(view),
    }


def spectators_scene(view: PublicView, aftermath: Aftermath) -> Json:
    return setting(view, aftermath) | {
        "seats": seats(view, public_roles(view), aftermath),
        "prompt": public_prompt(view),
        "buttons": again_buttons(view, aftermath) if view.is_over else [],
    }


def seats(view: PublicView, roles: Mapping[int, Role], aftermath: Aftermath) -> dict[int, Json]:
    notes = _notes(view) | dict(aftermath.profiles)
    nominees = view.today.nominees if view.phase <= Phase.REVEAL else ()
    return {
        seat: {
            "seat": seat,
            "name": name,
            "dead": seat not in view.living,
            "ready": seat in view.ready,
            "nominee": seat in nominees,
            "role": roles.get(seat, ""),
            "tag": roles.get(seat, ""),
            "note": notes.get(seat, ""),
        }
        for seat, name in enumerate(view.avatars)
    }


def _notes(view: PublicView) -> dict[int, str]:
    """The latest that has befallen each seat."""
    notes: dict[int, str] = {}
    for day in view.days:
        notes |= dict.fromkeys(day.purged, f"purged day {day.number}")
        notes |= dict.fromkeys(day.taken, f"taken night {day.number}")
        notes |= dict.fromkeys(day.caught, f"caught night {day.number}")
    notes |= dict.fromkeys(view.returned & view.living, "returned")
    for nominee in view.today.nominees if view.phase <= Phase.REVEAL else ():
        nominators = (by for by, to in view.today.nominations.items() if to == nominee)
        notes[nominee] = f"named by {names(view, nominators)}"
    return notes


def _title(view: PublicView) -> str:
    if not view.is_over:
        return f"{'Night' if view.phase.is_night else 'Day'} {view.day} · {PHASES[view.phase]}"
    is_unpaid = view.phase is Phase.SETTLED and view.result and not view.result.awards
    return "The books close in" if is_unpaid else PHASES[view.phase]


def _warn_at(view: PublicView) -> int | None:
    """The seconds left at which to sound an alert. It is the same for every role."""
    if view.phase not in _WARNED:
        return None
    length: int = getattr(view.rules, view.phase.name.lower())
    return min(_WARNING_SECONDS, length // 2)


def _terms(view: PublicView) -> str:
    game, fixture = f"{MODES[view.mode]} game", view.fixture
    if view.result:
        return f"{game} {view.game}"
    if fixture:
        round_ = round_name(fixture.round, is_final=fixture.is_final)
        prize = tokens(view.award) if fixture.is_final else f"{len(view.avatars)} points"
        return f"Tournament, {round_} · survivors share {prize}"
    return f"{game} · survivors share {tokens(view.award)}"


def _count(view: PublicView) -> Json:
    if view.is_over:
        return {"now": plural(len(view.living), "survivor", "survivors"), "source": ""}
    fewest, most = living_nightwolves(view, {})
    nightwolves = f"{span(fewest, most)} {'nightwolf' if most == 1 else 'nightwolves'}"
    day = last_count(view)
    return {
        "now": f"{len(view.living)} alive · {nightwolves}",
        "source": f"Day {day.number}'s count: {headcount(day.purge)}" if day and day.purge else "",
    }


def _panel(view: PublicView, aftermath: Aftermath) -> Json | None:
    if view.result:
        return result_panel(view, view.result, aftermath)
    is_revealed = view.phase is Phase.DUSK and view.today.ballots is not None
    return reveal_panel(view) if is_revealed else None
