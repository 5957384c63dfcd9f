"""docs/bots.md, run as it is printed, in a copy of the project's Ape files."""

import asyncio
import re
import shutil
import subprocess
import sys
from asyncio.subprocess import PIPE, STDOUT
from pathlib import Path

import pytest

from nightwolf_client import retell
from nightwolf_client.bots.house import House
from nightwolf_client.processes import first_of
from tests.client.test_docs import example
from tests.consoling import APE, NO_ANVIL, ROOT, ape_console, bare_variables

MODES = ("STANDARD", "STAKED", "FRIENDLY")
OUTCOME = "(INNOCENTS|NIGHTWOLVES|TRUCE|VOID)"


@pytest.fixture
def project(tmp_path):
    for name in ("ape-config.yaml", "ape_console_extras.py"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / ".venv").symlink_to(Path(sys.executable).parents[1])
    (tmp_path / "grudge.py").write_text(example("bots.md", "python"))
    return tmp_path


def output(project, *command):
    options = {"cwd": project, "env": bare_variables(project), "text": True}
    return subprocess.check_output(command, stderr=subprocess.STDOUT, **options)


def test_the_ten_line_bot_beats_naive_innocents(project):
    def wins(command):
        return int(re.search(r"Innocents +(\d+)", output(project, "sh", "-c", command))[1])

    command = example("bots.md", "sh")
    assert wins(command) > 2 * wins(command.replace("grudge.py:Grudge", "naive"))


def test_the_console_session_reaches_the_payout(project):
    with ape_console(project, project) as console:
        answers = [console.type(line) for line in example("bots.md", "python", 1).splitlines()]
    assert not re.search("Error|Refused|loses that move", "\n".join(answers))
    assert "I am the seeress, and I will be watching." in answers[5]
    assert re.search(r"You are (\w+)", answers[3])[1] in answers[5].partition("watching.")[2]
    assert "is over, and finalized" in answers[-2]
    assert re.fullmatch(r"'[\d.]+'", answers[-1])


def test_the_script_plays_the_same_class_in_every_mode(project):
    (project / "scripts").mkdir()
    (project / "scripts" / "trial.py").write_text(example("bots.md", "python", 2))
    told = output(project, APE, "run", "trial", *NO_ANVIL)
    games = [f"{mode}: {OUTCOME}. The Grudges won [\\d.]+ tokens.\n" for mode in MODES]
    assert re.fullmatch("".join(games), told)


@pytest.mark.anyio
async def test_the_bot_plays_on_a_server(project, server):
    command = example("bots.md", "sh", 1).replace("URL", server.url)
    options = {"cwd": project, "env": bare_variables(project), "stdout": PIPE, "stderr": STDOUT}
    bot = await asyncio.create_subprocess_shell(command, **options)
    house = House(server.url, project / "bots", pace=0)
    printed, _ = await first_of(bot.communicate(), house.run())
    assert bot.returncode == 0
    assert "Playing as Grudge" in printed.decode()
    assert "loses that move" not in printed.decode()
    assert server.host.games.relays[1].record.result


def test_the_sages_subclass_says_its_word(tmp_path, caplog):
    (path := tmp_path / "miser.py").write_text(example("bots.md", "python", 3))
    assert retell(str(path), "naive", seed=1).count("I keep my silver") == 9
    assert caplog.messages == []
