"""Mistakes that authors make in a bot, and what they are told."""

from dataclasses import dataclass

import numpy as np
import pytest

from nightwolf_client import Bot, Lots, NightwolfError, Whisper, house_rules, simulate
from nightwolf_client.bots.catalogue import find_bot
from nightwolf_client.simulation.match import Match


def lapses_of(**methods):
    match = Match(0, house_rules(seats=7, whispers=True), type("Mine", (Lots,), methods), Lots)
    match.play()
    return match.table, [lapse.problem for lapse in match.lapses]


@pytest.mark.parametrize("answer", [np.array([1, 2]), "Gunnar", 1.0, True, [1]])
def test_what_is_not_a_seat_loses_the_move_and_no_more(answer):
    _, problems = lapses_of(vote=lambda *_: answer)
    assert problems
    assert all(problem.endswith("which is not a seat's number") for problem in problems)


def test_numpys_numbers_and_truths_will_do():
    table, problems = lapses_of(
        vote=lambda _, __, choices: np.int64(choices[0]),
        speak=lambda _, view: Whisper(np.int64(max(view.living - {view.seat})), "Hush"),
        reenter=lambda *_: np.True_,
    )
    assert problems == []
    assert table.record.returned


@pytest.mark.rule("R1")
@pytest.mark.parametrize("answer", ["no", 1, [False]])
def test_only_true_spends_a_token(answer):
    table, problems = lapses_of(reenter=lambda *_: answer)
    assert table.record.returned == set()
    assert problems[0].endswith("which is not True or False")


def test_an_error_in_a_library_is_traced_to_the_authors_line():
    _, problems = lapses_of(vote=lambda self, *_: self.lot.choice([]))
    assert problems[0].startswith("raised IndexError")
    assert " at test_mistakes.py:" in problems[0]


def test_a_frozen_dataclass_has_its_lot():
    @dataclass(frozen=True)
    class Frozen(Lots):
        def vote(self, _, choices):
            return self.lot.choice(choices)

    (match := Match(0, house_rules(), Frozen, Lots)).play()
    assert match.lapses == []


async def _later(self, view, choices): ...


@pytest.mark.parametrize(
    ("methods", "advice"),
    [
        ({"vote": _later}, r"Write Mine.vote as `def vote\(self, view, choices\)`"),
        ({"vote": lambda self, view: 0}, "Write Mine.vote as"),  # noqa: ARG005
        ({"speak": lambda self, view, choices: ""}, r"`def speak\(self, view\)`"),  # noqa: ARG005
        ({"__init__": lambda self, depth: None}, "made with no arguments"),  # noqa: ARG005
    ],
)
def test_a_class_that_could_make_no_move_is_refused(methods, advice):
    with pytest.raises(NightwolfError, match=advice):
        find_bot(type("Mine", (Bot,), methods))


def test_a_misspelt_method_is_pointed_out_once(caplog):
    mine = type("Mine", (Bot,), dict.fromkeys(("votes", "Nominate", "ponder"), lambda *_: 0))
    assert find_bot(mine) is find_bot(mine)
    assert caplog.messages == [
        "Mine.Nominate is no move. Did you mean `nominate`?",
        "Mine.votes is no move. Did you mean `vote`?",
    ]


def test_a_file_that_simulates_itself_is_told_to_guard_that(tmp_path):
    (file := tmp_path / "me.py").write_text(
        "import os\nfrom nightwolf_client import Lots, simulate\nclass Me(Lots): pass\n"
        "if not os.environ.get('DEEPER'):\n"
        "    os.environ['DEEPER'] = '1'\n"  # Should the guard fail, this ends it all the same.
        "    simulate(__file__, 'lots', 1)\n"
    )
    with pytest.raises(NightwolfError, match=r"line 6.*__main__"):
        simulate(str(file), "lots", 1)


def test_rules_that_do_not_exist_are_named():
    with pytest.raises(NightwolfError, match="No rule is 'players'"):
        house_rules(players=9)
    with pytest.raises(NightwolfError, match=r"house_rules\(seats=9\)"):
        simulate(rules={"seats": 9})
