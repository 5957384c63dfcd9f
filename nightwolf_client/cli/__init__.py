"""The `nightwolf` command. Each subcommand imports what it needs only when it runs."""

import asyncio
import logging
import signal
from collections.abc import Coroutine
from pathlib import Path
from typing import Any, TypeVar

import click
import platformdirs

from nightwolf_client.errors import NightwolfError

_T = TypeVar("_T")


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="nightwolf")
def main() -> None:
    """Werewolf in a Saga-era longhouse, played for tokens on Ethereum."""
    logging.basicConfig(format="%(levelname)s: %(message)s")


@main.command()
@click.option("--no-browser", is_flag=True, help="Print the page's address without opening it.")
@click.option(
    "--port",
    type=click.IntRange(1, 65_535),
    default=8513,
    show_default=True,
    metavar="N",
    help="The page's port.",
)
@click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=platformdirs.user_data_path("nightwolf"),
    show_default=True,
    metavar="DIR",
    help="Where the chain, profiles and games are kept.",
)
def play(no_browser: bool, port: int, data_dir: Path) -> None:
    """Play against twelve bots, on a chain of your own. Ctrl-C stops it."""
    from nightwolf_client.cli.play import run_play

    _run(run_play(data_dir.expanduser().resolve(), port, open_browser=not no_browser))
    click.echo("Stopped. Your profile, tokens and games will be here next time.")


@main.command()
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE..."
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
def scenario(files: tuple[Path, ...], as_json: bool) -> None:
    """Play games that are written down move by move, each on a throwaway chain.

    The exit status is 1 if a result is not what the file expects, and 2 if a file cannot be played.
    """
    from nightwolf_client.cli.scenario import run_scenarios

    status = _run(run_scenarios(files, as_json=as_json))
    raise SystemExit(128 + signal.SIGINT if status is None else status)


def _run(work: Coroutine[Any, Any, _T]) -> _T | None:
    """The result, or `None` if a signal stopped the work. A second signal is ignored."""

    async def until_signalled() -> _T | None:
        task = asyncio.create_task(work)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(
                number, lambda: task.cancelling() or task.cancel()
            )
        await asyncio.wait([task])
        return None if task.cancelled() else task.result()

    try:
        return asyncio.run(until_signalled())
    except NightwolfError as error:
        raise click.ClickException(str(error)) from None
