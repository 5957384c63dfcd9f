"""The ballots once they are open: who voted for whom, and why the result follows (P5, P6)."""

from nightwolf_client import Day, PublicView
from nightwolf_dashboard.sockets import Json
from nightwolf_dashboard.table.knowledge import uncounted
from nightwolf_dashboard.words import faction, headcount, names, plural


def tally(day: Day) -> dict[int | None, list[int]]:
    """Each nominee's voters, the most voted first, and then those who abstained, if any did."""
    voters: dict[int | None, list[int]] = {nominee: [] for nominee in sorted(day.nominees)}
    for seat, target in (day.ballots or {}).items():
        voters.setdefault(target, []).append(seat)
    return dict(sorted(voters.items(), key=lambda row: (row[0] is None, -len(row[1]))))


def votes(view: PublicView, day: Day) -> list[tuple[str, str]]:
    """The tally in words."""
    return [
        (
            "Abstained" if nominee is None else f"{view.avatars[nominee]}, {_votes(len(voters))}",
            names(view, voters),
        )
        for nominee, voters in tally(day).items()
    ]


def verdict(view: PublicView, day: Day) -> tuple[str, str]:
    """What a day's vote came to, and the explanation."""
    if day.ballots is None:
        reason = (
            "There is no vote on the first day." if day.number == 1 else "Nobody was nominated."
        )
        return "The fire burns low.", reason
    if day.purge is None:
        return "Nobody is purged.", _why(view, day)
    purge, unknown = day.purge, sorted(uncounted(view, day))
    return (
        f"{view.avatars[purge.seat]} is purged, and was {faction(purge.was_nightwolf)}.",
        f"{_why(view, day)} {headcount(purge)} remain."
        + (f" Returned, and of unknown faction: {names(view, unknown)}." if unknown else ""),
    )


def reveal_panel(view: PublicView) -> Json:
    day = view.today
    title, text = verdict(view, day)
    rows = [
        {"seat": seat, "term": term, "detail": detail, "voters": by, "falls": seat in day.purged}
        for (seat, by), (term, detail) in zip(tally(day).items(), votes(view, day), strict=True)
    ]
    return {"title": title, "text": text, "note": "", "rows": rows}


def ballot_grid(view: PublicView) -> Json:
    """A column for each vote, the latest first, and a row for each seat."""
    days = [day for day in reversed(view.days) if day.ballots is not None]
    return {
        "days": [
            {"title": f"Day {day.number}", "outcome": f"{names(view, day.purged)} purged"}
            for day in days
        ],
        "rows": [[_cell(view, day, seat) for day in days] for seat in range(len(view.avatars))],
    }


def _cell(view: PublicView, day: Day, seat: int) -> Json:
    ballots, named = day.ballots or {}, day.nominations.get(seat)
    target = ballots.get(seat)
    return {
        "target": target,
        "text": "out" if seat not in ballots else "abstained" if target is None else "",
        "fell": target in day.purged,
        "note": "" if named is None else f"nominated {view.avatars[named]}",
    }


def _why(view: PublicView, day: Day) -> str:
    """Only words for what the contract has decided."""
    counts = {seat: len(voters) for seat, voters in tally(day).items() if seat is not None}
    top = max(counts.values())
    leaders = [seat for seat, count in counts.items() if count == top]
    if top == 0:
        return "Nobody voted."
    if len(leaders) == 1:
        others = [count for count in counts.values() if count < top]
        lead = f"{top} to {max(others)}" if others else "as the only nominee"
        return f"{names(view, leaders)} had the most votes ({lead})."
    tie = f"{names(view, leaders)} had {_votes(top)} each"
    if day.purge:
        return f"{tie}. Of three nominees the top two tied, so the third falls."
    if len(counts) == 3 and len(leaders) == 2:
        return f"{tie}. The third nominee would fall, had anyone voted for them."
    return f"{tie}, and a tie purges nobody."


def _votes(count: int) -> str:
    return plural(count, "vote", "votes")
