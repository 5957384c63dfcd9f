"""`ape run gas`: what each step of the reference game costs, beside the committed snapshot."""

import asyncio
import json
from collections import Counter
from pathlib import Path

import click

from nightwolf_client.cli.scenario import play_on_new_chain
from nightwolf_client.scenario.runner import Report
from nightwolf_client.scenario.script import read_scenario

TESTS = Path(__file__).parent.parent / "tests"
REFERENCE = TESTS / "scenarios" / "reference.json"
SNAPSHOT = TESTS / "gas-snapshot.json"


def gas_by_step(report: Report) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for step, gas in report.costs:
        totals[step] += gas
    return dict(totals)


@click.command()
@click.option("--save", is_flag=True, help="Make these figures the snapshot.")
def cli(save: bool) -> None:
    """Play the reference game, and print the gas of each step."""
    scenario = read_scenario(REFERENCE)
    report = asyncio.run(play_on_new_chain(scenario))
    totals, calls = gas_by_step(report), Counter(cost.step for cost in report.costs)
    if save:
        SNAPSHOT.write_text(json.dumps(totals, indent=2) + "\n")
    saved = json.loads(SNAPSHOT.read_text())

    rows = [(step, calls[step], gas, saved.get(step, 0)) for step, gas in totals.items()]
    rows.append(("whole game", calls.total(), sum(totals.values()), sum(saved.values())))
    click.echo(f"{'step':<18}{'calls':>6}{'gas':>12}{'per call':>12}{'snapshot':>12}")
    for step, count, gas, before in rows:
        click.echo(f"{step:<18}{count:>6}{gas:>12,}{gas // count:>12,}{before:>12,}")
    ballots = sum(len(moves.vote) for moves in scenario.rounds)
    click.echo(
        f"{(report.results.ballot_gas or 0) // ballots:,} for each of {ballots} sealed ballots"
    )
