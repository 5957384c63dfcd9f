"""`nightwolf verify`."""

import json
import shutil
import tempfile
import textwrap
from contextlib import asynccontextmanager
from pathlib import Path

import click

from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.cli.chains import Source, at_node, at_server
from nightwolf_client.errors import NightwolfError
from nightwolf_client.server.anvil import Anvil
from nightwolf_client.server.local_chain import deployment_file
from nightwolf_client.verify.checks import NOT_CHECKED, Check, run_checks
from nightwolf_client.verify.dossier import read_dossier
from nightwolf_client.verify.story import Story


@asynccontextmanager
async def _in_folder(folder: Path) -> Source:
    """A copy of the chain alone, so that a running game is not disturbed and no secret is read."""
    path = deployment_file(folder)
    if not path.exists():
        raise NightwolfError(f"{folder} holds no chain. Give --data-dir, --server or --node.")
    deployment = Deployment.model_validate_json(path.read_bytes())
    with tempfile.TemporaryDirectory(prefix="nightwolf-") as copy:
        shutil.copytree(
            folder / "chain", copy, ignore=shutil.ignore_patterns("*.part"), dirs_exist_ok=True
        )
        async with Anvil.run(Path(copy), deployment.nightwolf) as chain:
            yield chain.node, deployment


async def run_verify(
    game: int, *, folder: Path, server: str | None, node: tuple[str, str] | None, as_json: bool
) -> bool:
    """Whether every check holds. `node` is a JSON-RPC address, with the game contract's."""
    source = at_node(*node) if node else at_server(server) if server else _in_folder(folder)
    async with source as (chain, deployment):
        dossier = await read_dossier(chain, deployment, game)
    story, checks = Story(dossier), run_checks(dossier)
    if as_json:
        found = {
            "game": game,
            "outcome": dossier.result.outcome.name.lower(),
            "story": story.sections(),
            "checks": [check._asdict() for check in checks],
            "not_checked": NOT_CHECKED,
        }
        click.echo(json.dumps(found))
    else:
        _print(story, checks)
    return all(check.holds for check in checks)


def _print(story: Story, checks: list[Check]) -> None:
    marked = [f"{'ok    ' if check.holds else 'FAILED'}  {check.claim}" for check in checks]
    sections = story.sections() | {
        "Checked": marked or ["Nothing: the game has no votes, and no secrets were opened."],
        "Not checked": list(NOT_CHECKED),
    }
    click.secho(story.title, bold=True)
    for heading, lines in sections.items():
        click.secho(f"\n{heading}", bold=True)
        for line in lines:
            click.echo(textwrap.fill(line, 100, initial_indent="  ", subsequent_indent=" " * 10))
