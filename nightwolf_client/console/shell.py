"""The IPython extension that `ape-config.yaml` names, and the names that a console starts with."""

import signal
import threading
from importlib import import_module
from typing import Any

import click

import nightwolf_client
from nightwolf_client import console

_NAMES = (
    *("Bot", "Whisper", "Sage", "Naive", "Lots", "View", "Role", "Phase", "Kind", "Channel"),
    *("Outcome", "Mode", "house_rules", "simulate", "retell", "format_tokens", "ONE_TOKEN"),
    *("NightwolfError", "Refused"),
)
_OWN_NAMES = ("start_table", "attach")
_TIME_TO_PROMPT = 0.3
"""Seconds. After that, the imports are done while the greeting is read."""
_GREETING = """\
Nightwolf is ready. Try these, and see docs/bots.md.

  table = start_table()                            # or attach(), to a running `nightwolf play`
  table.seat_bots("naive", 3)                      # or a class of yours; sages fill the rest
  me = table.take_seat(accounts.test_accounts[0])
  table.step()                                     # deals, and then goes phase by phase
  me.say("Hail, all."); table.listen()             # also nominate, vote, hunt, scan
  table.play()                                     # to the end; table.finalize() pays
  simulate("sage", "naive", 100)"""


def furnish(namespace: dict[str, Any]) -> dict[str, Any]:
    """Ape hands out its extras one look-up at a time, which a class body and the Tab key bypass."""
    names = {name: getattr(nightwolf_client, name) for name in _NAMES}
    names |= {name: getattr(console, name) for name in _OWN_NAMES}
    return {name: namespace.setdefault(name, value) for name, value in names.items()}


def load_ipython_extension(shell: Any) -> None:
    """Ape reads `ape_console_extras.py` only after the first line is typed: too late to greet."""

    def prepare() -> None:
        furnish(shell.user_ns)
        import_module("nightwolf_client.console.own_game")

    # Ape's own handler runs every exit hook, which closes the tables and breaks IPython's prompt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    click.echo(_GREETING)
    threading.Timer(_TIME_TO_PROMPT, prepare).start()
