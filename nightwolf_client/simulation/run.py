"""Playing many games, on all cores."""

import secrets
import time
from contextlib import closing

from loky import cpu_count
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from nightwolf_client.bots.catalogue import BotLike, find_bot
from nightwolf_client.bots.steward import TIME_LIMIT
from nightwolf_client.chain.structs import HouseRules
from nightwolf_client.errors import NightwolfError
from nightwolf_client.house import deck_for, house_rules
from nightwolf_client.simulation.crew import play_series
from nightwolf_client.simulation.estimate import Estimate
from nightwolf_client.simulation.lapses import LapseLog
from nightwolf_client.simulation.series import Game, Series

MAX_GAMES = 10_000_000


def simulate(
    innocents: BotLike = "sage",
    nightwolves: BotLike = "sage",
    games: int = 1000,
    *,
    seed: int | None = None,
    rules: HouseRules | None = None,
    time_limit: float = TIME_LIMIT,
    cores: int | None = None,
) -> Estimate:
    """Plays games with the seeds `seed`, `seed + 1` and so on, by default at the Standard table.

    A bot is a class, a house bot's name or `FILE.py:Class`. It has `time_limit` seconds to answer.
    """
    began, house = time.monotonic(), rules or house_rules(reentry=False)
    if not 1 <= games <= MAX_GAMES:
        raise NightwolfError(f"A run has from 1 to {MAX_GAMES:,} games.")
    find_bot(innocents), find_bot(nightwolves), deck_for(house, house.seats)
    first = secrets.randbelow(10**6) if seed is None else seed
    seeds, series = range(first, first + games), Series(innocents, nightwolves, house, time_limit)
    outcomes, lapses = {}, LapseLog()
    with _progress_bar() as bar, closing(play_series(series, seeds, cores or cpu_count())) as heard:
        task = bar.add_task("Playing", total=games)
        for each, news in heard:
            if isinstance(news, Game):
                outcomes[each] = news.outcome
                bar.advance(task)
            else:
                lapses.note(each, news)
    lapses.sum_up()
    in_order = tuple(outcomes[each] for each in seeds)
    return Estimate(first, in_order, dict(lapses.counts), time.monotonic() - began)


def _progress_bar() -> Progress:
    console, columns = Console(stderr=True), Progress.get_default_columns()
    return Progress(
        *columns,
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.file.isatty(),
    )
