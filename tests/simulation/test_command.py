"""`nightwolf simulate` and `simulate`, with good bots and bad ones."""

import json
import os
import re
import signal
import subprocess
import sys
import textwrap
import threading
from pathlib import Path

import pexpect
import psutil
import pytest

from nightwolf_client import Lots, NightwolfError, estimate_balance, house_rules, retell, simulate
from nightwolf_client.bots.catalogue import find_bot
from nightwolf_client.simulation.match import Match
from tests.running import NIGHTWOLF, nightwolf, survivors

LOTS = ("--innocents", "lots", "--nightwolves", "lots")
FICKLE = """
import random
from nightwolf_client import Naive
print("Loaded")

class Fickle(Naive):
    def vote(self, view, choices):
        import numpy
        print("Thinking")
        by_hash = next(iter({str(seat) for seat in choices}))
        return random.choice([int(by_hash), numpy.random.choice(choices)])
"""


def bot_file(tmp_path, body):
    """A `lots` whose seeress does this when asked to scan on the first night."""
    (file := tmp_path / "odd.py").write_text(f"""
import itertools, os, time
from nightwolf_client import Lots

def stubborn():
    try:
        time.sleep(600)
    except:
        pass

class Odd(Lots):
    def scan(self, view, choices):
        if view.day == 1:
{textwrap.indent(body, " " * 12)}
""")
    return str(file)


def test_counts_depend_on_the_seed_alone_and_prints_stay_out_of_the_json(tmp_path, monkeypatch):
    (file := tmp_path / "fickle.py").write_text(FICKLE)
    games = []
    for cores in "13":
        monkeypatch.setenv("PYTHONHASHSEED", cores)
        bots = "--innocents", f"{file}:Fickle", "--nightwolves", " Naive "
        options = "--games", "12", "--seed", "5", "--cores", cores, "--time-limit", "600"
        done = nightwolf("simulate", *bots, *options, "--json", "--save", tmp_path / cores)
        told = json.loads(done.stdout)
        assert sum(told[end] for end in ("innocents", "nightwolves", "truce", "void")) == 12
        assert (told["games"], told["seed"], told["lapses"], told["seconds"] > 0) == (
            12,
            5,
            0,
            True,
        )
        assert "Thinking" in done.stderr
        games.append({each.name: each.read_text() for each in (tmp_path / cores).iterdir()})
    assert games[0] == games[1]

    again = "--retell", "9", "--save", (alone := tmp_path / "9.json")
    done = nightwolf("simulate", *bots, *options, *again)
    assert alone.read_text() == games[0]["9.json"]
    assert done.stdout.startswith("Seed 9: Fickle innocents, Naive nightwolves\n")
    assert re.search(r"\nNight 1\n  Hunts for (\w+)\b.*, 4: .*\n  \1.* is taken.\n", done.stdout)


def test_a_script_with_no_guard_simulates_its_own_class_beside_a_thread(tmp_path):
    (script := tmp_path / "script.py").write_text(f"""{FICKLE}
import threading, time
from nightwolf_client import simulate
threading.Thread(target=time.sleep, args=[600], daemon=True).start()
estimate = simulate(Fickle, "lots", 4, time_limit=600)
print(estimate.games, estimate.lapses)
""")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    assert done.stdout == "Loaded\n4 {}\n"


def test_a_class_that_no_worker_could_import_is_sent_whole(tmp_path):
    estimate = simulate(find_bot(bot_file(tmp_path, "return 99")), Lots, 1, time_limit=600)
    assert estimate.lapses == {"Odd.scan": 1}


def test_a_class_that_cannot_be_sent_says_what_to_do():
    class Locked(Lots):
        lock = threading.Lock()

    with pytest.raises(NightwolfError, match=r"cannot be sent.*FILE.py:Class"):
        simulate(Locked, Lots, 1)


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("1 / 0", "raised ZeroDivisionError: division by zero at odd.py:14"),
        ("input()", "raised EOFError"),
        ("return view.seat", "which is not among its choices"),
        ("time.sleep(600)", "ran out of time"),
        ("while True: pass", "ran out of time"),
        ("stubborn(); return choices[0]", "ran out of time"),
        ("while True: stubborn()", "ran out of time"),
        ("while True:\n  try: stubborn()\n  except BaseException: pass", "ran out of time"),
    ],
)
def test_a_bad_bot_loses_the_move_and_the_game_goes_on(tmp_path, caplog, body, problem):
    limit = 0.5 if "time" in problem else 600
    estimate = simulate(bot_file(tmp_path, body), "lots", 1, seed=7, time_limit=limit)
    assert (estimate.games, estimate.void) == (1, 0)
    lost = rf"Seed 7: Odd\.scan .*{problem}.*, and loses that move in seat \d+ on day 1\."
    assert re.search(lost, caplog.text)


