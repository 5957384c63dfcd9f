"""The line under the table that says what to do now."""

from nightwolf_client import Kind, Phase, PublicView, View
from nightwolf_dashboard.table.chronicle import dawn_news, scan_news
from nightwolf_dashboard.table.reveal import verdict
from nightwolf_dashboard.table.sight import Sight
from nightwolf_dashboard.words import a_role, names

_ASKS = {
    Kind.NOMINATE: "Talk it over. To put someone to the vote, tap their shield.",
    Kind.VOTE: "Tap a nominee to cast your sealed ballot.",
    Kind.HUNT: "Tap your prey. The most votes takes them; a tie takes nobody.",
    Kind.SCAN: "Tap a player to learn their faction.",
}
_ONLOOKERS = {
    Phase.DISCUSSION: "The living talk, unheard by onlookers.",
    Phase.VOTE: "The living cast sealed ballots.",
    Phase.REVEAL: "The ballots are sealed, and are being opened.",
    Phase.DUSK: "Night is coming.",
    Phase.COUNCIL: "The pack holds council.",
    Phase.HUNT: "The pack hunts.",
}


def public_prompt(view: PublicView) -> str:
    if view.result:
        if view.result.roles:
            return "Every role, hunt and scan has been checked on chain."
        return "The game was never audited, so its roles stay secret."
    if view.is_over:
        return "The game is being checked on chain."
    if view.phase is Phase.DUSK and view.today.ballots is None:
        return " ".join(verdict(view, view.today))
    return f"{_news(view)} {_ONLOOKERS[view.phase]}".strip()


def prompt(sight: Sight) -> str:
    view = sight.view
    if view.is_over:
        return public_prompt(view)
    if not view.is_alive:
        return f"{fate(view)} {_afterlife(view)}"
    return " ".join(filter(None, (_news(view), _return(sight), _protection(sight), _task(sight))))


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
    if view.is_hurried:
        return "The bots are playing the rest at once."
    if view.decision is Kind.REENTER:
        return f"Your bond is pledged: you return at {way_back(view)}, unless the game ends first."
    if view.may_reenter:
        return "You may buy your way back."
    if view.rules.dead_listen:
        return "You can watch the rest and listen to the Longhouse, but not speak."
    return "You can watch the rest, but hear no more talk."


def _news(view: PublicView) -> str:
    is_morning = view.phase is Phase.DISCUSSION and view.day > 1
    return dawn_news(view, view.days[-2]) if is_morning else ""


def _return(sight: Sight) -> str:
    view = sight.view
    is_morning = view.phase is Phase.DISCUSSION and view.day > 1
    back = view.days[-2].back_at_dawn if is_morning else view.today.back_at_dusk
    role = a_role(view.role, view.rules) if sight.is_turned else "your card says"
    return f"You are back, as {role}." if view.seat in back else ""


def _task(sight: Sight) -> str:
    kind = next((kind for kind in _ASKS if kind in sight.choices), None)
    if kind is None:
        return _idle(sight)
    if kind not in sight.moves:
        return _ASKS[kind]
    target, avatars = sight.moves[kind], sight.view.avatars
    choice = "You abstain" if target is None else f"Your sealed ballot names {avatars[target]}"
    return f"{choice}. You may still change it."


def _protection(sight: Sight) -> str:
    view = sight.view
    if not sight.is_turned:
        is_due = view.rules.doctors and view.phase is Phase.DISCUSSION
        return "A doctor protects with the card turned up." if is_due else ""
    if (ward := sight.ward) is not None:
        return f"You protect {'yourself' if ward == view.seat else view.avatars[ward]} tonight."
    return "Tap a player to protect them tonight." if Kind.PROTECT in sight.choices else ""


def _idle(sight: Sight) -> str:
    view = sight.view
    then = ", then press Ready." if view.early_end else "."
    match view.phase:
        case Phase.DISCUSSION if view.day == 1:
            return f"There is no vote on the first day. Greet the hall{then}"
        case Phase.DISCUSSION:
            return f"Your nomination stands. Make your case{then}"
        case Phase.REVEAL | Phase.DUSK:
            return public_prompt(view)
        case _ if sight.needs_card:
            return "It is night. Turn your card to see what you may do."
        case _ if sight.channel:
            return f"Agree on a prey with your pack{then}"
        case _:
            rest = scan_news(view, view.scans[-1]) if Kind.SCAN in view.moves else "You sleep."
            return f"{rest} Press Ready to hurry the dawn." if view.early_end else rest
