"""What a sage means to say in the Longhouse. Every role goes through the same steps."""

from nightwolf_client.bots.sage import claims, reasons
from nightwolf_client.bots.sage.manners import Approach
from nightwolf_client.bots.sage.outlook import Outlook
from nightwolf_client.bots.sage.stance import CLEARED, WHIM, Mood, ballot, shown_suspicions, suspect
from nightwolf_client.bots.talk.remarks import Act, Remark

_CALLING_TURN = 3
_ENOUGH_CALLS = 2


def speech(outlook: Outlook, mood: Mood) -> tuple[list[Remark], int | None]:
    """The remarks, and the seat that they answer."""
    mood.turns += 1
    if claim := claims.news(outlook, mood.secrets):
        return claim + reasons.challenge(outlook), None
    if approach := mood.manners.owed(outlook):
        return _answer(outlook, mood, approach), approach.speaker
    return _own_view(outlook, mood) or _call(outlook, mood), None


def _own_view(outlook: Outlook, mood: Mood) -> list[Remark]:
    view = outlook.view
    has_a_view, mood.has_a_view = mood.has_a_view, False
    if view.day == 1:
        return [Remark(Act.GREET)] if has_a_view else []
    remembers = outlook.notes.old_pack(view) & view.living
    if view.seat in outlook.accusations or not (has_a_view or remembers):
        return []
    return [reasons.accusation(outlook, suspect(outlook, mood, remembers or view.living))]


def _call(outlook: Outlook, mood: Mood) -> list[Remark]:
    """The table's choice gets the last call and a second voice, so that a person cannot miss it."""
    view, calls = outlook.view, outlook.calls
    if view.day == 1 or mood.turns < _CALLING_TURN:
        return []
    favourite = outlook.favourite(view.living)
    has_missed_talk = view.seat in view.returned and view.living - view.returned - {favourite}
    if has_missed_talk or favourite == view.seat:
        return []
    chosen = ballot(outlook, view.living)
    if chosen is None or outlook.notes.calls[view.day].get(view.seat) == chosen:
        return []
    enough = _ENOUGH_CALLS * (1 if calls[-1:] == [chosen] else 2)
    return reasons.call_to_vote(outlook, chosen) if calls.count(chosen) < enough else []


def _answer(outlook: Outlook, mood: Mood, approach: Approach) -> list[Remark]:
    view, about, accusations = outlook.view, approach.about, outlook.accusations
    if approach.is_accusation:
        if outlook.notes.claims.get(approach.speaker, {}).get(view.seat):
            return [Remark(Act.DENY), reasons.accusation(outlook, approach.speaker)]
        if view.day == 1 or view.seat in accusations:
            return [Remark(Act.DENY)]
        # It brings in no new name, or every answer would call for another.
        named = {approach.speaker, *accusations.values()} & view.living
        other = suspect(outlook, mood, named)
        is_cleared = shown_suspicions(outlook)[other] < CLEARED
        return [Remark(Act.DENY)] + ([] if is_cleared else [reasons.accusation(outlook, other)])
    if view.day == 1:
        return [Remark(Act.ADVISE)]
    own = suspect(outlook, mood, view.living)
    chances = shown_suspicions(outlook)
    if about is not None and chances[about] + WHIM > chances[own]:
        return [reasons.accusation(outlook, about)]  # It lets itself be persuaded.
    if about is not None and chances[about] < CLEARED:
        return [reasons.vouching(outlook, about), reasons.accusation(outlook, own)]
    return [reasons.accusation(outlook, own)]
