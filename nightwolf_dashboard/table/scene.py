"""What the table shows for a view. Every decision is made here; the page's script only draws."""

from nightwolf_client import Channel, Kind, Phase, Role, View
from nightwolf_dashboard.sockets import Json
from nightwolf_dashboard.table.chronicle import scan_news, verdict, votes
from nightwolf_dashboard.table.ending import Aftermath, rematch_buttons, result_panel
from nightwolf_dashboard.table.knowledge import known_roles, packmates, ward
from nightwolf_dashboard.table.prompts import prompt
from nightwolf_dashboard.table.reentry import Shortfall, offer
from nightwolf_dashboard.words import MODES, PHASES, a_role, names, tokens

_VERBS = {
    Kind.NOMINATE: "Nominate",
    Kind.VOTE: "Vote for",
    Kind.HUNT: "Hunt",
    Kind.SCAN: "Scan",
    Kind.PROTECT: "Protect",
}
_BALLOTS = {Kind.VOTE: "your vote", Kind.HUNT: "your prey"}
_BRIEFS = {
    Role.INNOCENT: "Find the nightwolves before they find you.",
    Role.SEERESS: "Each night, learn the faction of one player.",
    Role.DOCTOR: "Each day, protect one player. Their attacker is caught.",
    Role.NIGHTWOLF: "Hunt by night, and pass for folk by day.",
}
_CHANNELS = {
    Channel.LONGHOUSE: ("Longhouse", "Speak to everyone"),
    Channel.NIGHTWOLF: ("Pack only", "Speak to your pack"),
}


def moment_of(view: View) -> str:
    """A page sends this back with each tap, so that a late one does not land in the next phase."""
    return f"{view.day} {view.phase.name.lower()}"


def scene(view: View, shortfall: Shortfall | None, aftermath: Aftermath) -> Json:
    size, roles = len(view.avatars), known_roles(view)
    # The player's own seat comes first, and is drawn nearest to them.
    seats = [(view.seat + step) % size for step in range(size)]
    is_timed = not view.is_over or view.phase is Phase.SETTLED
    offered = offer(view, shortfall) if shortfall and view.may_reenter else None
    return {
        "moment": moment_of(view),
        "sky": "night" if view.phase.is_night else "dusk" if view.phase >= Phase.DUSK else "day",
        "title": _title(view),
        "seconds": view.seconds_left if is_timed else None,
        "terms": _terms(view),
        "seats": [_seat(view, seat, roles.get(seat), aftermath) for seat in seats],
        # One tap casts a ballot, unless it could as well mean another move.
        "confirms": view.choices.keys() != {_ballot(view)},
        "role": _role(view),
        "warnings": [*view.warnings, *aftermath.omissions],
        "panel": _panel(view, aftermath),
        "prompt": prompt(view),
        "offer": offered,
        "buttons": offered["buttons"] if offered else rematch_buttons(aftermath),
        "abstain": _ballot(view),
        "ready": _ready(view) if view.may_ready else None,
        "leave": view.is_over or not (view.is_alive or view.may_reenter),
        "audiences": [_channel(view), *_whispers(view)],
    }


def _ballot(view: View) -> Kind | None:
    return next((kind for kind in _BALLOTS if kind in view.choices), None)


def _title(view: View) -> str:
    if not view.is_over:
        return f"{'Night' if view.phase.is_night else 'Day'} {view.day} · {PHASES[view.phase]}"
    is_unpaid = view.phase is Phase.SETTLED and view.result and not view.result.awards
    return "The books close in" if is_unpaid else PHASES[view.phase]


def _terms(view: View) -> str:
    game = f"{MODES[view.mode]} game"
    if view.result:
        return f"{game} {view.game}"
    return f"{game} · survivors share {tokens(view.award)}"


def _seat(view: View, seat: int, role: Role | None, aftermath: Aftermath) -> Json:
    name, ballot = view.avatars[seat], _ballot(view)
    is_nominee = view.phase <= Phase.REVEAL and seat in view.today.nominees
    mark = _BALLOTS[ballot] if ballot and view.moves.get(ballot) == seat else None
    if seat in aftermath.profiles:
        note = aftermath.profiles[seat]
    elif is_nominee:
        nominators = (by for by, to in view.today.nominations.items() if to == seat)
        note = f"named by {names(view, nominators)}"
    else:
        note = "returned" if seat in view.returned else ""
    return {
        "seat": seat,
        "name": name,
        "you": seat == view.seat,
        "dead": seat not in view.living,
        "ready": seat in view.ready,
        "nominee": is_nominee,
        "chosen": mark is not None,
        "guarded": seat == ward(view),
        "tag": mark or ("your ward" if seat == ward(view) else role) or "",
        "role": role or "",
        "note": note,
        "taps": [
            {"kind": kind, "label": f"{_VERBS[kind]} {name}"}
            for kind, targets in view.choices.items()
            if seat in targets
        ],
    }


def _role(view: View) -> Json:
    lines = [_BRIEFS[view.role]]
    if pack := packmates(view):
        lines.append(f"Your pack: {names(view, pack)}.")
    if view.scans:
        lines.append(" ".join(scan_news(view, scan) for scan in view.scans))
    verb, role = "are" if view.is_alive else "were", a_role(view.role, view.rules)
    title = f"You {verb} {view.avatars[view.seat]}, {role}"
    return {"name": view.role, "title": title, "lines": lines}


def _panel(view: View, aftermath: Aftermath) -> Json | None:
    if view.result:
        return result_panel(view, view.result, aftermath)
    if view.phase is Phase.DUSK and view.today.ballots is not None:
        title, text = verdict(view, view.today)
        return {"title": title, "text": text, "note": "", "rows": votes(view, view.today)}
    return None


def _ready(view: View) -> Json:
    if view.seat in view.ready:
        waiting = 0 if view.phase.is_night else len(view.living - view.ready)
        label = f"Ready ✓ waiting for {waiting}" if waiting else "Ready ✓"
        return {"pressed": True, "is_next": False, "label": label}
    # A nomination is optional. Leaving any other move unmade is rarely what a player wants.
    is_next = view.choices.keys() <= {Kind.NOMINATE, *view.moves}
    return {"pressed": False, "is_next": is_next, "label": "Ready"}


def _channel(view: View) -> Json:
    if view.channel:
        return _audience(view.channel, *_CHANNELS[view.channel])
    if view.is_over:
        hint = "The talk is over"
    elif view.may_whisper:
        hint = "Choose someone above to whisper to"
    elif view.is_alive:
        hint = "Talk opens with each day"
    else:
        hint = (
            "You may listen, but not speak" if view.rules.dead_listen else "The fallen are silent"
        )
    return _audience(None, "Silence", hint)


def _whispers(view: View) -> list[Json]:
    others = view.living - {view.seat} if view.may_whisper else ()
    return [
        _audience(Channel.WHISPER, f"Whisper to {name}", f"Only {name} hears this", to=seat)
        for seat, name in enumerate(view.avatars)
        if seat in others
    ]


def _audience(channel: Channel | None, label: str, hint: str, to: int | None = None) -> Json:
    return {"id": f"{channel} {to}", "channel": channel, "to": to, "label": label, "hint": hint}
