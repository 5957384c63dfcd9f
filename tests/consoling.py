"""Ape as a newcomer runs it, and an account for the tests that need no Ape."""

import os
import re
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pexpect
import psutil
from eth_account import Account

from tests.running import survivors

ROOT = Path(__file__).parents[1]
APE = str(Path(sys.executable).with_name("ape"))
PROMPT = r"In \[\d+\]: "
NO_ANVIL = "--network", "::test"
"""Ape gives up on its own anvil, which no table uses, if that is slow or its port is taken."""


class Signer:
    """It has an Ape account's shape."""

    def __init__(self):
        self._account, self.is_willing = Account.create(), True
        self.address = self._account.address

    def sign_message(self, msg):
        signature = self._account.sign_message(msg).signature
        return SimpleNamespace(encode_rsv=lambda: signature) if self.is_willing else None


def bare_variables(home):
    """Nothing that `make` sets, and none of the user's folders."""
    return {"HOME": str(home), "PATH": os.defpath, "LANG": "C.UTF-8", "IPY_TEST_SIMPLE_PROMPT": "1"}


class Console:
    def __init__(self, terminal):
        self.terminal = terminal
        self.greeting = self.answer()

    def answer(self):
        self.terminal.expect(PROMPT)
        return re.sub(r"^Out\[\d+\]: ", "", self.terminal.before.replace("\r", "")).strip()

    def type(self, line):
        self.terminal.sendline(line)
        return self.answer()

    def family(self):
        return psutil.Process(self.terminal.pid).children(recursive=True)


@contextmanager
def ape_console(home, project=ROOT):
    """Afterwards, checks that leaving it is silent and ends every process."""
    options = {"cwd": project, "env": bare_variables(home), "encoding": "utf-8", "echo": False}
    with pexpect.spawn(APE, ["console", *NO_ANVIL], timeout=200, **options) as terminal:
        terminal.delaybeforesend = None
        yield (console := Console(terminal))
        family = console.family()
        terminal.sendline("exit")
        last_words = terminal.read()
    assert terminal.exitstatus == 0
    assert last_words.strip() == ""
    assert survivors(family) == []
