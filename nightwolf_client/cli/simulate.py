"""`nightwolf simulate`."""

import json
import signal
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from nightwolf_client.errors import NightwolfError

_Command = Callable[..., None]


def _count(name: str, meaning: str, *names: str) -> Callable[[_Command], _Command]:
    return click.option(name, *names, type=int, metavar="N", help=meaning)


@click.command(context_settings={"show_default": True})
@click.option("--innocents", default="sage", metavar="BOT", help="Who plays the innocents.")
@click.option("--nightwolves", default="sage", metavar="BOT", help="Who plays the pack.")
@_count("--games", "How many games to play.  [default: 1000]")
@click.option("--seed", type=int, metavar="S", help="The first game's seed. The next has S+1.")
@_count("--players", "From 7 to 64.  [default: 13]", "seats")
@_count("--pack", "How many are nightwolves.  [default: 4 in 13]")
@_count("--seeresses", "How many are seeresses.  [default: 1]")
@_count("--doctors", "How many are doctors.  [default: 0]")
@click.option("--reentry", is_flag=True, help="Let the eliminated come back.")
@click.option("--whispers", is_flag=True, help="Let the living whisper.")
@click.option(
    "--time-limit", type=float, metavar="SECONDS", help="For each of a bot's answers.  [default: 2]"
)
@_count("--cores", "How many cores to use.  [default: all]")
@click.option("--retell", type=int, metavar="S", help="Play only the game with seed S, in words.")
@click.option(
    "--save",
    type=click.Path(path_type=Path),
    help="A folder for each game's scenario, or a .json file for a single game's.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def simulate(
    innocents: str,
    nightwolves: str,
    games: int | None,
    seed: int | None,
    time_limit: float | None,
    cores: int | None,
    retell: int | None,
    save: Path | None,
    as_json: bool,
    pack: int | None,
    **changes: Any,
) -> None:
    """Play many games between bots, with no chain, and say how often each side wins.

    A BOT is lots, naive, sage, or your own as FILE.py:Class.
    """
    if as_json and retell is not None:
        raise click.UsageError("--retell prints words, not JSON. For a game's moves, use --save.")
    # As in the other commands, also when a shell has started this one with Ctrl-C ignored.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    try:
        from nightwolf_client.house import house_rules
        from nightwolf_client.simulation import run

        rules = house_rules(nightwolves=pack, **changes)
        common = _given(rules=rules, time_limit=time_limit, save=save)
        if retell is None:
            more = _given(games=games, seed=seed, cores=cores)
            estimate = run.simulate(innocents, nightwolves, **common, **more)
            answer = json.dumps(estimate.as_json()) if as_json else str(estimate)
        else:
            answer = run.retell(innocents, nightwolves, seed=retell, **common)
    except NightwolfError as error:
        raise click.ClickException(str(error)) from None
    except KeyboardInterrupt:
        raise SystemExit(128 + signal.SIGINT) from None
    click.echo(answer)


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
