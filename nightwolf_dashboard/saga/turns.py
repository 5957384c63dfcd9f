"""The leaf for a day or a night."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from nightwolf_client import Deed, Kind, Role, Saga, Turn
from nightwolf_dashboard.saga.leaves import Leaf, Line, marks_for, passages, role_mark
from nightwolf_dashboard.sockets import Json
from nightwolf_dashboard.table.reveal import verdict
from nightwolf_dashboard.words import plural

_DRAWN = (Kind.VOTE, Kind.HUNT, Kind.SCAN, Kind.PROTECT)
_LEGEND = {
    "vote": "vote",
    "wolf-vote": "nightwolf's vote",
    "hunt": "hunt",
    "scan": "scan",
    "protect": "protection",
    "pretended": "pretence",
}


def turn_leaf(saga: Saga, turn: Turn, talk: Sequence[Line]) -> Leaf:
    headline, why = (
        (turn.fate, _count(saga, turn)) if turn.is_night else verdict(saga.view, turn.day)
    )
    arrows = list(_arrows(turn))
    kinds = {arrow["kind"] for arrow in arrows}
    return Leaf(
        kind="night" if turn.is_night else "day",
        label="\N{LAST QUARTER MOON}" if turn.is_night else str(turn.day.number),
        title=turn.title,
        headline=headline,
        why=why,
        sky="night" if turn.is_night else "day",
        marks=_marks(saga, turn),
        passages=passages(
            {
                "The hunt" if turn.is_night else "Ballots": list(_ballots(saga, turn)),
                "In the dark" if turn.is_night else "Nominations": [
                    _told(deed) for deed in turn.deeds if not _is_ballot(deed)
                ],
                "Back at the fire": [_told(deed) for deed in turn.returns],
                "What you heard": talk,
            }
        ),
        arrows=arrows,
        legend=[(kind, label) for kind, label in _LEGEND.items() if kind in kinds],
        balance={side: count / len(saga.view.avatars) for side, count in _left(saga, turn).items()},
    )


def _left(saga: Saga, turn: Turn) -> dict[str, int]:
    """The living at the turn's end, by faction."""
    living = turn.living - turn.fallen | turn.back
    if not turn.roles:
        return {"unknown": len(living)}
    roles = {**turn.roles, **{seat: saga.result.returns[seat] for seat in turn.back}}
    wolves = sum(roles[seat] is Role.NIGHTWOLF for seat in living)
    return {"innocents": len(living) - wolves, "nightwolves": wolves}


def _count(saga: Saga, turn: Turn) -> str:
    left = _left(saga, turn)
    if "unknown" in left:
        return "What was done in the dark was never opened."
    wolves = plural(left["nightwolves"], "nightwolf", "nightwolves")
    return f"{wolves} and {plural(left['innocents'], 'innocent', 'innocents')} see the dawn."


def _style(deed: Deed) -> str:
    return "pretended" if deed.is_pretended else deed.kind.name.lower()


def _told(deed: Deed) -> Line:
    return Line(
        deed.text,
        _style(deed),
        concerns=deed.seats if deed.target is None else (*deed.seats, deed.target),
    )


def _is_ballot(deed: Deed) -> bool:
    return deed.kind in (Kind.VOTE, Kind.HUNT) and not deed.is_pretended


def _fate(turn: Turn, seat: int) -> str:
    if seat not in turn.fallen:
        return ""
    if not turn.is_night:
        return "purged"
    return "caught" if seat in turn.day.caught else "taken"


def _ballots(saga: Saga, turn: Turn) -> Iterator[Line]:
    """Every nominee, since one with no votes still counts among the three of a tie (P6)."""
    voters = {deed.target: deed.seats for deed in turn.deeds if _is_ballot(deed)}
    nominees = () if turn.is_night or turn.day.ballots is None else sorted(turn.day.nominees)
    abstainers = voters.pop(None, ())
    for nominee in dict.fromkeys([*voters, *nominees]):
        if nominee is not None:
            seats = voters.get(nominee, ())
            yield Line(
                plural(len(seats), "vote", "votes"),
                lead=saga.view.avatars[nominee],
                aside=_fate(turn, nominee),
                shield=nominee,
                chips=seats,
                concerns=(nominee, *seats),
            )
    if abstainers:
        yield Line(f"{len(abstainers)} abstained", chips=abstainers, concerns=abstainers)


def _arrows(turn: Turn) -> Iterator[Json]:
    for deed in turn.deeds:
        for seat in deed.seats if deed.kind in _DRAWN and deed.target is not None else ():
            is_wolf_vote = deed.kind is Kind.VOTE and turn.roles.get(seat) is Role.NIGHTWOLF
            kind = "wolf-vote" if is_wolf_vote else _style(deed)
            yield {"from": seat, "to": deed.target, "kind": kind}


def _marks(saga: Saga, turn: Turn) -> dict[int, Json]:
    """The table as the turn found it, and what became of each seat."""
    dead = frozenset(range(len(saga.view.avatars))) - turn.living
    marks = defaultdict[int, Json](dict, marks_for(saga.result.roles, turn.roles, dead))
    for deed in turn.deeds:
        if deed.target is None or deed.is_pretended:
            continue
        if deed.kind is Kind.PROTECT:
            marks[deed.target] |= {"guarded": True, "note": "protected"}
        elif deed.kind is Kind.NOMINATE:
            marks[deed.target]["note"] = "nominated"
        elif deed.kind is Kind.VOTE:
            marks[deed.target]["note"] = plural(len(deed.seats), "vote", "votes")
    for seat in turn.fallen:
        marks[seat] |= {"nominee": True, "note": _fate(turn, seat)}
    for seat in turn.back:
        marks[seat] |= {"dead": False, "note": "returns"}
        marks[seat] |= role_mark(saga.result.returns.get(seat))
    return dict(marks)
