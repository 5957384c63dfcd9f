"""`ape console` in a terminal, from its first prompt to a game's payout."""

import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pexpect

from scripts.benchmark.samples import timed

APE = str(Path(sys.executable).with_name("ape"))
ROOT = Path(__file__).parents[2]
_PROMPT = r"In \[\d+\]: "
_STEPS = 12
_TIME_TO_TYPE = 2


def bench_console(folder: Path) -> None:
    config = (ROOT / "ape-config.yaml").read_text()
    (folder / "ape-config.yaml").write_text(config.partition("\nconsole:")[0])
    with _console(folder, "without Nightwolf") as terminal:
        _type(terminal, "print()", "the first line, without Nightwolf")
    for name in ("ape-config.yaml", "ape_console_extras.py"):
        shutil.copy(ROOT / name, folder)
    with _console(folder, "with Nightwolf") as terminal:
        _type(terminal, "print()", "the first line, with Nightwolf")
        for seats, terms in ((13, ""), (64, "rules=house_rules(seats=64, reentry=False)")):
            _type(terminal, f"table = start_table({terms})", f"start a table of {seats}")
            _type(terminal, "me = table.take_seat(accounts.test_accounts[0])", "take a seat")
            _type(terminal, "table.step()", f"deal to {seats}")
            with timed(f"console: a whole game of {seats} sages, from deal to payout"):
                for _ in range(_STEPS):
                    _type(terminal, "table.step()", f"a step with {seats}")
                _type(terminal, "table", f"print a table of {seats}")
                _type(terminal, "table.finalize()", f"play the rest with {seats}")


@contextmanager
def _console(project: Path, kind: str) -> Iterator[pexpect.spawn]:
    variables = {"HOME": str(project), "PATH": os.defpath, "IPY_TEST_SIMPLE_PROMPT": "1"}
    with timed(f"console: open {kind}"):
        terminal = pexpect.spawn(APE, ["console"], 600, cwd=project, env=variables, encoding="utf8")
        terminal.expect(_PROMPT)
    with terminal:
        terminal.delaybeforesend = None
        time.sleep(_TIME_TO_TYPE)
        yield terminal
        terminal.sendline("exit")
        terminal.read()


def _type(terminal: pexpect.spawn, line: str, measure: str) -> None:
    with timed(f"console: {measure}"):
        terminal.sendline(line)
        terminal.expect(_PROMPT)
    if "Error" in terminal.before:
        raise RuntimeError(terminal.before)
