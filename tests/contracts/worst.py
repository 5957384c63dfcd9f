"""`make worst`: the longest legal game with every move in it. It is too slow for every test run."""

import pytest

from nightwolf_client import Kind, Outcome
from tests.contracts.extremes import CROWDED, check_and_print, play_the_longest_game


@pytest.mark.timeout(3600)
def test_the_longest_and_busiest_game_settles(new_friendly):
    table = new_friendly(**CROWDED).deal()
    play_the_longest_game(table, is_busy=True)
    assert (table.record.day, len(table.record.returned)) == (378, 64)
    assert table.settle().outcome is Outcome.TRUCE
    table.prove_omission(table.sign(Kind.PROTECT, 63, 63, day=2, number=1))
    check_and_print(table)
