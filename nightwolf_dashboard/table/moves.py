"""A seat's moves: those that a tap would make, and how far each one made has come."""

from nightwolf_client import Kind, PublicView
from nightwolf_dashboard.sockets import Json
from nightwolf_dashboard.table.sight import TELLING, Sight

_VERBS = {
    Kind.NOMINATE: "Nominate",
    Kind.VOTE: "Vote for",
    Kind.HUNT: "Hunt",
    Kind.SCAN: "Scan",
    Kind.PROTECT: "Protect",
}
MARKS: dict[Kind, Json] = {
    Kind.NOMINATE: {"nominee": True},
    Kind.VOTE: {"chosen": True, "tag": "your vote"},
    Kind.HUNT: {"chosen": True, "tag": "your prey"},
    Kind.SCAN: {"chosen": True},
    Kind.PROTECT: {"guarded": True, "tag": "your ward"},
}
"""What each move does to its target's seat. The page shows this without waiting for a receipt."""

SEALED = {"step": 1, "state": "sealed", "hint": "On its way to the oracle, under your seat's key."}
_RECEIVED = {"step": 2, "state": "received", "hint": "You hold the oracle's signed receipt."}
_ON_CHAIN = {"step": 3, "state": "on chain", "hint": "The chain has recorded it."}
_HASHED = {
    "step": 3,
    "state": "hash on chain",
    "hint": "Dawn put only a hash of the night's moves on chain. The final audit opens it.",
}


def tap(view: PublicView, kind: Kind, target: int | None) -> Json:
    return {"kind": kind, "label": _label(view, kind, target), "mark": MARKS[kind]}


def trail(sight: Sight) -> list[Json]:
    """Today's moves. A secret one gets to the chain only as its day ends, so it lingers."""
    view = sight.view
    steps = [
        {"kind": kind, "label": f"Yesterday: {_label(view, kind, target)}", **_HASHED}
        for kind, target in sight.sift(view.last_moves).items()
        if kind in TELLING and kind not in sight.moves and not view.phase.is_night
    ]
    for kind, target in sight.moves.items():
        if view.phase.is_night and kind in view.on_chain and kind not in TELLING:
            continue  # The day's moves have been seen to arrive.
        state = (_HASHED if kind in TELLING else _ON_CHAIN) if kind in view.on_chain else _RECEIVED
        steps.append({"kind": kind, "label": _label(view, kind, target), **state})
    return [] if view.result else steps


def _label(view: PublicView, kind: Kind, target: int | None) -> str:
    return "Abstain" if target is None else f"{_VERBS[kind]} {view.avatars[target]}"
