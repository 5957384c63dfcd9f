"""What a seat can say of the others. Whatever it knew of a player lapses when they return (R4)."""

from nightwolf_client import Day, Kind, Role, View


def known_roles(view: View) -> dict[int, Role]:
    if view.result and view.result.roles:
        return dict(enumerate(view.result.roles)) | dict(view.result.returns)
    is_nightwolf: dict[int, bool | None] = {}
    for day in view.days:
        if day.purge:
            is_nightwolf[day.purge.seat] = day.purge.was_nightwolf
        is_nightwolf |= dict.fromkeys(day.back_at_dusk)
        is_nightwolf |= {s.target: s.is_nightwolf for s in view.scans if s.day == day.number}
        is_nightwolf |= dict.fromkeys(day.caught, True) | dict.fromkeys(day.back_at_dawn)
    is_nightwolf |= dict.fromkeys(packmates(view), True)
    return {
        seat: Role.NIGHTWOLF if wolf else Role.INNOCENT
        for seat, wolf in is_nightwolf.items()
        if wolf is not None
    } | {view.seat: view.role}


def packmates(view: View) -> list[int]:
    """A fallen nightwolf is not told what a packmate came back as."""
    return sorted(view.pack - {view.seat} - (set() if view.is_alive else view.returned))


def uncounted(view: View, day: Day) -> frozenset[int]:
    """The returned who were alive after this day's purge, and whom its count leaves out."""
    returned = frozenset[int]()
    for past in view.days[: day.number - 1]:
        returned = (returned - past.purged) | past.back_at_dusk
        returned = (returned - past.taken - past.caught) | past.back_at_dawn
    return returned - day.purged


def ward(view: View) -> int | None:
    """Whom this doctor protects tonight."""
    target = view.moves.get(Kind.PROTECT)
    return target if target in view.living and view.is_alive and not view.is_over else None
