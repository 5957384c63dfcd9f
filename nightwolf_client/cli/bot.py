"""`nightwolf bot`."""

import math
from pathlib import Path

import click

from nightwolf_client.cli.running import FILE, data_dir_option, run


@click.command()
@click.argument("which", metavar="NAME|FILE.py:Class")
@click.option("--server", metavar="URL", help="[default: the `nightwolf play` of --data-dir]")
@click.option("--name", help="The profile's name.  [default: after the bot]")
@click.option(
    "--games",
    type=click.IntRange(1),
    metavar="N",
    help="Stop after so many.  [default: never, or 1 if they can cost tokens]",
)
@click.option("--stake", metavar="TOKENS", help="Play Staked games for this, not Standard ones.")
@click.option("--reentry", is_flag=True, help="Let the bot pay a token to come back.")
@click.option("--lobby", metavar="INVITATION", help="Join this Friendly. Its link will do.")
@click.option(
    "--tournament", type=click.IntRange(1), metavar="ID", help="Pay this one's fee, and play it."
)
@click.option("--key", type=FILE, help="A wallet's key, in hexadecimal.  [default: the bot's own]")
@click.option(
    "--pace",
    type=click.FloatRange(0, 100),
    default=1,
    metavar="X",
    help="Scales the bot's pauses. 1 suits people, and 0 has none.",
)
@click.option("--show-role", is_flag=True, help="Print the role when it is dealt.")
@click.option("--withdraw", is_flag=True, help="Play nothing, and take the deposit back.")
@data_dir_option
def bot(
    which: str,
    server: str | None,
    name: str | None,
    games: int | None,
    stake: str | None,
    reentry: bool,
    lobby: str | None,
    tournament: int | None,
    key: Path | None,
    pace: float,
    show_role: bool,
    withdraw: bool,
    data_dir: Path,
) -> None:
    """Have a bot queue and play, with a profile of its own.

    It is lots, naive, sage, or a class of yours. It spends no tokens unless an option says so.
    Run the same command again, and it returns to its game.
    """
    is_queueing = lobby is None and tournament is None
    if [stake, lobby, tournament].count(None) < 2:
        raise click.UsageError("Give only one of --stake, --lobby and --tournament.")
    if games and not is_queueing:
        raise click.UsageError("--games is for the queue, not for a lobby or a tournament.")
    if reentry and tournament:
        raise click.UsageError("A tournament has no re-entry.")
    if math.isnan(pace):
        raise click.UsageError("--pace is a number from 0 to 100.")
    from nightwolf_client.bots.catalogue import find_bot
    from nightwolf_client.cli.career import Career, Plan
    from nightwolf_client.cli.deposit import take_back
    from nightwolf_client.cli.lodging import lodge
    from nightwolf_client.tokens import parse_tokens

    folder = data_dir.expanduser()

    async def play() -> bool:
        kind, wei = find_bot(which), None if stake is None else parse_tokens(stake)
        most = games or (1 if reentry or stake else None)
        plan = Plan(most, wei, lobby, tournament, reentry, pace, show_role)
        plan.check()
        async with lodge(kind, plan.mode, server, folder, name, key) as (player, room):
            await (take_back(player) if withdraw else Career(player, room, kind, plan).run())
        return True

    if not run(play()):
        click.echo("Stopped.")
