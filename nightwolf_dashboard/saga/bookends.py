"""The leaves that are not turns: the cast, the end and the audit."""

from collections.abc import Sequence
from dataclasses import replace

from nightwolf_client import Mode, Outcome, Phase, Role, Saga, deck_for, format_tokens
from nightwolf_client.althing.cases import Case
from nightwolf_dashboard.saga.grievances import case_lines, withheld
from nightwolf_dashboard.saga.leaves import Leaf, Line, marks_for, passages
from nightwolf_dashboard.table.ending import Aftermath, result_panel
from nightwolf_dashboard.words import OUTCOMES, cast_of, plural, points, tokens

_GROUPS = {
    Role.NIGHTWOLF: ("The nightwolf", "The pack"),
    Role.SEERESS: ("The seeress", "The seeresses"),
    Role.DOCTOR: ("The doctor", "The doctors"),
    Role.INNOCENT: ("The innocent", "The innocents"),
}
_UNOPENED = "The oracle never opened its secrets, so only the public record can be told."


def cast_leaf(saga: Saga) -> Leaf:
    view, roles = saga.view, saga.result.roles
    behind = {} if view.mode is Mode.FRIENDLY else dict(enumerate(saga.profiles))
    groups = {}
    for role, (one, many) in _GROUPS.items():
        seats = [seat for seat, dealt in enumerate(roles) if dealt is role]
        lines = [
            Line(f"was {behind[seat]}", lead=view.avatars[seat], shield=seat, concerns=[seat])
            for seat in seats
            if behind
        ]
        if seats:
            groups[one if len(seats) == 1 else many] = lines or [Line("", chips=seats)]
    cast = cast_of(deck_for(view.rules, len(view.avatars)))
    return Leaf(
        kind="cast",
        label="Cast",
        title="The cast",
        headline=f"{len(view.avatars)} sat by the fire.",
        why=f"{cast}. {'Choose a seat to follow that player.' if roles else _UNOPENED}",
        sky="dusk",
        marks={},
        passages=passages(groups),
    )


def end_leaf(saga: Saga, cases: Sequence[Case]) -> Leaf:
    view, result = saga.view, saga.result
    held = {seat: why for seat, why in withheld(cases).items() if seat in result.awards}
    scores = {seat: points(scored) for seat, scored in result.points.items()}
    gains = scores | {seat: format_tokens(wei) for seat, wei in result.awards.items()}
    dead = frozenset(range(len(view.avatars))) - view.living
    marks = marks_for(result.roles, result.returns, dead)
    for seat, gain in gains.items():
        marks[seat] = marks.get(seat, {}) | {"note": held.get(seat, f"+{gain}")}
    is_due = bool(gains) and view.phase is not Phase.FINALIZED
    panel = result_panel(view, result, Aftermath())
    if result.outcome is Outcome.VOID:
        why = f"{panel['text']} {panel['note']}"
    elif scores:
        why = f"{panel['note']} {'They count from {due}' if is_due else 'They have been counted'}."
    else:
        when = "It will be paid on {due}" if is_due else "It has been paid"
        why = f"{panel['note']} {when}{', but for what the Court withholds' if held else ''}."
    payout = [
        _survivor(saga, seat, f"{tokens(wei)}, {held[seat]}" if seat in held else tokens(wei))
        for seat, wei in result.awards.items()
    ]
    idle = sorted(view.living - gains.keys()) if gains else []
    return Leaf(
        kind="end",
        label="End",
        title="The end",
        headline=f"{OUTCOMES[result.outcome]}.",
        why=why,
        sky="night" if result.outcome is Outcome.NIGHTWOLVES else "day",
        marks=marks,
        passages=passages(
            {
                "The payout": payout,
                "The points": [_survivor(saga, seat, score) for seat, score in scores.items()],
                "Survived, but never spoke or moved": [
                    _survivor(saga, seat, "no share") for seat in idle
                ],
                "Before the Court": case_lines(saga, cases),
            }
        ),
        due=view.seconds_left if is_due else None,
    )


def audit_leaf(saga: Saga, end: Leaf, warnings: Sequence[str]) -> Leaf:
    """`warnings` are where the oracle's word to the viewer's own seat differs from the chain."""
    failed = sum(not check.holds for check in saga.checks)
    if failed:
        headline = f"{plural(failed, 'check has', 'checks have')} failed."
    elif not saga.result.roles:
        headline = "This game was never audited."
    else:
        headline = f"All {len(saga.checks)} checks hold."
    checks = [
        Line(check.claim, "holds") if check.holds else Line(check.claim, "failed", lead="Failed:")
        for check in saga.checks
    ]
    return replace(
        end,
        kind="audit",
        label="Audit",
        title="The audit",
        headline=headline,
        why=(
            "This page ran them on the chain's data, with its own copy of the rules. "
            f"The command “nightwolf verify {saga.view.game}” does the same."
        )
        if saga.result.roles
        else _UNOPENED,
        passages=passages(
            {
                "What your seat noticed": [Line(text, "warning") for text in warnings],
                "Checked": checks,
                "What it cannot check": [Line(text, "unchecked") for text in saga.not_checked],
            }
        ),
        due=None,
    )


def _survivor(saga: Saga, seat: int, share: str) -> Line:
    behind = "" if saga.view.mode is Mode.FRIENDLY else f"({saga.profiles[seat]})"
    return Line(behind, lead=saga.view.avatars[seat], aside=share, shield=seat, concerns=[seat])
