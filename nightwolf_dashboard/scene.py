"""What the table shows for a view. Every decision is made here; the page's script only draws."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from nightwolf_client import Channel, Kind, Outcome, Phase, Result, Role, View, format_tokens
from nightwolf_dashboard.chronicle import dawn_news, scan_news, verdict, votes
from nightwolf_dashboard.words import CHANNELS, OUTCOMES, PHASES, ROLES, names

Json = dict[str, Any]

_VERBS = {Kind.NOMINATE: "Nominate", Kind.VOTE: "Vote for", Kind.HUNT: "Hunt", Kind.SCAN: "Scan"}
_MARKS = {Kind.VOTE: "your vote", Kind.HUNT: "your prey"}
_ASKS = {
    Kind.NOMINATE: "Talk it over. To put someone to the vote, tap their shield.",
    Kind.VOTE: "Tap a nominee to cast your sealed ballot.",
    Kind.HUNT: "Tap your prey. The most votes takes them; a tie takes nobody.",
    Kind.SCAN: "Tap a player to learn their faction.",
}
_BRIEFS = {
    Role.INNOCENT: "Find the nightwolves before they find you.",
    Role.SEERESS: "Each night, learn the faction of one player.",
    Role.NIGHTWOLF: "Hunt by night, and pass for folk by day.",
}


@dataclass
class Aftermath:
    """What is looked up once a game is over."""

    profiles: Mapping[int, str] = field(default_factory=dict)
    balance: int | None = None


def moment_of(view: View) -> str:
    """A page sends this back with each tap, so that a late one does not land in the next phase."""
    return f"{view.day} {view.phase.name.lower()}"


def scene(view: View, aftermath: Aftermath) -> Json:
    kind = next(iter(view.choices), None)
    size, roles = len(view.avatars), _known_roles(view)
    # The player's own seat comes first, and is drawn nearest to them.
    seats = [(view.seat + step) % size for step in range(size)]
    is_timed = not view.is_over or view.phase is Phase.SETTLED
    turn = f"{'Night' if view.phase.is_night else 'Day'} {view.day}"
    return {
        "moment": moment_of(view),
        "sky": "night" if view.phase.is_night else "dusk" if view.phase >= Phase.DUSK else "day",
        "title": PHASES[view.phase] if view.is_over else f"{turn} · {PHASES[view.phase]}",
        "seconds": view.seconds_left if is_timed else None,
        "seats": [_seat(view, seat, roles.get(seat), kind, aftermath) for seat in seats],
        "role": _role(view),
        "panel": _panel(view, aftermath),
        "prompt": _prompt(view, kind),
        "abstain": kind if kind and not kind.is_final else None,
        "ready": _ready(view, kind) if view.may_ready else None,
        "leave": view.is_over or not view.is_alive,
        "composer": _composer(view),
    }


def _seat(
    view: View, seat: int, role: Role | None, kind: Kind | None, aftermath: Aftermath
) -> Json:
    name = view.avatars[seat]
    is_nominee = view.phase <= Phase.REVEAL and seat in view.today.nominees
    mark = _MARKS.get(kind) if kind and view.moves.get(kind) == seat else None
    if view.result:
        note = aftermath.profiles.get(seat, "")
    elif is_nominee:
        nominators = (by for by, to in view.today.nominations.items() if to == seat)
        note = f"named by {names(view, nominators)}"
    else:
        note = ""
    tap = None
    if kind and seat in view.choices[kind]:
        tap = {"kind": kind, "label": f"{_VERBS[kind]} {name}", "confirm": kind.is_final}
    return {
        "seat": seat,
        "name": name,
        "you": seat == view.seat,
        "dead": seat not in view.living,
        "ready": seat in view.ready,
        "nominee": is_nominee,
        "chosen": mark is not None,
        "tag": mark or role or "",
        "role": role or "",
        "note": note,
        "tap": tap,
    }


def _known_roles(view: View) -> dict[int, Role]:
    if view.result:
        return dict(enumerate(view.result.roles))
    is_nightwolf = {day.purge.seat: day.purge.was_nightwolf for day in view.days if day.purge}
    is_nightwolf |= {scan.target: scan.is_nightwolf for scan in view.scans}
    is_nightwolf |= dict.fromkeys(view.pack, True)
    roles = {seat: Role.NIGHTWOLF if wolf else Role.INNOCENT for seat, wolf in is_nightwolf.items()}
    return roles | {view.seat: view.role}


def _role(view: View) -> Json:
    lines = [_BRIEFS[view.role]]
    if view.pack:
        lines.append(f"Your pack: {names(view, sorted(view.pack - {view.seat}))}.")
    if view.scans:
        lines.append(" ".join(scan_news(view, scan) for scan in view.scans))
    title = (
        f"You {'are' if view.is_alive else 'were'} {view.avatars[view.seat]}, {ROLES[view.role]}"
    )
    return {"name": view.role, "title": title, "lines": lines}


def _panel(view: View, aftermath: Aftermath) -> Json | None:
    if view.result:
        awards = view.result.awards.items()
        rows = [(view.avatars[seat], f"{format_tokens(wei)} tokens") for seat, wei in awards]
        return {
            "title": OUTCOMES[view.result.outcome],
            "text": _award_news(view, view.result, aftermath),
            "rows": rows,
        }
    if view.phase is Phase.DUSK and view.today.ballots is not None:
        title, text = verdict(view, view.today)
        return {"title": title, "text": text, "rows": votes(view, view.today)}
    return None


def _award_news(view: View, result: Result, aftermath: Aftermath) -> str:
    if result.outcome is Outcome.VOID:
        is_decided = view.today.is_decisive
        cause = "No survivor took part" if is_decided else "Six turns passed with nobody eliminated"
        return f"{cause}, so nothing is paid."
    if view.seat not in result.awards:
        cause = (
            "A survivor must have spoken or moved" if view.is_alive else "Only survivors are paid"
        )
        return f"{cause}, so you have no share this time."
    award = format_tokens(result.awards[view.seat])
    if aftermath.balance is None:
        return f"Your {award} tokens arrive when the clock runs out, even if you leave."
    return f"Your {award} tokens have arrived. You now hold {format_tokens(aftermath.balance)}."


def _prompt(view: View, kind: Kind | None) -> str:
    if view.is_over:
        return (
            "Every role, hunt and scan has been checked on chain."
            if view.result
            else "The game is being checked on chain."
        )
    if not view.is_alive:
        return f"{_fate(view)} You can watch the rest, but hear no more talk."
    is_morning = view.phase is Phase.DISCUSSION and view.day > 1
    news = f"{dawn_news(view, view.days[-2])} " if is_morning else ""
    if kind is None:
        return news + _idle_prompt(view)
    if kind not in view.moves:
        return news + _ASKS[kind]
    target = view.moves[kind]
    choice = "You abstain" if target is None else f"Your sealed ballot names {view.avatars[target]}"
    return f"{choice}. You can change it until the phase ends."


def _fate(view: View) -> str:
    for day in view.days:
        if day.purge and day.purge.seat == view.seat:
            voters = (seat for seat, target in (day.ballots or {}).items() if target == view.seat)
            return f"You were purged on day {day.number}, by the votes of {names(view, voters)}."
    night = next(day.number for day in view.days if view.seat in day.taken)
    return f"You were taken on night {night}."


def _idle_prompt(view: View) -> str:
    match view.phase:
        case Phase.DISCUSSION if view.day == 1:
            return "There is no vote on the first day. Greet the hall, then press Ready."
        case Phase.DISCUSSION:
            return "Your nomination stands. Make your case, then press Ready."
        case Phase.REVEAL:
            return "The ballots are sealed, and are being opened."
        case Phase.DUSK:
            return (
                " ".join(verdict(view, view.today))
                if view.today.ballots is None
                else "Night is coming."
            )
        case _ if view.channel:
            return "Agree on a prey with your pack, then press Ready."
        case _ if Kind.SCAN in view.moves:
            scan = view.scans[-1]
            return f"{scan_news(view, scan)} Press Ready to sleep."
        case _:
            return "You sleep. Press Ready to hurry the dawn."


def _ready(view: View, kind: Kind | None) -> Json:
    if view.seat in view.ready:
        waiting = 0 if view.phase.is_night else len(view.living - view.ready)
        label = f"Ready ✓ waiting for {waiting}" if waiting else "Ready ✓"
        return {"pressed": True, "is_next": False, "label": label}
    # A nomination is optional. Leaving any other move unmade is rarely what a player wants.
    is_next = kind in (None, Kind.NOMINATE) or kind in view.moves
    return {"pressed": False, "is_next": is_next, "label": "Ready"}


def _composer(view: View) -> Json:
    hints = {
        Channel.LONGHOUSE: "Speak to everyone",
        Channel.NIGHTWOLF: "Whisper to your pack",
        None: "Talk opens with each day"
        if view.is_alive and not view.is_over
        else "The talk is over for you",
    }
    return {
        "channel": view.channel,
        "label": CHANNELS[view.channel] if view.channel else "Silence",
        "hint": hints[view.channel],
    }
