"""The pages' words for where a case stands."""

from nightwolf_client import Record
from nightwolf_client.althing.cases import Case, Payout, Ruling, Stage
from nightwolf_dashboard.words import tokens

PAYOUTS = {
    Payout.AWARD: "Award kept",
    Payout.RELIEF: "Relief",
    Payout.FEE: "Juror's fee",
    Payout.BOND: "Bond returned",
    None: "Fined for not voting",
}
_STAGES = {
    Stage.VOTING: "Jury voting",
    Stage.OPENING: "Opening ballots",
    Stage.HEARD: "Heard",
}


def standing(case: Case) -> str:
    if case.ruling is Ruling.DECIDED:
        return f"{case.percent}% relief" if case.percent else "No relief"
    if case.ruling is not None:
        return "Lapsed" if case.ruling is Ruling.LAPSED else "Game voided"
    return _STAGES.get(case.stage, "Drawing a jury")


def at_stake(record: Record, seat: int) -> str:
    award = record.result.awards.get(seat) if record.result else None
    return f"{tokens(award) if award else 'no award'} at stake"
