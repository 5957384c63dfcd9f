"""Playing many games on all cores, or one again."""

import secrets
import time
from collections.abc import Generator
from contextlib import closing
from numbers import Integral
from pathlib import Path

from loky import cpu_count
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from nightwolf_client.bots.catalogue import BotLike
from nightwolf_client.bots.steward import TIME_LIMIT
from nightwolf_client.chain.structs import HouseRules
from nightwolf_client.errors import NightwolfError
from nightwolf_client.house import house_rules
from nightwolf_client.simulation.crew import play_series
from nightwolf_client.simulation.estimate import Estimate
from nightwolf_client.simulation.lapses import LapseLog
from nightwolf_client.simulation.series import Game, Series
from nightwolf_client.simulation.shelf import Shelf

MAX_GAMES, MAX_CORES = 10_000_000, 256


def simulate(
    innocents: BotLike = "sage",
    nightwolves: BotLike = "sage",
    games: int = 1000,
    *,
    seed: int | None = None,
    rules: HouseRules | None = None,
    time_limit: float = TIME_LIMIT,
    cores: int | None = None,
    save: str | Path | None = None,
) -> Estimate:
    """Plays games with the seeds `seed`, `seed + 1` and so on, by default at the Standard table.

    A bot is a class, a house bot's name or `FILE.py:Class`. It has `time_limit` seconds to answer.
    `save` is a folder for each game's scenario, or for a single game a `.json` file.
    """
    began, lapses = time.monotonic(), LapseLog()
    seeds = _seeds(secrets.randbelow(10**6) if seed is None else seed, games)
    cores = _count("cores", min(cpu_count(), MAX_CORES) if cores is None else cores, MAX_CORES)
    series = _series(innocents, nightwolves, rules, time_limit)
    with _progress_bar() as bar, closing(_play(series, seeds, cores, lapses, save)) as played:
        task, outcomes = bar.add_task("Playing", total=games), {}
        for each, game in played:
            outcomes[each] = game.outcome
            bar.advance(task)
    in_order = tuple(outcomes[each] for each in seeds)
    return Estimate(seeds[0], in_order, dict(lapses.counts), time.monotonic() - began)


def retell(
    innocents: BotLike = "sage",
    nightwolves: BotLike = "sage",
    *,
    seed: int,
    rules: HouseRules | None = None,
    time_limit: float = TIME_LIMIT,
    save: str | Path | None = None,
) -> str:
    """The game of `simulate` that has this seed, in words: roles, talk, ballots and nights."""
    series = _series(innocents, nightwolves, rules, time_limit)._replace(is_retold=True)
    [(_, game)] = _play(series, _seeds(seed, 1), 1, LapseLog(), save)
    return game.tale


def _series(
    innocents: BotLike, nightwolves: BotLike, rules: HouseRules | None, time_limit: float
) -> Series:
    return Series(innocents, nightwolves, rules or house_rules(reentry=False), time_limit).checked()


def _seeds(first: int, games: int) -> range:
    if not isinstance(first, Integral):
        raise NightwolfError("A seed is a whole number.")
    return range(first, int(first) + _count("games", games, MAX_GAMES))


def _count(what: str, value: int, most: int) -> int:
    if not (isinstance(value, Integral) and 1 <= value <= most):
        raise NightwolfError(f"The number of {what} is from 1 to {most:,}.")
    return int(value)


def _play(
    series: Series, seeds: range, cores: int, lapses: LapseLog, save: str | Path | None
) -> Generator[tuple[int, Game], None, None]:
    shelf = None if save is None else Shelf(Path(save).expanduser(), len(seeds))
    with closing(play_series(series._replace(is_saved=bool(shelf)), seeds, cores)) as heard:
        for seed, news in heard:
            if not isinstance(news, Game):
                lapses.note(seed, news)
                continue
            if shelf:
                shelf.put(seed, news.scenario)
            yield seed, news
    lapses.sum_up()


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
