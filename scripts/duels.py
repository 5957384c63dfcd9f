"""`python -m scripts.duels`: how the house bots fare against each other and other packs."""

import runpy
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import click

from nightwolf_client import Outcome, house_rules, simulate
from nightwolf_client.bots.catalogue import HOUSE_BOTS

_SPARRING = Path(__file__).parents[1] / "tests" / "sparring.py"
_SHOWN = (Outcome.INNOCENTS, Outcome.NIGHTWOLVES, Outcome.TRUCE)


@click.command()
@click.option("--games", default=2000, show_default=True, help="For each pair of house bots.")
@click.option("--sparring", default=500, show_default=True, help="For each other pack.")
@click.option("--seed", default=100_000, show_default=True, help="The tests use lower ones.")
def cli(games: int, sparring: int, seed: int) -> None:
    """Print the tables of docs/house-bots.md. A cell has innocents / nightwolves / truces, in %."""

    def cell(innocents: str, nightwolves: str, count: int, *, reentry: bool = False) -> str:
        rules = house_rules(reentry=reentry)
        estimate = simulate(innocents, nightwolves, count, seed=seed, rules=rules)
        return " / ".join(f"{100 * estimate.rate(outcome).share:.1f}" for outcome in _SHOWN)

    def rows() -> Iterator[tuple[str, ...]]:
        for pair in product(HOUSE_BOTS, HOUSE_BOTS):
            # Only a sage ever re-enters.
            changed = cell(*pair, games, reentry=True) if "sage" in pair else "the same"
            yield *(f"`{name}`" for name in pair), cell(*pair, games), changed
        for pack in runpy.run_path(str(_SPARRING))["PACKS"]:
            yield (
                pack.__name__,
                pack.__doc__,
                cell("sage", f"{_SPARRING}:{pack.__name__}", sparring),
            )

    for row in rows():
        click.echo(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    cli()
