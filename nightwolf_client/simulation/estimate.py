"""How a run of games came out."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, NamedTuple

from nightwolf_client.chain.saga import Outcome

OUTCOMES = (Outcome.INNOCENTS, Outcome.NIGHTWOLVES, Outcome.TRUCE, Outcome.VOID)
_Z = NormalDist().inv_cdf(0.975)
_EXAMPLES = 3


class Rate(NamedTuple):
    """A share of the games, from 0 to 1, and its 95% Wilson interval."""

    share: float
    low: float
    high: float

    @classmethod
    def of(cls, count: int, games: int) -> "Rate":
        middle, whole = count + _Z**2 / 2, games + _Z**2
        reach = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4)
        share = count / games
        low, high = max(0.0, (middle - reach) / whole), min(1.0, (middle + reach) / whole)
        return cls(share, min(low, share), max(high, share))


@dataclass(frozen=True, repr=False)
class Estimate:
    """Printed, it is a table of the rates."""

    seed: int
    """The first game's. Each later game has the next."""
    outcomes: tuple[Outcome, ...]
    """Each game's, in the order of the seeds."""
    lapses: Mapping[str, int]
    """How many moves were lost, by `Class.method`."""
    seconds: float

    @property
    def games(self) -> int:
        return len(self.outcomes)

    @property
    def innocents(self) -> int:
        return self.outcomes.count(Outcome.INNOCENTS)

    @property
    def nightwolves(self) -> int:
        return self.outcomes.count(Outcome.NIGHTWOLVES)

    @property
    def truce(self) -> int:
        return self.outcomes.count(Outcome.TRUCE)

    @property
    def void(self) -> int:
        return self.outcomes.count(Outcome.VOID)

    def rate(self, outcome: Outcome) -> Rate:
        return Rate.of(self.outcomes.count(outcome), self.games)

    def seeds(self, outcome: Outcome) -> list[int]:
        return [seed for seed, each in enumerate(self.outcomes, self.seed) if each is outcome]

    def as_json(self) -> dict[str, Any]:
        named = {outcome.name.lower(): outcome for outcome in OUTCOMES}
        return {
            "games": self.games,
            **{name: self.outcomes.count(outcome) for name, outcome in named.items()},
            "seconds": round(self.seconds, 3),
            "seed": self.seed,
            "lapses": sum(self.lapses.values()),
            "intervals": {
                name: [round(end, 4) for end in self.rate(outcome)[1:]]
                for name, outcome in named.items()
            },
            "examples": {name: self.seeds(outcome)[:_EXAMPLES] for name, outcome in named.items()},
        }

    def __repr__(self) -> str:
        rows = [f"{'':<11}{'Games':>10}{'Share':>8}{'95% interval':>18}   Example seeds"]
        for outcome in OUTCOMES:
            seeds, (share, low, high) = self.seeds(outcome), self.rate(outcome)
            interval, examples = f"{low:.1%} to {high:.1%}", ", ".join(map(str, seeds[:_EXAMPLES]))
            row = f"{outcome.name.capitalize():<11}{len(seeds):>10,}{share:>8.1%}{interval:>18}"
            rows.append(f"{row}   {examples}".rstrip())
        games = "1 game" if self.games == 1 else f"{self.games:,} games"
        return "\n".join([*rows, f"{games} from seed {self.seed}, in {self.seconds:.1f} s."])
