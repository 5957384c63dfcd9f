"""`nightwolf simulate`, from the command's start to its exit, on all cores."""

import subprocess
import time
from pathlib import Path

from scripts.benchmark.commands import NIGHTWOLF
from scripts.benchmark.samples import samples

_GAMES: dict[str, dict[int, tuple[int, ...]]] = {
    "lots": {7: (100, 5000), 13: (100, 2000, 10_000), 32: (10, 500), 64: (10, 100)},
    "sage": {7: (10, 500), 13: (10, 500), 32: (2, 20), 64: (2, 8)},
}
"""The sizes of the runs, for each number of players."""


def bench_bots(_: Path) -> None:
    for bot, tables in _GAMES.items():
        for players, runs in tables.items():
            for games in runs:
                name = f"nightwolf simulate: {bot}, {players} players, {games:,} games (games/s)"
                samples[name].append(games / _seconds(bot, players, games))


def _seconds(bot: str, players: int, games: int) -> float:
    options = {"innocents": bot, "nightwolves": bot, "players": players, "games": games, "seed": 0}
    command = [NIGHTWOLF, "simulate", *(f"--{name}={value}" for name, value in options.items())]
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)  # noqa: S603
    return time.perf_counter() - start
