"""Who won a game, and what that says of their skill."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from nightwolf_client.althing.careers import Fate
from nightwolf_client.chain.saga import Outcome, Verdict
from nightwolf_client.chain.structs import Mode, Roles
from nightwolf_client.record import Role

_model = PlackettLuce()
_RANKS = {Outcome.INNOCENTS: [0.0, 1.0], Outcome.NIGHTWOLVES: [1.0, 0.0], Outcome.TRUCE: [0.0, 0.0]}


class Skill(NamedTuple):
    mu: float = _model.mu
    sigma: float = _model.sigma

    @property
    def rating(self) -> int:
        """What the player's skill is almost surely above, on a scale that starts at 1,000."""
        return round(1_000 + 40 * (self.mu - 3 * self.sigma))


def last_role(verdict: Verdict, seat: int) -> Role:
    return Role.of(seat, Roles(verdict.turned) if verdict.returned >> seat & 1 else verdict.roles)


def fate(verdict: Verdict, seat: int) -> Fate:
    if verdict.outcome is Outcome.VOID:
        return Fate.VOID
    is_nightwolf = last_role(verdict, seat) is Role.NIGHTWOLF
    if verdict.outcome is (Outcome.INNOCENTS if is_nightwolf else Outcome.NIGHTWOLVES):
        return Fate.LOST
    if not verdict.eligible >> seat & 1:
        return Fate.IDLE
    return Fate.TRUCE if verdict.outcome is Outcome.TRUCE else Fate.WON


def is_rated(verdict: Verdict) -> bool:
    """A Friendly's host chooses both the rules and the company."""
    return verdict.mode is not Mode.FRIENDLY and verdict.outcome is not Outcome.VOID


def rate(verdict: Verdict, before: Sequence[Skill]) -> list[Skill]:
    """Each seat's skill after a rated game."""
    seats, after = range(len(before)), list(before)
    pack = [seat for seat in seats if last_role(verdict, seat) is Role.NIGHTWOLF]
    sides = [seat for seat in seats if seat not in pack], pack
    if not all(sides):
        return after  # A whole faction re-entered as the other, and left nobody to compare.
    size = max(map(len, sides))
    teams = [
        [_model.rating(*skill) for skill in _filled([before[seat] for seat in side], size)]
        for side in sides
    ]
    for side, team in zip(sides, _model.rate(teams, _RANKS[verdict.outcome]), strict=True):
        for seat, rated in zip(side, team, strict=False):
            if fate(verdict, seat) is not Fate.IDLE:
                after[seat] = Skill(rated.mu, rated.sigma)
    return after


def _filled(side: list[Skill], size: int) -> list[Skill]:
    """The model adds up a side's skill, and would take nine innocents to be sure to beat four."""
    average = Skill(fmean(each.mu for each in side), sqrt(fmean(each.sigma**2 for each in side)))
    return side + [average] * (size - len(side))
