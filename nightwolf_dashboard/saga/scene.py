"""What the saga's page shows: a whole game, or why there is none to tell."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict

from nightwolf_client import Phase, Record, Saga, View
from nightwolf_client.althing.cases import Case
from nightwolf_dashboard.places import IN_HALL, at_table, at_tournament
from nightwolf_dashboard.saga.bookends import audit_leaf, cast_leaf, end_leaf
from nightwolf_dashboard.saga.grievances import ways_to_court
from nightwolf_dashboard.saga.leaves import Line, role_mark
from nightwolf_dashboard.saga.turns import turn_leaf
from nightwolf_dashboard.sockets import Json
from nightwolf_dashboard.table.chronicle import Chronicle
from nightwolf_dashboard.table.ending import Aftermath, again_buttons
from nightwolf_dashboard.words import OUTCOMES


def told(
    saga: Saga, own: View | None, aftermath: Aftermath, cases: Sequence[Case], wallet: str
) -> Json:
    """`own` is the view from the viewer's seat, if they had one."""
    names, roles = saga.view.avatars, dict(enumerate(saga.result.roles))
    talk, warnings = _talk(own), [*(own.warnings if own else ()), *aftermath.omissions]
    turns = [turn_leaf(saga, turn, talk[turn.title]) for turn in saga.turns]
    end = end_leaf(saga, cases)
    leaves = [cast_leaf(saga), *turns, end, audit_leaf(saga, end, warnings)]
    ways = {"Back to the hall" if own else "Play a game": IN_HALL}
    if fixture := saga.view.fixture:
        ways = {"Back to the tournament": at_tournament(fixture.tournament)}
    ways |= ways_to_court(saga, cases, wallet)
    first = own.seat if own else 0
    return {
        "terms": saga.title,
        "title": OUTCOMES[saga.result.outcome],
        "reason": "",
        "seats": [
            {"seat": seat, "name": name, "you": bool(own) and seat == first}
            | role_mark(roles.get(seat))
            for seat, name in enumerate(names)
        ],
        "order": [(first + place) % len(names) for place in range(len(names))],
        "leaves": list(map(asdict, leaves)),
        "links": [{"label": label, "place": place} for label, place in ways.items()],
        "buttons": again_buttons(own or saga.view, aftermath),
    }


def untold(record: Record, reason: str) -> Json:
    """It says no more of a game than its phase."""
    links = [{"label": "Back to the hall", "place": IN_HALL}]
    if record.phase is Phase.UNOPENED:
        title, step = "No such saga", "Check the number in the link."
    elif record.result:
        title, step = "Nothing to tell", "Every token stays with its owner."
    else:
        title, step = "Not yet told", "Its saga opens here once it has been settled."
        links.insert(0, {"label": "Go to the table", "place": at_table(record.game)})
    return {
        "terms": "",
        "title": title,
        "reason": f"{reason} {step}",
        "leaves": [],
        "links": links,
        "buttons": [],
    }


def _talk(own: View | None) -> dict[str, list[Line]]:
    """What the seat heard, under the title of the turn in which its table showed it."""
    talk: dict[str, list[Line]] = defaultdict(list)
    title = ""
    for line in Chronicle().news(own) if own else ():
        if line.style == "heading":
            title = line.text
        elif line.seat is not None:
            talk[title].append(Line(line.text, line.style, line.speaker, concerns=[line.seat]))
    return talk
