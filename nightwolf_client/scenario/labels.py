"""What a scenario calls its players: `w1`, `s1`, `d1`, `i1` and so on, by the role dealt."""

from collections.abc import Iterable, Mapping

from nightwolf_client import Day, Role, Scan

_LETTERS = {Role.NIGHTWOLF: "w", Role.SEERESS: "s", Role.DOCTOR: "d", Role.INNOCENT: "i"}


def label_in_order(roles: Mapping[int, Role]) -> dict[str, int]:
    """Each label's seat."""
    return {
        f"{letter}{number}": seat
        for role, letter in _LETTERS.items()
        for number, seat in enumerate((s for s in sorted(roles) if roles[s] is role), 1)
    }


def eliminated(days: Iterable[Day], labels: Mapping[int, str]) -> list[str]:
    return [labels[seat] for day in days for seat in (*day.purged, *day.taken, *day.caught)]


def scans_in_order(
    scans: Iterable[tuple[Scan, str]], labels: Mapping[int, str]
) -> list[tuple[str, str, str]]:
    """Each is given with its seeress."""
    return [
        (seeress, labels[scan.target], "nightwolf" if scan.is_nightwolf else "innocent")
        for scan, seeress in sorted(scans, key=lambda each: (each[0].day, each[1]))
    ]
