"""What can be said of the seats. Whatever was known of a player lapses when they return (R4)."""

from collections.abc import Iterable, Mapping

from nightwolf_client import Day, PublicView, Role, Scan, View, deck_for


def is_unmasked(view: PublicView) -> bool:
    """Whether the audit has published every role."""
    return bool(view.result and view.result.roles)


def public_roles(view: PublicView, scans: Iterable[Scan] = ()) -> dict[int, Role]:
    """What purges and catches have shown, and what `scans` add to that."""
    if view.result and view.result.roles:
        return dict(enumerate(view.result.roles)) | dict(view.result.returns)
    seen: dict[int, bool | None] = {}
    for day in view.days:
        if day.purge:
            seen[day.purge.seat] = day.purge.was_nightwolf
        seen |= dict.fromkeys(day.back_at_dusk)
        seen |= {scan.target: scan.is_nightwolf for scan in scans if scan.day == day.number}
        seen |= dict.fromkeys(day.caught, True) | dict.fromkeys(day.back_at_dawn)
    return {
        seat: Role.NIGHTWOLF if is_nightwolf else Role.INNOCENT
        for seat, is_nightwolf in seen.items()
        if is_nightwolf is not None
    }


def known_roles(view: View) -> dict[int, Role]:
    if is_unmasked(view):
        return public_roles(view)
    pack = dict.fromkeys(packmates(view), Role.NIGHTWOLF)
    return public_roles(view, view.scans) | pack | {view.seat: view.role}


def packmates(view: View) -> list[int]:
    """A fallen nightwolf is not told what a packmate came back as."""
    return sorted(view.pack - {view.seat} - (set() if view.is_alive else view.returned))


def uncounted(view: PublicView, day: Day) -> frozenset[int]:
    """The returned who were alive after this day's purge, and whom its count leaves out."""
    returned = frozenset[int]()
    for past in view.days[: day.number - 1]:
        returned = (returned - past.purged) | past.back_at_dusk
        returned = (returned - past.taken - past.caught) | past.back_at_dawn
    return returned - day.purged


def last_count(view: PublicView) -> Day | None:
    """The latest day whose purge published a count (P7)."""
    return next((day for day in reversed(view.days) if day.purge), None)


def living_nightwolves(view: PublicView, known: Mapping[int, Role]) -> tuple[int, int]:
    """The fewest and the most that a running game can have, given the `known` roles."""
    dealt = {seat: r is Role.NIGHTWOLF for seat, r in known.items() if seat not in view.returned}
    fewest = most = deck_for(view.rules, len(view.avatars)).nightwolves
    back = frozenset[int]()
    for day in view.days:
        if day.purge:
            fewest = most = day.purge.nightwolves
        back |= day.back_at_dusk
        for seat in (day.taken | day.caught) - back:
            was_nightwolf = seat in day.caught or dealt.get(seat)
            fewest -= was_nightwolf is not False
            most -= was_nightwolf is True
        back |= day.back_at_dawn
    stayed = [dealt.get(seat) for seat in view.living - view.returned]
    most = min(most, len(stayed) - stayed.count(False)) + len(view.living & view.returned)
    # Were either faction gone, the game would be over (E1).
    return max(fewest, stayed.count(True), 1), min(most, len(view.living) - 1)
