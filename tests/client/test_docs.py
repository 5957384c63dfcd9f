"""The examples in the docs, run as they are printed."""

import asyncio
import re
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from nightwolf_client.bots.house import House
from nightwolf_client.cli.scenario import run_scenarios
from nightwolf_client.processes import first_of

pytestmark = pytest.mark.anyio
DOCS = Path(__file__).parents[2] / "docs"


def example(page, language, number=0):
    text = (DOCS / page).read_text("utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)[number]


async def test_the_client_example_plays_a_whole_game(server, tmp_path):
    command = sys.executable, "-c", example("client.md", "python"), server.url
    hasty = await asyncio.create_subprocess_exec(*command, cwd=tmp_path, stdout=PIPE)
    output, _ = await first_of(
        hasty.communicate(), House(server.url, tmp_path / "bots", pace=0).run()
    )
    assert re.fullmatch(r"I am \w+: \w+\nOutcome: (INNOCENTS|NIGHTWOLVES|TRUCE)\n", output.decode())


async def test_the_friendly_example_reaches_its_table(server, tmp_path):
    command = sys.executable, "-c", example("client.md", "python", 1), server.url
    server.host.bots = house = House(server.url, tmp_path, pace=0)
    hosting = await asyncio.create_subprocess_exec(*command, stdout=PIPE)
    output, _ = await first_of(hosting.communicate(), house.run())
    assert re.search(r"At the table: Generous(, \w+ the bot){8}\n", output.decode())


async def test_the_scenario_example_meets_its_expectation(tmp_path):
    path = tmp_path / "example.json"
    path.write_text(example("scenarios.md", "json"))
    assert await run_scenarios([path], as_json=True) == 0
