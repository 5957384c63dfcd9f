"""When to say "I am the seeress", truly or not, and which scans to tell."""

from collections.abc import Sequence

from nightwolf_client import Role, View
from nightwolf_client.bots.sage.facts import Report
from nightwolf_client.bots.sage.outlook import Outlook
from nightwolf_client.bots.talk.remarks import Act, Remark

Verdicts = dict[int, bool]
"""Whether each of these seats is a nightwolf."""
_SAW = {True: Act.SAW_NIGHTWOLF, False: Act.SAW_INNOCENT}
_WORTH_DYING_FOR = 1.2
"""How far her scans must move the table's chances, added up, before she gives herself away."""
_BLUFFS = 0.15
_BLUFFS_AT_THE_BRINK = 0.5
"""The chances that the pack claims first: on any day, and when one more mistake would win."""
_COUNTERS = 0.7
"""The chance that it thinks of answering a seeress who has turned the table on it."""
_AS_GOOD_AS_KNOWN = 0.9


def scans(view: View) -> Verdicts:
    """A scan says nothing of a seat that has re-entered since."""
    found = {}
    for scan in view.scans:
        later = view.days[scan.day - 1 :]
        back = [day.back_at_dawn for day in later] + [day.back_at_dusk for day in later[1:]]
        if not any(scan.target in seats for seats in back):
            found[scan.target] = scan.is_nightwolf
    return found


def news(outlook: Outlook, lots: Sequence[float]) -> list[Remark]:
    """The claim to make now, with its scans, if any. A seat makes one a day at most."""
    view = outlook.view
    if view.day == 1 or any(report.speaker == view.seat for report in outlook.reports_today):
        return []
    verdicts = _bluff(outlook, lots) if view.pack else _truth(outlook) if view.scans else None
    if verdicts is None:
        return []
    in_order = sorted(verdicts.items(), key=lambda scan: scan[::-1])  # Which shows no role.
    return [Remark(Act.CLAIM), *(Remark(_SAW[verdict], seat) for seat, verdict in in_order)]


def _truth(outlook: Outlook) -> Verdicts | None:
    """The pack will take her next, so she waits until she is needed or has enough to tell."""
    view, claims, chances = outlook.view, outlook.notes.claims, outlook.chances
    untold = view.living - claims.get(view.seat, {}).keys()
    found = {seat: verdict for seat, verdict in scans(view).items() if seat in untold}
    if view.seat in claims or view.role is not Role.SEERESS:
        return found or None
    favourite = outlook.favourite(view.living)
    has_rival = view.rules.seeresses == 1 and claims.keys() & view.living
    is_last_chance = outlook.is_at_the_brink and chances[favourite] < _AS_GOOD_AS_KNOWN and found
    surprise = sum(abs(verdict - chances[seat]) for seat, verdict in found.items())
    is_unjust = favourite == view.seat or found.get(favourite) is False
    speaks = is_unjust or has_rival or is_last_chance or surprise >= _WORTH_DYING_FOR
    return found if speaks else None


def _bluff(outlook: Outlook, lots: Sequence[float]) -> Verdicts | None:
    """One of the pack claims at most, and only what would turn the table on an innocent."""
    view, claims, chances = outlook.view, outlook.notes.claims, outlook.chances
    if view.seat in view.returned:
        return None
    if view.seat in claims:
        return _lies(outlook, lots, 1) or None if chances[view.seat] < _AS_GOOD_AS_KNOWN else None
    if not view.rules.seeresses or claims.keys() & view.pack:
        return None
    favourite = outlook.favourite(view.living)
    boldness = _BLUFFS_AT_THE_BRINK if outlook.is_at_the_brink else _BLUFFS
    if claims:
        is_provoked = favourite in view.pack and any(
            r.subject is None for r in outlook.reports_today
        )
        boldness = _COUNTERS if is_provoked else 0
    if lots[view.seat] >= boldness / len(view.pack & view.living):
        return None
    lies = _lies(outlook, lots, view.day - 1)
    after = outlook.supposing(Report(view.seat), *(Report(view.seat, *lie) for lie in lies.items()))
    is_believed = max(view.living, key=after.__getitem__) not in view.pack
    return lies if is_believed or favourite == view.seat else None


def _lies(outlook: Outlook, lots: Sequence[float], nights: int) -> Verdicts:
    """One innocent at a time is called a nightwolf. The rest are cleared, which no purge tests."""
    view, claims = outlook.view, outlook.notes.claims
    told = claims.get(view.seat, {})
    unnamed = sorted(view.living - told.keys() - claims.keys() - {view.seat}, key=lots.__getitem__)
    innocents = [seat for seat in unnamed if seat not in view.pack]
    verdicts = {}
    # A true seeress finds a nightwolf in about one scan of two.
    has_found = lots[view.seat - 2] > 0.5**nights
    if has_found and innocents and not any(told.get(seat) for seat in view.living):
        verdicts[max(innocents, key=lambda seat: round(outlook.chances[seat], 1))] = True
    cleared = [seat for seat in unnamed if seat not in verdicts]
    count = nights - int(
        lots[view.seat - 1] * (nights + 1) / 2
    )  # Some of a true seeress's have died.
    return verdicts | dict.fromkeys(cleared[: max(0, count - len(verdicts))], False)
