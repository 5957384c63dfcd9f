"""Whom one sage suspects, and whom it would vote for. A nightwolf reckons as an innocent would."""

from collections.abc import Iterable
from random import Random

from nightwolf_client import View
from nightwolf_client.bots.sage import claims, pack
from nightwolf_client.bots.sage.manners import Manners
from nightwolf_client.bots.sage.outlook import Outlook

WHIM = 0.12
"""The most that chance adds to a seat's own suspicion, so that sages differ."""
CLEARED = 0.2
"""Below this chance, a player passes for innocent."""
_SHIELDING = 0.08
"""What a nightwolf takes off a packmate's. It is the tell that a watchful player can find."""
_GREETERS, _SPEAKERS = 5, 3
"""About how many speak unasked, on the first day and later, however large the table."""
_HOLDS_BACK = 0.25
"""The chance that a sage saves its nomination, in case of late news."""


class Mood:
    """One day's. It is drawn in the same way for every role."""

    def __init__(self, view: View, lot: Random) -> None:
        self.day = view.day
        self.whims = [WHIM * lot.random() for _ in view.avatars]
        self.secrets = [lot.random() for _ in view.avatars]
        """Lots for what must not follow from anything that the seat shows."""
        self.has_a_view = lot.random() < (_GREETERS if view.day == 1 else _SPEAKERS) / len(
            view.living
        )
        self.holds_back = lot.random() < _HOLDS_BACK
        self.manners = Manners()
        self.turns = 0


def suspicions(outlook: Outlook) -> list[float]:
    view = outlook.view
    if view.pack:
        return [float(seat in view.pack) for seat in range(len(view.avatars))]
    known = claims.scans(view) | dict.fromkeys(outlook.notes.old_pack(view), True)
    return outlook.belief.knowing(known | {view.seat: False})


def shown_suspicions(outlook: Outlook) -> list[float]:
    """Those that its talk follows."""
    return _professed(outlook) if outlook.view.pack else suspicions(outlook)


def suspect(outlook: Outlook, mood: Mood, among: Iterable[int]) -> int:
    view, chances = outlook.view, shown_suspicions(outlook)
    shield = 1 if 2 * len(view.pack & view.living) >= len(view.living) else _SHIELDING
    return max(
        (seat for seat in among if seat != view.seat),
        key=lambda seat: chances[seat] + mood.whims[seat] - shield * (seat in view.pack),
    )


def ballot(outlook: Outlook, among: Iterable[int]) -> int | None:
    """The table's choice, unless the pack knows better or the seat's own claim is against it."""
    view = outlook.view
    if not (others := [seat for seat in among if seat != view.seat]):
        return None
    chosen = outlook.choice(others)
    if view.pack and (scapegoat := pack.scapegoat(outlook, others)) is not None:
        return scapegoat
    if view.seat in outlook.notes.claims:
        chances = _professed(outlook)
        surest = max(others, key=chances.__getitem__)
        if chances[chosen] < CLEARED or chances[surest] - chances[chosen] > 0.5:
            return surest
    return pack.drift(outlook, others, chosen) if view.pack else chosen


def _professed(outlook: Outlook) -> list[float]:
    """The chances, if this seat is all that it says."""
    seat = outlook.view.seat
    return outlook.belief.knowing(outlook.notes.claims.get(seat, {}) | {seat: False})
