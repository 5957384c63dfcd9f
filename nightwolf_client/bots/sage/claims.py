"""When to say "I am the seeress", truly or not, and which scans to tell."""

from random import Random

from nightwolf_client import Role, View
from nightwolf_client.bots.sage.outlook import Outlook, public_lots
from nightwolf_client.bots.talk.remarks import Act, Remark

Verdicts = dict[int, bool]
"""Whether each of these seats is a nightwolf."""
_SAW = {True: Act.SAW_NIGHTWOLF, False: Act.SAW_INNOCENT}
_WORTH_DYING_FOR = 1.0
"""How far her scans must move the table's chances, added up, before she gives herself away."""
_ANSWERS = 0.7
_BLUFFS = 0.1
_BLUFFS_AT_THE_BRINK = 0.4
"""The chances that the pack claims: against a seeress, unprompted, and when one purge would win."""


def scans(view: View) -> Verdicts:
    """A scan says nothing of a seat that has re-entered since."""
    found = {}
    for scan in view.scans:
        later = view.days[scan.day - 1 :]
        back = [day.back_at_dawn for day in later] + [day.back_at_dusk for day in later[1:]]
        if not any(scan.target in seats for seats in back):
            found[scan.target] = scan.is_nightwolf
    return found


def news(outlook: Outlook, lot: Random) -> list[Remark]:
    """The claim to make now, with its scans, if any."""
    if (verdicts := _to_tell(outlook, lot)) is None:
        return []
    in_order = sorted(verdicts.items(), key=lambda scan: scan[::-1])  # Which shows no role.
    return [Remark(Act.CLAIM), *(Remark(_SAW[verdict], seat) for seat, verdict in in_order)]


def _to_tell(outlook: Outlook, lot: Random) -> Verdicts | None:
    view = outlook.view
    told = outlook.notes.claims.get(view.seat)
    if view.role is Role.NIGHTWOLF:
        if told is None:
            return _lies(outlook, lot, view.day - 1) if _should_bluff(outlook) else None
        is_done = _has_spoken(outlook) or outlook.chances[view.seat] > 0.95
        return None if is_done else _lies(outlook, lot, 1) or None
    if not view.scans:
        return None
    untold = {s: v for s, v in scans(view).items() if s in view.living and s not in (told or ())}
    if told is None:
        return untold if _should_speak(outlook, untold) else None
    return None if _has_spoken(outlook) else untold or None


def _has_spoken(outlook: Outlook) -> bool:
    return any(report.speaker == outlook.view.seat for report in outlook.story.days[-1].reports)


def _should_speak(outlook: Outlook, found: Verdicts) -> bool:
    """The pack will take her next, so she waits until she is needed or has enough to tell."""
    view, favourite = outlook.view, outlook.favourite(outlook.view.living)
    rivals = outlook.notes.claims.keys() & view.living
    if favourite == view.seat or (rivals and view.rules.seeresses == 1):
        return True
    if outlook.spare_mistakes < 0.5 and outlook.chances[favourite] < 0.9 and found:
        return True
    surprise = sum(abs(verdict - outlook.chances[seat]) for seat, verdict in found.items())
    return surprise >= _WORTH_DYING_FOR or view.role is not Role.SEERESS


def _should_bluff(outlook: Outlook) -> bool:
    """The pack draws the same lots, so that just one of it speaks."""
    view, claims = outlook.view, outlook.notes.claims
    if view.day == 1 or not view.rules.seeresses or claims.keys() & view.pack:
        return False
    lots = public_lots(view.game + sum(view.pack), view.day, len(view.avatars) + 1)
    # One who is as good as caught would not be believed, and nor would one who has returned.
    able = (seat for seat in view.pack & view.living - view.returned if outlook.chances[seat] < 0.7)
    if view.seat != min(able, key=lots.__getitem__, default=None):
        return False
    if claims:
        is_fresh = any(report.subject is None for report in outlook.story.days[-1].reports)
        return is_fresh and lots[-1] < _ANSWERS
    return lots[-1] < (_BLUFFS_AT_THE_BRINK if outlook.spare_mistakes < 0.5 else _BLUFFS)


def _lies(outlook: Outlook, lot: Random, nights: int) -> Verdicts:
    """An innocent is called a nightwolf. The rest are cleared, so no purge can soon disprove it."""
    view, claims = outlook.view, outlook.notes.claims
    told = claims.get(view.seat, {})
    unnamed = sorted(view.living - told.keys() - claims.keys() - {view.seat})
    lot.shuffle(unnamed)
    verdicts = {}
    if not any(verdict for seat, verdict in told.items() if seat in view.living):
        innocents = [seat for seat in unnamed if seat not in view.pack]
        if innocents:
            verdicts[max(innocents, key=lambda seat: round(outlook.chances[seat], 1))] = True
    cleared = [seat for seat in unnamed if seat not in verdicts]
    count = lot.randint((nights + 1) // 2, nights) - len(verdicts)
    return verdicts | dict.fromkeys(cleared[: max(0, count)], False)