def test_a_retold_message_cannot_command_the_terminal():
    class Loud(Lots):
        def speak(self, _):
            return "Hail\x1b[2J"

    assert '"Hail[2J"' in retell(Loud, Lots, seed=0, time_limit=600)


def test_lost_moves_are_summed_up_and_stay_text(tmp_path, caplog):
    bot = bot_file(tmp_path, r"raise ValueError(f'\x1b[2J{view.game}')")
    assert simulate(bot, "lots", 30, time_limit=600).lapses == {"Odd.scan": 30}
    assert caplog.messages[3:] == ["Odd.scan lost 30 moves in all."]
    assert all(map(str.isprintable, caplog.messages))


def test_a_bot_that_ends_its_process_is_traced_to_its_seed(tmp_path):
    game = Match(43, house_rules(reentry=False), Lots, Lots).table.record.game
    bot = bot_file(tmp_path, f"if view.game == {game}: os._exit(0)")
    done = nightwolf("simulate", "--innocents", bot, *LOTS[2:], "--seed", "0", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Error: The game with seed 43 ended its process." in done.stderr


@pytest.mark.long
def test_a_bot_stuck_in_compiled_code_is_ended_and_its_line_shown(tmp_path, capfd):
    with pytest.raises(NightwolfError, match="seed 3 ended its process"):
        simulate(bot_file(tmp_path, "sum(itertools.count())"), "lots", 1, seed=3, time_limit=1)
    assert 'odd.py", line 14' in capfd.readouterr().err


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_terminal_gets_a_progress_bar_and_stopping_leaves_no_process(stop):
    arguments = ["simulate", *LOTS, "--games", "1000000", "--cores", "2"]
    variables = os.environ | {"TERM": "xterm"}
    with pexpect.spawn(str(NIGHTWOLF), arguments, env=variables, timeout=120) as command:
        command.expect(r"[1-9]\d*/1000000")
        workers = psutil.Process(command.pid).children(recursive=True)
        command.kill(stop)
        assert b"Traceback" not in command.read()
    assert (len(workers), survivors(workers)) == (2, [])
    assert command.exitstatus == (None if stop == signal.SIGKILL else 130)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--games", "0"], "The number of games is from 1 to 10,000,000."),
        (["--players", "65"], "A Friendly has 7 to 64"),
        (["--pack", "7"], "fewer than half"),
        (["--time-limit", "nan"], "The time limit is from"),
        (["--innocents", "saga"], "No bot is named 'saga'. Did you mean sage?"),
        (["--save", "one.json"], "A file holds one game."),
        ([*LOTS, "--save", f"{__file__}/games"], "cannot be written: Not a directory."),
    ],
)
def test_bad_input_gets_one_line(options, cause):
    done = nightwolf("simulate", *options)
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    assert cause in line


@pytest.mark.usefixtures("usual_priority")
def test_an_estimate_of_balance_stops_at_its_budget_and_can_go_on():
    rules = house_rules(seats=20)
    [first] = estimate_balance(rules, 7, cpu_seconds=0)
    later = list(estimate_balance(rules, 7, games=4, after=first))
    assert [each.games for each in later] == [2, 3, 4]
    direct = simulate(games=4, seed=0, rules=house_rules(seats=7), time_limit=600)
    assert later[-1].outcomes == direct.outcomes


def test_the_example_in_the_docs_runs():
    page = (Path(__file__).parents[2] / "docs" / "simulation.md").read_text("utf-8")
    [code] = re.findall("```python\n(.*?)```", page, re.DOTALL)
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "20 games from seed 0" in done.stdout
    assert "\nThe innocents win. Paid: " in done.stdout
