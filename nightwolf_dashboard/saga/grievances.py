"""What a saga says of the Court's cases about its game."""

from collections.abc import Sequence

from nightwolf_client import Outcome, Phase, Saga
from nightwolf_client.althing.cases import Case
from nightwolf_dashboard.althing.court.notice import at_case
from nightwolf_dashboard.althing.court.words import standing
from nightwolf_dashboard.places import Place, in_althing
from nightwolf_dashboard.saga.leaves import Line
from nightwolf_dashboard.words import names


def ways_to_court(saga: Saga, cases: Sequence[Case], wallet: str) -> dict[str, Place]:
    """By their labels."""
    view, ways = saga.view, {}
    is_open = view.phase is Phase.SETTLED and saga.result.outcome is not Outcome.VOID
    plaintiffs = {case.plaintiff.wallet for case in cases}
    if is_open and wallet in saga.result.players and wallet not in plaintiffs:
        ways["Bring a grievance"] = in_althing("file", game=view.game)
    if against := next((case for case in cases if case.awaits_reply(wallet)), None):
        ways["You are accused: reply"] = at_case(against)
    elif len(cases) == 1:
        ways["See the case"] = at_case(cases[0])
    elif cases:
        ways["See the cases"] = in_althing("court", game=view.game)
    return ways


def withheld(cases: Sequence[Case]) -> dict[int, str]:
    """By seat, why an award has not been paid in full."""
    return {
        party.seat: "frozen" if case.ruling is None else f"less {case.percent}%"
        for case in cases
        for party in case.accused
        if case.ruling is None or case.percent
    }


def case_lines(saga: Saga, cases: Sequence[Case]) -> list[Line]:
    lines = []
    for case in reversed(cases):
        accused, plaintiff = [party.seat for party in case.accused], saga.view.avatars[case.seat]
        told = f"accused {names(saga.view, accused)}."
        concerns = [case.seat, *accused]
        lines.append(
            Line(told, lead=plaintiff, aside=standing(case), shield=case.seat, concerns=concerns)
        )
    return lines
