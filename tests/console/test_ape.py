"""A real `ape console`, in a terminal."""

import json
import re

import pytest
from eth_account import Account

from tests.consoling import ape_console

SPARING = """\
class Sparing(Bot):
    def vote(self, view: View, choices): return min(set(choices) - {me.view.seat}, default=None)
    nominate = vote
"""
CURIOUS = """\
class Curious(Bot):
    def speak(self, view):
        rune = 'fehu'.upper()
        breakpoint()
        return input('Word? ') + rune
"""


@pytest.mark.rule("E5")
def test_an_ape_account_plays_a_whole_game_by_hand_and_is_paid(tmp_path):
    with ape_console(tmp_path) as console:
        assert "table = start_table()" in console.greeting
        console.type("import os, signal, time")
        console.type("signal.signal(signal.SIGINT, lambda *_: os._exit(1))")  # As Ape's anvil does.
        console.type("%reload_ext nightwolf_client.console.shell")
        console.type(SPARING)
        assert console.type("attach()").startswith("NightwolfError: No `nightwolf play` is running")
        console.type("table = start_table(); table.seat_bots(Sparing, 12)")
        console.type("me = table.take_seat(accounts.test_accounts[0])")
        assert "Day 1, discussion: 0:10:00 left" in console.type("table.step()")
        assert console.type("me.vote(0)") == "Refused: That cannot be done in this phase."
        console.terminal.sendline("print('Waiting'.upper()); any(map(time.sleep, [0.1] * 999))")
        console.terminal.expect("WAITING")
        console.terminal.sendintr()
        assert "KeyboardInterrupt" in console.answer()
        assert console.type("me.say('Hail, all.')") == ""

        ballots = 0
        while "is over" not in (shown := console.type("table.step()")):
            me = re.search(r"You are (\w+)", shown)[1]
            if nominees := re.search(r"Nominees: (\w+)", shown):
                assert console.type(f"me.vote('{nominees[1].upper()}')") == ""
                assert re.search(f"{me} .* {nominees[1]}\\b", console.type("table.step()"))
                ballots += 1
                if console.type("table.view.is_over") == "True":
                    break
        assert ballots >= 4
        assert console.type("me.balance()") == "0"
        assert "finalized" in console.type("table.finalize()")
        award = console.type("table.view.result.awards[me.view.seat]")
        assert int(console.type("me.balance()")) == int(award) > 0
        wallet = console.type("table.view.result.players[me.view.seat]")
        assert wallet == console.type("accounts.test_accounts[0].address")
        assert "4 games" in console.type("simulate(type('Idle', (Bot,), {}), 'lots', 4, cores=1)")


def test_a_bot_has_the_keyboard_only_at_a_table_for_debugging(tmp_path):
    seating = "table.seat_bots(Curious); table.seat_bots('lots', 6)"
    with ape_console(tmp_path) as console:
        terminal = console.terminal
        console.type(CURIOUS)
        console.type(f"table = start_table(rules=house_rules(seats=7)); {seating}")
        assert "Curious.speak asked for the keyboard" in console.type("table.step()")
        console.type(f"table = start_table(rules=house_rules(seats=7), debug=True); {seating}")
        terminal.sendline("table.step()")
        terminal.expect_exact("(Pdb) ")
        terminal.sendline("import time; time.sleep(2.5); print(rune)")
        terminal.expect("FEHU")
        terminal.sendline("continue")
        terminal.expect_exact("Word? ")
        terminal.sendline("Hail, ")
        terminal.expect_exact("(Pdb) ")
        assert "Day 1, discussion" in console.type("quit")
        assert "Hail, FEHU" in console.type("table.talk(Curious)")


def test_a_keyfile_account_is_asked_and_may_say_no(tmp_path):
    keyfile = Account.encrypt(Account.create().key, "rune", kdf="pbkdf2", iterations=2)
    (folder := tmp_path / ".ape" / "accounts").mkdir(parents=True)
    (folder / "mine.json").write_text(json.dumps(keyfile))
    with ape_console(tmp_path) as console:
        terminal = console.terminal
        console.type("table = start_table(rules=house_rules(seats=7))")
        terminal.sendline("mine = accounts.load('mine'); me = table.take_seat(mine, 'Þórdís')")
        terminal.expect("(?s)SignUp.*Þórdís.*Sign: ")
        terminal.sendline("y")
        terminal.expect("passphrase to unlock 'mine'.*: ")
        terminal.sendline("rune")
        terminal.expect("unlocked")
        console.type("y")

        terminal.sendline("table.step()")
        terminal.expect("(?s)Ticket.*Sign: ")
        assert "NightwolfError: The account did not sign." in console.type("n")
        terminal.sendline("table.step()")
        terminal.expect("(?s)Ticket.*Sign: ")
        assert "You are Þórdís" in console.type("y")
