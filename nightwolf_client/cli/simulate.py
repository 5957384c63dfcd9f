"""`nightwolf simulate`."""

import json

import click

from nightwolf_client.errors import NightwolfError


@click.command(context_settings={"show_default": True})
@click.option("--innocents", default="sage", metavar="BOT", help="Who plays the innocents.")
@click.option("--nightwolves", default="sage", metavar="BOT", help="Who plays the pack.")
@click.option("--games", type=int, default=1000, metavar="N", help="How many games to play.")
@click.option("--seed", type=int, metavar="S", help="The first game's. The next has S+1.")
@click.option("--players", type=int, default=13, metavar="N", help="From 7 to 64.")
@click.option("--reentry", is_flag=True, help="Let the eliminated come back.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def simulate(
    innocents: str,
    nightwolves: str,
    games: int,
    seed: int | None,
    players: int,
    reentry: bool,
    as_json: bool,
) -> None:
    """Play many games between bots, with no chain, and say how often each side wins.

    A BOT is lots, naive, sage, or your own as FILE.py:Class.
    """
    from nightwolf_client.house import house_rules
    from nightwolf_client.simulation import run

    try:
        rules = house_rules(seats=players, reentry=reentry)
        estimate = run.simulate(innocents, nightwolves, games, seed=seed, rules=rules)
    except NightwolfError as error:
        raise click.ClickException(str(error)) from None
    click.echo(json.dumps(estimate.as_json()) if as_json else estimate)
