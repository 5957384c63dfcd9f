"""`make bench`: time the command line, the client and the dashboard, as their users meet them."""

import tempfile
from pathlib import Path

import click

from scripts.benchmark.althing import bench_althing
from scripts.benchmark.bots import bench_bots
from scripts.benchmark.client import bench_client
from scripts.benchmark.commands import bench_commands
from scripts.benchmark.console import bench_console
from scripts.benchmark.dashboard import bench_crowd, bench_dashboard
from scripts.benchmark.samples import report

PARTS = {
    "commands": (bench_commands, 5),
    "client": (bench_client, 5),
    "dashboard": (bench_dashboard, 1),
    "crowd": (bench_crowd, 1),
    "althing": (bench_althing, 1),
    "bots": (bench_bots, 1),
    "console": (bench_console, 1),
}
"""Each part, and how often it is run. Those that run once take many samples."""


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def cli(parts: tuple[str, ...]) -> None:
    """Run these parts, by default all, and print each measure's median, p95 and worst.

    `dashboard` has a Chromium tab for each of 13 seats, and `crowd` for each of 64. `althing`
    fills a server with 10,000 profiles, 10,000 games and 100,000 posts, and one with a tenth.
    """
    for part in parts or PARTS:
        bench, repeats = PARTS[part]
        click.echo(f"Measuring: {part}", err=True)
        for _ in range(repeats):
            with tempfile.TemporaryDirectory(prefix="nightwolf-") as folder:
                bench(Path(folder))
    click.echo("\n".join(report()))


if __name__ == "__main__":
    cli()
