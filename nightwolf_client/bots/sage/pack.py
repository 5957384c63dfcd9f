"""A nightwolf's own reckoning: when to drop the mask in a vote, and whom to hunt."""

from collections import Counter
from collections.abc import Iterable, Sequence

from nightwolf_client import Channel, Phase
from nightwolf_client.bots.sage.outlook import Outlook
from nightwolf_client.bots.talk.remarks import Act, Ground, Remark

_MOST_PROPOSALS = 3


def scapegoat(outlook: Outlook, among: Sequence[int]) -> int | None:
    """The innocent that the pack should vote for as one, if it can so win the vote."""
    view = outlook.view
    pack = view.pack & view.living
    innocents = [seat for seat in among if seat not in pack]
    if not innocents or len(pack) < _united(outlook):
        return None
    stories = [outlook.notes.claims.get(seat, {}) for seat in pack]
    uncleared = [seat for seat in innocents if all(story.get(seat, True) for story in stories)]
    return outlook.favourite(uncleared or innocents)


def drift(outlook: Outlook, among: Sequence[int], favourite: int) -> int:
    """Where the innocents are going, packmate or not. They may not reason as sages do."""
    view = outlook.view
    named = [target for seat, target in view.today.nominations.items() if seat not in view.pack]
    backing = Counter(target for target in named if target in among)
    if view.phase is not Phase.VOTE or not backing:
        return favourite
    [(leader, backers)] = backing.most_common(1)
    accused = {target for seat, target in outlook.accusations.items() if seat not in view.pack}
    is_heeded = favourite in accused or (accused and backers < 0.8 * len(named))
    return favourite if is_heeded else leader


def prey(outlook: Outlook, lots: Sequence[float], among: Iterable[int]) -> Remark:
    """The last innocent named in council, so that a person can lead. Or else the most dangerous."""
    view = outlook.view
    innocents = set(among) - view.pack
    council = outlook.notes.heard[view.day, Channel.NIGHTWOLF]
    wishes: dict[int, Act] = {}
    for act, subject, *_ in (remark for _, remarks in council for remark in remarks):
        if subject is not None and subject in innocents:
            wishes.pop(subject, None)
            wishes[subject] = act
    if named := [seat for seat, act in wishes.items() if act is not Act.TRUST]:
        return Remark(Act.ACCUSE, named[-1])
    dangers = {seat: _danger(outlook, seat) for seat in innocents - wishes.keys() or innocents}
    chosen = max(dangers, key=lambda seat: dangers[seat][0] + 0.05 * lots[seat])
    return Remark(Act.ACCUSE, chosen, dangers[chosen][1])


def counsel(outlook: Outlook, lots: Sequence[float]) -> list[Remark]:
    """One proposes the prey, and one more answers each word on it."""
    view = outlook.view
    council = outlook.notes.heard[view.day, Channel.NIGHTWOLF]
    if len(view.pack & view.living) == 1:
        return []
    proposal = prey(outlook, lots, view.living)
    namings = sum(any(r.subject == proposal.subject for r in remarks) for _, remarks in council)
    if not namings:
        return [proposal]
    last, remarks = council[-1]
    if last.sender == view.seat or all(remark.subject is None for remark in remarks):
        return []
    if all(remark.subject != proposal.subject for remark in remarks):
        return [proposal] if namings < _MOST_PROPOSALS else []
    return [Remark(Act.AGREE)]


def _united(outlook: Outlook) -> float:
    """How many innocents will vote alike: as last time, or else as their nominations suggest."""
    view = outlook.view
    innocents = view.living - view.pack
    for day in reversed(view.days):
        if day.ballots and day.purge:
            others = day.ballots.keys() - view.pack - day.purged
            votes = Counter(day.ballots[seat] for seat in others if day.ballots[seat] is not None)
            share = max(votes.values(), default=0) / max(len(others), 1)
            return len(innocents) * share + (share < 1)
    named = Counter(target for seat, target in view.today.nominations.items() if seat in innocents)
    if len(named) < 3 or any(message.sender in innocents for message in view.messages):
        return len(innocents)
    return max(named.values()) + 1


def _danger(outlook: Outlook, seat: int) -> tuple[float, Ground]:
    """A suspect is worth more alive, since the table may spend a purge on them."""
    view, claims = outlook.view, outlook.notes.claims
    trust = 1 - outlook.chances[seat]
    if seat in claims and seat not in view.returned:
        # Her death would prove a packmate's claim false, or a doctor may be waiting.
        is_trap = view.rules.doctors or claims.keys() & view.pack & view.living
        return (trust - 1 if is_trap else 2), Ground.LONE_CLAIM
    has_hidden_seeress = len(claims.keys() - view.pack) < view.rules.seeresses
    if has_hidden_seeress and seat not in view.returned:
        named = [(day.nominations.get(seat), day.purged) for day in view.days]
        insight = sum(target in view.pack and target not in purged for target, purged in named)
        if insight:
            return trust + 0.15 * insight, Ground.LONE_CLAIM
    return trust, Ground.OTHERS_CLEARED if trust > 0.85 else Ground.HUNCH
