"""The plainest true reason for a suspicion, or for trust, from the public record alone."""

from collections import Counter
from collections.abc import Iterator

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


def vouching(outlook: Outlook, friend: int) -> Remark:
    return Remark(Act.TRUST, friend, *next(_for(outlook, friend), (Ground.HUNCH, None)))


def _against(outlook: Outlook, suspect: int) -> Iterator[_Reason]:
    view, claims = outlook.view, outlook.notes.claims
    purges = [(day, day.purge) for day in reversed(view.days) if day.purge]
    if suspect in outlook.notes.old_pack(view):
        yield Ground.REMEMBERED, None
    shown = {purge.seat: purge.was_nightwolf for _, purge in purges} | {view.seat: False}
    for seat, verdict in claims.get(suspect, {}).items():
        if seat not in view.returned and shown.get(seat, verdict) != verdict:
            yield Ground.FALSE_CLAIM, seat
    yield from _scanned(outlook, suspect, is_nightwolf=True)
    if suspect in claims and len(claims) > view.rules.seeresses:
        yield from ((Ground.RIVAL_CLAIM, rival) for rival in claims if rival != suspect)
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
    if suspect in view.returned:
        yield Ground.RETURNED, None
    for day, purge in purges[:1]:
        if not purge.was_nightwolf and day.nominations.get(suspect) == purge.seat:
            yield Ground.NOMINATED_INNOCENT, purge.seat
    if outlook.chances[suspect] > 0.5 and any(outlook.chances[s] < 0.1 for s in view.living):
        yield Ground.OTHERS_CLEARED, None
    for accuser, accused in outlook.accusations.items():
        if accused == suspect and accuser != view.seat:
            yield Ground.BACKING, accuser


def _for(outlook: Outlook, friend: int) -> Iterator[_Reason]:
    yield from _scanned(outlook, friend, is_nightwolf=False)
    if list(outlook.notes.claims) == [friend]:
        yield Ground.LONE_CLAIM, None
    for day in reversed(outlook.view.days):
        if day.purge and day.purge.was_nightwolf and (day.ballots or {}).get(friend) in day.purged:
            yield Ground.PURGED_NIGHTWOLF, day.purge.seat


def _scanned(outlook: Outlook, seat: int, *, is_nightwolf: bool) -> Iterator[_Reason]:
    for claimant, verdicts in outlook.notes.claims.items():
        if verdicts.get(seat) is is_nightwolf and outlook.chances[claimant] < _CREDIBLE:
            yield Ground.NAMED_BY_SEERESS, claimant
