"""Tables that a console starts, on a real chain."""

import re
import signal
import subprocess
import sys
import time

import psutil
import pytest

from nightwolf_client import ONE_TOKEN, Bot, NightwolfError, Phase, Role, house_rules, simulate
from nightwolf_client.console import start_table
from nightwolf_client.console.naming import find_seat
from tests.consoling import Signer
from tests.playing import refused
from tests.running import survivors

NAMES = ("Þórdís", "Gunnar", "Gunnhild", "Ulf", "Ulfar", "Egil the bot", "Kari")
LOWEST = """
from nightwolf_client import Bot

class Lowest(Bot):
    nominate = vote = lambda self, view, choices: choices[0]
"""
SEVEN = house_rules(seats=7, nightwolves=1, doctors=1, whispers=True, discussion=30)


class Echo(Bot):
    def speak(self, view):
        heard = [m.text for m in view.messages if m.text.startswith("Ho")]
        return f"I heard {len(heard)}" if heard else None


class Clumsy(Bot):
    def hunt(self, *_):
        raise ValueError("\x1b[2J")


def step_to(table, day, phase):
    while table.view.moment < (day, phase):
        table.step()


@pytest.mark.rule("N3", "V3", "V7", "R1")
def test_every_move_can_be_made_by_hand():
    with start_table(rules=SEVEN) as table:
        hands = [table.take_seat(Signer(), name) for name in NAMES]
        table.step()
        by_role = {hand.view.role: hand for hand in hands}
        wolf, seeress, doctor, prey = (
            by_role[role] for role in (Role.NIGHTWOLF, Role.SEERESS, Role.DOCTOR, Role.INNOCENT)
        )
        name = {hand: hand.view.avatars[hand.view.seat] for hand in hands}
        doctor.protect(name[seeress].upper())
        seeress.whisper(name[doctor].lower(), "Guard me.")
        step_to(table, 1, Phase.COUNCIL)
        assert f"{name[seeress]}, to {name[doctor]}: Guard me." in repr(doctor)
        wolf.say("Alone again.")
        assert seeress.scan(name[wolf])
        table.step()
        wolf.hunt(prey.view.seat)
        table.step()

        assert "Alone again." in repr(wolf)
        assert "nightwolf (scanned)" in repr(seeress)
        assert not re.search("nightwolf|seeress|doctor|Alone|Guard", repr(prey))
        assert re.search(f"{name[prey]} +taken, night 1", repr(prey))
        with refused("WrongRole"):
            wolf.protect(wolf.view.seat)
        prey.reenter()
        seeress.nominate(name[doctor])
        table.step()
        seeress.vote(name[doctor])
        wolf.vote(None)
        assert f"Your vote: {name[doctor]}." in repr(seeress)
        assert "Ballot" not in repr(table)
        assert f"Purged: {name[doctor]}." in table.step()
        assert "You may: reenter, decline." in repr(doctor)
        doctor.decline()
        table.step()
        assert prey.view.is_alive


def test_bots_answer_a_person_and_the_clock_waits():
    with start_table(rules=SEVEN) as table:
        table.seat_bots(Echo, 6)
        me = table.take_seat(Signer(), "Me")
        before = table.step()
        time.sleep(1.5)
        assert repr(table) == before
        me.say("Ho \x1b[31mthere\x9b\x07 [bold]\u202e")
        heard = table.listen()
        assert heard.count("I heard 1") == 6
        assert "Me: Ho [31mthere [bold]" in heard
        assert heard.replace("\n", "").isprintable()
        for _ in range(12):  # More than a stopped clock's rate limit would allow.
            me.say("Ho")
        assert table.view.moment == (1, Phase.DISCUSSION)
        assert table.step().count("I heard 13") == 6


@pytest.mark.rule("S1", "T3")
def test_a_spectator_sees_no_secret_unless_it_asks_for_a_bots_eyes(caplog):
    with start_table(rules=SEVEN) as table:
        table.seat_bots(Clumsy, 7)
        assert not re.search("nightwolf|seeress|doctor", table.step())
        assert not hasattr(table.view, "role")
        [wolf] = [seat for seat in table.bots if table.view_of(seat).role is Role.NIGHTWOLF]
        assert f"a nightwolf, in seat {wolf}" in table.eyes(table.view.avatars[wolf])
        assert "Day 2, discussion: 0:00:25 left" in table.skip_time(30 + 30 + 180 + 60 + 5)
    [line] = caplog.messages
    assert line.startswith("Clumsy.hunt raised ValueError")
    assert line.isprintable()
    assert f"seat {wolf}" in line


