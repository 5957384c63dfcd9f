"""How evenly a Friendly's rules treat the two sides, as far as bots can tell."""

import time
from collections.abc import Generator
from contextlib import closing

from nightwolf_client.chain.structs import HouseRules
from nightwolf_client.house import deck_for
from nightwolf_client.simulation.crew import play_series
from nightwolf_client.simulation.estimate import Estimate
from nightwolf_client.simulation.series import MAX_TIME_LIMIT, Game, Series

_LOWEST_PRIORITY = 19


def estimate_balance(
    rules: HouseRules, players: int | None = None, *, games: int = 1000, cpu_seconds: float = 20
) -> Generator[Estimate, None, None]:
    """Sage plays sage on one core, when nothing else wants it. Each game yields a better estimate.

    It ends after so many games, or once they have taken so long. By default the table is full.
    """
    began, outcomes = time.monotonic(), []
    house = rules._replace(seats=deck_for(rules, rules.seats if players is None else players).seats)
    series = Series("sage", "sage", house, MAX_TIME_LIMIT)
    with closing(play_series(series, range(games), 1, _LOWEST_PRIORITY)) as heard:
        for _, game in heard:
            if isinstance(game, Game):
                outcomes.append(game.outcome)
                yield Estimate(0, tuple(outcomes), {}, time.monotonic() - began)
                if game.cpu_seconds >= cpu_seconds:
                    return
