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
    rules: HouseRules,
    players: int | None = None,
    *,
    games: int = 400,
    cpu_seconds: float = 60,
    after: Estimate | None = None,
) -> Generator[Estimate, None, None]:
    """Sage plays sage on one core, when nothing else wants it. Each game yields a better estimate.

    It ends at so many games, or once it has used so much time. By default the table is full.
    It can go on `after` an estimate of the same rules.
    """
    began, outcomes = time.monotonic(), list(after.outcomes if after else ())
    house = rules._replace(seats=deck_for(rules, rules.seats if players is None else players).seats)
    series, seeds = Series("sage", "sage", house, MAX_TIME_LIMIT), range(len(outcomes), games)
    with closing(play_series(series, seeds, 1, _LOWEST_PRIORITY)) as heard:
        for _, game in heard:
            if isinstance(game, Game):
                outcomes.append(game.outcome)
                yield Estimate(0, tuple(outcomes), {}, time.monotonic() - began)
                if game.cpu_seconds >= cpu_seconds:
                    return