@pytest.mark.parametrize("read", [input, lambda: sys.stdin.read(), lambda: list(sys.stdin)])
def test_a_bot_that_reads_the_keyboard_loses_that_move(read, caplog):
    with start_table(rules=SEVEN) as table:
        table.seat_bots(type("Curious", (Bot,), {"speak": lambda *_: read()}), 7)
        table.step()
    assert len(caplog.messages) == 14
    assert all("Curious.speak asked for the keyboard" in line for line in caplog.messages)


def test_ctrl_c_in_a_bot_that_is_debugged_loses_only_that_move(caplog):
    class Halted(Bot):
        def speak(self, _):
            raise KeyboardInterrupt

    with start_table(rules=SEVEN, debug=True) as table:
        table.seat_bots(Halted, 7)
        table.step()
        assert "Day 1, dusk" in table.step()
    assert "Halted.speak was interrupted" in caplog.messages[0]


def test_a_class_plays_in_simulation_as_at_a_staked_table(tmp_path):
    (path := tmp_path / "lowest.py").write_text(LOWEST)
    assert simulate(str(path), str(path), 3, cores=1).void == 0
    with start_table(stake="2") as table:
        table.seat_bots(f"{path}:Lowest", 13)
        table.finalize()
        view = table.view
    assert [day.purge.seat for day in view.days[1:]] == list(range(view.day - 1))
    assert sum(view.result.awards.values()) == 26 * ONE_TOKEN


def test_a_mistake_gets_one_line_and_loses_nothing():
    def fails(words, call, *arguments, **options):
        with pytest.raises(NightwolfError, match=words):
            call(*arguments, **options)

    fails("A number is wei", start_table, stake=2)
    fails('stake="2.5"', start_table, stake=2.5)
    fails("not both", start_table, stake="2", rules=SEVEN)
    with start_table() as table:
        me = table.take_seat(account := Signer())
        fails("has a seat", table.take_seat, account)
        fails("Give an Ape account", table.take_seat, "me")
        fails("12 are free", table.seat_bots, "lots", 13)
        fails("Did you mean naive", table.seat_bots, "niave")
        fails("not dealt yet", me.say, "Hail")
        account.is_willing = False
        fails("did not sign", table.step)
        account.is_willing = True
        assert "Standard game 1. Day 1" in table.step()
        fails("in quotes", me.say, None)
        fails("in quotes", me.whisper, 0, None)
        fails("nobody can join", table.seat_bots, "lots")
        fails("whole number of seconds", table.skip_time, -1)
    fails("closed", table.step)


@pytest.mark.parametrize(
    ("typed", "seat"),
    [(3, 3), (" 3 ", 3), ("THORDIS", 0), ("þórdís", 0), ("ulf", 3), ("egil", 5), ("gunnh", 2)],
)
def test_a_player_is_named_as_people_type(typed, seat):
    assert find_seat(typed, NAMES) == seat


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("gunn", "Gunnar or Gunnhild"),
        ("gunar", "Did you mean Gunnar"),
        (7, "from 0 to 6"),
        (-1, "no seat -1"),
        ("", "by seat number or by name"),
        (True, "by seat number or by name"),
    ],
)
def test_a_doubtful_name_is_refused(typed, words):
    with pytest.raises(NightwolfError, match=words):
        find_seat(typed, NAMES)


def test_a_table_that_nothing_refers_to_stops():
    before = set(psutil.Process().children(recursive=True))
    table = start_table()
    family = set(psutil.Process().children(recursive=True)) - before
    del table
    assert family
    assert survivors(family) == []


def test_ctrl_c_ends_a_script_with_its_processes_and_files(tmp_path):
    script = """if True:
        import signal, sys
        from nightwolf_client.console import start_table
        signal.signal(signal.SIGINT, signal.default_int_handler)
        table = start_table()
        table.step()
        print("ape" in sys.modules, flush=True)
        table.play()
        input()"""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = sys.executable, "-c", script
    with subprocess.Popen(command, env={"TMPDIR": tmp_path}, text=True, **pipes) as process:
        assert process.stdout.readline() == "False\n"
        family = psutil.Process(process.pid).children(recursive=True)
        assert list(tmp_path.iterdir())
        process.send_signal(signal.SIGINT)
        last_words = process.stderr.read()
    assert re.findall(r"^\w+(?:Error|Interrupt)", last_words, re.MULTILINE) == ["KeyboardInterrupt"]
    assert family
    assert survivors(family) == []
    assert list(tmp_path.iterdir()) == []
