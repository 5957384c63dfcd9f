"""`nightwolf scenario`."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from nightwolf_client import format_tokens
from nightwolf_client.cli.redealing import server_for
from nightwolf_client.errors import printable
from nightwolf_client.scenario.lots import Sealed
from nightwolf_client.scenario.runner import Report, Venue, play_scenario
from nightwolf_client.scenario.script import Results, Scenario, ScenarioError, read_scenario
from nightwolf_client.server.local import LocalServer

_UNEXPECTED, _UNPLAYABLE = 1, 2


async def play_on_new_chain(scenario: Scenario) -> Report:
    async with server_for(scenario) as server:
        venue = Venue(server.url, server.skip_to, server.developers, partial(_sealed, server))
        return await server.supervise(play_scenario(scenario, venue))


def _sealed(server: LocalServer, game: int) -> Sealed:
    relay = server.host.games.relays[game]
    return Sealed(relay.game.secret, relay.record.block_hash)


async def run_scenarios(files: Sequence[Path], *, as_json: bool) -> int:
    """The exit status. A file that fails does not stop the others."""
    return max([await _run_file(path, as_json=as_json) for path in files])


async def _run_file(path: Path, *, as_json: bool) -> int:
    try:
        scenario = read_scenario(path)
        results = (await play_on_new_chain(scenario)).results
    except ScenarioError as error:
        click.echo(f"{path}: {error}", err=True)
        if as_json:
            click.echo(json.dumps({"error": f"{path}: {error}"}))
        return _UNPLAYABLE
    click.echo(json.dumps(results.as_json()) if as_json else _describe(path, scenario, results))

    found, status = results.as_json(), 0
    for key, expected in (scenario.expect or Results()).as_json().items():
        if found[key] != (sorted(expected) if key == "paid" else expected):
            click.echo(
                f"{path}: {key} is {json.dumps(found[key])}, not {json.dumps(expected)}", err=True
            )
            status = _UNEXPECTED
    return status


def _describe(path: Path, scenario: Scenario, results: Results) -> str:
    scans = (
        f"{seeress} saw {target}: {faction}" for seeress, target, faction in results.scans or ()
    )
    wei = results.minted_wei, results.survivors_wei, results.developers_wei
    minted, survivors, developers = (format_tokens(amount or 0) for amount in wei)
    lines = {
        "outcome": results.outcome,
        "eliminated": ", ".join(results.eliminated or ()) or "nobody",
        "scans": "; ".join(scans) or "none",
        "paid": ", ".join(results.paid or ()) or "nobody",
        "tokens": f"{minted} minted, {survivors} to survivors, {developers} to developers",
        "gas": f"{results.gas:,} in {results.transactions} transactions",
        "ballot gas": f"{results.ballot_gas:,}",
    }
    title = printable(scenario.title or "")
    heading = f"{path}: {title}" if title else str(path)
    return "\n".join([heading, *(f"  {name:<12}{value}" for name, value in lines.items())])
