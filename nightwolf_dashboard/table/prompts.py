"""The line under the table that says what to do now."""

from nightwolf_client import Kind, Phase, Role, View
from nightwolf_dashboard.table.chronicle import dawn_news, scan_news, verdict
from nightwolf_dashboard.table.knowledge import ward
from nightwolf_dashboard.words import a_role, names

_ASKS = {
    Kind.NOMINATE: "Talk it over. To put someone to the vote, tap their shield.",
    Kind.VOTE: "Tap a nominee to cast your sealed ballot.",
    Kind.HUNT: "Tap your prey. The most votes takes them; a tie takes nobody.",
    Kind.SCAN: "Tap a player to learn their faction.",
}


def prompt(view: View) -> str:
    if view.result is None and view.is_over:
        return "The game is being checked on chain."
    if view.result:
        if view.result.roles:
            return "Every role, hunt and scan has been checked on chain."
        return "The game was never audited, so its roles stay secret."
    if not view.is_alive:
        return f"{fate(view)} {_afterlife(view)}"
    return " ".join(filter(None, (_news(view), _return(view), _protection(view), _task(view))))


def fate(view: View) -> str:
    day = next(d for d in reversed(view.days) if view.seat in d.purged | d.taken | d.caught)
    if view.seat in day.caught:
        return f"You attacked a protected player on night {day.number}, and were caught."
    if view.seat in day.taken:
        return f"You were taken on night {day.number}."
    voters = [seat for seat, target in (day.ballots or {}).items() if target == view.seat]
    by = f"the votes of {names(view, voters)}" if len(voters) < 6 else f"{len(voters)} votes"
    return f"You were purged on day {day.number}, by {by}."


def way_back(view: View) -> str:
    """When a seat that has just fallen would return (R1)."""
    return "dawn" if view.seat in view.today.purged else "nightfall"


def _afterlife(view: View) -> str:
    if view.decision is Kind.REENTER:
        return f"Your bond is pledged: you return at {way_back(view)}, unless the game ends first."
    if view.may_reenter:
        return f"You may buy your way back until {way_back(view)}."
    if view.rules.dead_listen:
        return "You can watch the rest and listen to the Longhouse, but not speak."
    return "You can watch the rest, but hear no more talk."


def _news(view: View) -> str:
    is_morning = view.phase is Phase.DISCUSSION and view.day > 1
    return dawn_news(view, view.days[-2]) if is_morning else ""


def _return(view: View) -> str:
    is_morning = view.phase is Phase.DISCUSSION and view.day > 1
    back = view.days[-2].back_at_dawn if is_morning else view.today.back_at_dusk
    return f"You are back, as {a_role(view.role, view.rules)}." if view.seat in back else ""


def _task(view: View) -> str:
    kind = next((kind for kind in _ASKS if kind in view.choices), None)
    if kind is None:
        return _idle(view)
    if kind not in view.moves:
        return _ASKS[kind]
    target = view.moves[kind]
    choice = "You abstain" if target is None else f"Your sealed ballot names {view.avatars[target]}"
    return f"{choice}. You can change it until the phase ends."


def _protection(view: View) -> str:
    if view.role is not Role.DOCTOR:
        return ""
    if (target := ward(view)) is not None:
        return f"You protect {'yourself' if target == view.seat else view.avatars[target]} tonight."
    return "Tap a player to protect them tonight." if Kind.PROTECT in view.choices else ""


def _idle(view: View) -> str:
    then = ", then press Ready." if view.early_end else "."
    match view.phase:
        case Phase.DISCUSSION if view.day == 1:
            return f"There is no vote on the first day. Greet the hall{then}"
        case Phase.DISCUSSION:
            return f"Your nomination stands. Make your case{then}"
        case Phase.REVEAL:
            return "The ballots are sealed, and are being opened."
        case Phase.DUSK if view.today.ballots is None:
            return " ".join(verdict(view, view.today))
        case Phase.DUSK:
            return "Night is coming."
        case _ if view.channel:
            return f"Agree on a prey with your pack{then}"
        case _:
            rest = scan_news(view, view.scans[-1]) if Kind.SCAN in view.moves else "You sleep."
            return f"{rest} Press Ready to hurry the dawn." if view.early_end else rest
