"""The engine: its odds against exact answers, its ends, and what a bot can and cannot touch."""

import copy
import json
import math
import pickle
from contextlib import suppress
from dataclasses import fields
from fractions import Fraction
from functools import cache

import pytest

from nightwolf_client import Bot, Kind, Lots, Naive, Outcome, Rate, Role, house_rules, simulate
from nightwolf_client.simulation.match import Match

STANDARD = house_rules(reentry=False)
ENDS = (Outcome.INNOCENTS, Outcome.NIGHTWOLVES, Outcome.TRUCE)


@cache
def odds(end, pack, innocents, *, is_night=True):
    """Of `lots`, whose first elimination is the first night's."""
    if not pack or not innocents:
        return Fraction(end is (Outcome.NIGHTWOLVES if pack else Outcome.INNOCENTS))
    if pack == innocents == 1:
        return Fraction(end is Outcome.TRUCE)
    if is_night:
        return odds(end, pack, innocents - 1, is_night=False)
    purged = pack * odds(end, pack - 1, innocents) + innocents * odds(end, pack, innocents - 1)
    return purged / (pack + innocents)


def played(seed, rules, innocents, nightwolves):
    (match := Match(seed, rules, innocents, nightwolves)).play()
    return match


def test_the_exact_answers_are_those_that_the_docs_give():
    assert [odds(end, 4, 9) for end in ENDS] == [Fraction(n, 64) for n in (2, 43, 19)]


@pytest.mark.rule("S1", "P5", "N2", "E1")
@pytest.mark.parametrize(
    ("pack", "innocents", "games"),
    [
        pytest.param(4, 9, 20_000, marks=[pytest.mark.long, pytest.mark.timeout(900)]),
        (2, 5, 1_500),
    ],
)
def test_lots_matches_the_exact_answers(pack, innocents, games):
    rules = house_rules(seats=pack + innocents, reentry=False)
    estimate = simulate("lots", "lots", games, seed=0, rules=rules, time_limit=600)
    assert (estimate.games, estimate.void, estimate.lapses) == (games, 0, {})
    for end in ENDS:
        exact = odds(end, pack, innocents)
        assert abs(estimate.rate(end).share - exact) < 3 * math.sqrt(exact * (1 - exact) / games)


@pytest.mark.parametrize(
    ("count", "games", "low", "high"),
    [(0, 10, 0, 0.2775), (10, 10, 0.7225, 1), (81, 263, 0.2553, 0.3662), (1, 29, 0.0061, 0.1718)],
)
def test_a_rate_has_the_wilson_interval(count, games, low, high):
    assert Rate.of(count, games) == pytest.approx((count / games, low, high), abs=1e-4)


@pytest.mark.rule("M3")
@pytest.mark.parametrize(("seats", "pack"), [(7, 2), (64, 20)])
def test_the_smallest_and_the_largest_table_play_to_an_end(seats, pack):
    match = played(1, house_rules(seats=seats), Naive, Naive)
    table = match.table
    assert (len(set(table.record.avatars)), table.dealt.nightwolves.bit_count()) == (seats, pack)
    assert (table.outcome in ENDS, match.lapses) == (True, [])
    assert table.winners == table.record.living


@pytest.mark.rule("E2")
def test_six_turns_with_no_elimination_void_a_game():
    table = played(1, STANDARD, Bot, Bot).table
    assert (table.outcome, table.winners) == (Outcome.VOID, set())
    assert [day.dawn is not None for day in table.record.days] == [True] * 3


@pytest.mark.rule("E4")
@pytest.mark.parametrize(("words", "outcome"), [(None, Outcome.VOID), ("Hail", Outcome.INNOCENTS)])
def test_a_win_needs_a_survivor_who_did_something(words, outcome):
    class Idle(Bot):
        def speak(self, _):
            return words

    class Doomed(Bot):
        def hunt(self, view, _):
            return min(view.pack & view.living)

    table = played(1, STANDARD, Idle, Doomed).table
    assert (table.outcome, len(table.record.living)) == (outcome, 9)


@pytest.mark.rule("R3")
def test_a_seat_that_returns_on_the_other_side_passes_to_that_sides_bot():
    asked = set()

    class Innocent(Naive):
        def vote(self, view, choices):
            asked.add((type(self), view.role is Role.NIGHTWOLF, view.seat in view.returned))
            return super().vote(view, choices)

        def reenter(self, _):
            return True

    class Nightwolf(Innocent):
        pass

    for seed in range(5):
        played(seed, house_rules(), Innocent, Nightwolf)
    sides = (Innocent, False), (Nightwolf, True)
    assert asked == {(*side, is_back) for side in sides for is_back in (False, True)}


def vandalise(thing):
    """Empties or overwrites all that can be reached from it."""
    if isinstance(thing, dict | list | set):
        for method, *arguments in [("update", {0: 0}), ("pop", 0), ("popitem",), ("clear",)]:
            with suppress(Exception):
                getattr(thing, method)(*arguments)
    elif isinstance(thing, tuple):
        for part in thing:
            vandalise(part)
    elif hasattr(thing, "__dataclass_fields__"):
        for field in fields(thing):
            vandalise(getattr(thing, field.name))
            with suppress(AttributeError):
                setattr(thing, field.name, None)


def test_a_bot_that_changes_its_view_changes_nothing_else():
    class Meek(Naive):
        def speak(self, view):
            return json.dumps([view.today.nominations, view.moves, view.last_moves])

        def vote(self, view, choices):
            return super().vote(view, choices)

    class Vandal(Meek):
        def speak(self, view):
            said = super().speak(view)
            vandalise(view)
            return said

        def vote(self, view, choices):
            target = super().vote(view, choices)
            vandalise((view.choices, view, choices))
            return target

    meek, vandal = (played(3, STANDARD, bot, bot) for bot in (Meek, Vandal))
    assert meek.lapses == vandal.lapses == []
    assert meek.table.doings == vandal.table.doings
    assert meek.table.record.days == vandal.table.record.days


def test_a_view_can_be_copied_and_its_copy_changed():
    view = played(1, STANDARD, Lots, Lots).table.view(0)
    for same in (copy.deepcopy(view), pickle.loads(pickle.dumps(view))):
        assert same == view
        same.days[1].nominations.clear()
        assert view.days[1].nominations


def test_an_illegal_answer_loses_that_move_alone():
    class Stray(Lots):
        def vote(self, view, choices):
            return 99 if view.day == 2 else super().vote(view, choices)

    match = played(1, STANDARD, Stray, Stray)
    assert {(lapse.method, lapse.day) for lapse in match.lapses} == {("vote", 2)}
    assert min(move.day for move in match.table.played if move.kind is Kind.VOTE) == 3
    assert match.table.outcome in ENDS
