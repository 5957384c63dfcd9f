"""The plainest true reason for a suspicion, or for trust, from the public record alone."""

from collections import Counter
from collections.abc import Iterator

from nightwolf_client import View
from nightwolf_client.bots.sage.outlook import Outlook
from nightwolf_client.bots.talk.remarks import Act, Ground, Remark

_Reason = tuple[Ground, int | None]
_NO_REASON = (Ground.HUNCH, Ground.BACKING)
_CREDIBLE = 0.65
"""A claimant is quoted unless likelier than this to be a nightwolf."""


def accusation(outlook: Outlook, suspect: int) -> Remark:
    return Remark(Act.ACCUSE, suspect, *next(_against(outlook, suspect), (Ground.HUNCH, None)))


def call_to_vote(outlook: Outlook, suspect: int) -> list[Remark]:
    """With the reason, if there is one that has not been given."""
    reason, call = accusation(outlook, suspect), Remark(Act.ACCUSE, suspect, Ground.SETTLED)
    is_news = list(outlook.accusations.values()).count(suspect) < 2
    return [reason, call] if is_news and reason.ground not in _NO_REASON else [call]


def challenge(outlook: Outlook) -> list[Remark]:
    """What goes with a first claim, if another has made one and there can be but one seeress."""
    view, claims = outlook.view, outlook.notes.claims
    if view.rules.seeresses != 1 or view.seat in claims or view.seat in view.returned:
        return []
    rivals = sorted(claims.keys() & view.living - view.returned)[:1]
    return [Remark(Act.ACCUSE, rival, Ground.RIVAL_CLAIM, view.seat) for rival in rivals]


def vouching(outlook: Outlook, friend: int) -> Remark:
    return Remark(Act.TRUST, friend, *next(_for(outlook, friend), (Ground.HUNCH, None)))


def _against(outlook: Outlook, suspect: int) -> Iterator[_Reason]:
    view, today = outlook.view, outlook.accusations.items()
    if suspect in outlook.notes.old_pack(view):
        yield Ground.REMEMBERED, None
    if suspect in view.returned:  # What it did in its first life says nothing of its second.
        yield Ground.RETURNED, None
    accusers = [seat for seat, accused in today if accused == suspect and seat != view.seat]
    yield from ((Ground.NAMED_BY_DESERTER, seat) for seat in accusers if _shown(view).get(seat))
    yield from _by_claims(outlook, suspect)
    yield from _by_ballots(view, suspect)
    if outlook.chances[suspect] > 0.5 and any(outlook.chances[s] < 0.1 for s in view.living):
        yield Ground.OTHERS_CLEARED, None
    yield from ((Ground.BACKING, seat) for seat in accusers)


def _by_claims(outlook: Outlook, suspect: int) -> Iterator[_Reason]:
    view, claims = outlook.view, outlook.notes.claims
    shown = _shown(view) | {view.seat: False}
    for seat, verdict in claims.get(suspect, {}).items():
        if seat not in view.returned and shown.get(seat, verdict) != verdict:
            yield Ground.FALSE_CLAIM, seat
    yield from _scanned(outlook, suspect, is_nightwolf=True)
    rivals = [seat for seat in claims if seat != suspect and not shown.get(seat)]
    if suspect in claims and len(rivals) >= max(view.rules.seeresses, 1):
        yield Ground.RIVAL_CLAIM, view.seat if view.seat in rivals else rivals[0]


def _by_ballots(view: View, suspect: int) -> Iterator[_Reason]:
    purges = [(day, day.purge) for day in reversed(view.days) if day.purge]
    for day, purge in purges:
        ballots = day.ballots or {}
        if (target := ballots.get(suspect, purge.seat)) == purge.seat:
            continue
        if purge.was_nightwolf:
            yield Ground.SPARED_NIGHTWOLF, purge.seat
        if target is not None and 2 * Counter(ballots.values())[target] < len(ballots):
            allies = (seat for seat in ballots if ballots[seat] == target)
            yield from ((Ground.VOTED_TOGETHER, s) for s in allies if s not in (suspect, view.seat))
        if day.number == view.day - 1:
            yield Ground.STRAYED, None
    for day, purge in purges[:1]:
        backers = [seat for seat, target in day.nominations.items() if target == purge.seat]
        if not purge.was_nightwolf and backers[:1] == [suspect] and view.seat not in backers:
            yield Ground.NOMINATED_INNOCENT, purge.seat


def _for(outlook: Outlook, friend: int) -> Iterator[_Reason]:
    if friend in outlook.view.returned:
        return
    yield from _scanned(outlook, friend, is_nightwolf=False)
    if list(outlook.notes.claims) == [friend]:
        yield Ground.LONE_CLAIM, None
    for day in reversed(outlook.view.days):
        if day.purge and day.purge.was_nightwolf and (day.ballots or {}).get(friend) in day.purged:
            yield Ground.PURGED_NIGHTWOLF, day.purge.seat


def _scanned(outlook: Outlook, seat: int, *, is_nightwolf: bool) -> Iterator[_Reason]:
    for claimant, verdicts in outlook.notes.claims.items():
        if verdicts.get(seat) is is_nightwolf and outlook.belief.dealt[claimant] < _CREDIBLE:
            yield Ground.NAMED_BY_SEERESS, claimant


def _shown(view: View) -> dict[int, bool]:
    """Whether each seat was a nightwolf when it was first purged."""
    return {day.purge.seat: day.purge.was_nightwolf for day in reversed(view.days) if day.purge}
