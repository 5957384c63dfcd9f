"""What the subcommands share: common options, and running until a signal comes."""

import asyncio
import signal
from collections.abc import Coroutine
from pathlib import Path
from typing import Any, TypeVar

import click

from nightwolf_client.errors import NightwolfError
from nightwolf_client.processes import DATA_DIR

_T = TypeVar("_T")
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=DATA_DIR,
    show_default=True,
    metavar="DIR",
    help="Where the local chain, profiles and games are kept.",
)


def run(work: Coroutine[Any, Any, _T], *, failure: int = 1) -> _T | None:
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
        click.echo(f"Error: {error}", err=True)
        raise SystemExit(failure) from None
