"""Seeded games of 7 to 64, in which the compiled rules must say all that the model does."""

from collections import Counter

import pytest

from nightwolf_client.chain import rules
from tests.contracts.properties.comparison import FEATURES, Comparison
from tests.contracts.properties.crowd import SIZES

pytestmark = pytest.mark.rule(
    *("S1", "T2", "P5", "P6", "P7", "N1", "N2", "N3", "V3", "E1", "E3", "R1", "R2", "R4")
)


def compare(seeds):
    """How many of these games had each feature, and each size of table."""
    features, sizes = Counter(), Counter()
    for seed in seeds:
        try:
            game = Comparison(seed).play()
        except Exception as error:
            error.add_note(f"To replay: Comparison({seed}).play()")
            raise
        features.update(game.seen)
        sizes[game.house.seats] += 1
    return features, sizes


def test_five_hundred_games_agree_with_the_model():
    features, sizes = compare(range(500))
    assert features.keys() == FEATURES
    assert min(sizes) == 7
    assert max(sizes) > 56


@pytest.mark.long
@pytest.mark.timeout(900)
def test_ten_thousand_games_agree_with_the_model():
    features, sizes = compare(range(10_000))
    assert {feature for feature, games in features.items() if games >= 50} == FEATURES
    assert sorted(sizes) == list(SIZES)


def test_the_clients_own_calls_play_the_same_games_as_the_packed_ones():
    for seed in range(20):
        assert Comparison(seed, rules).play().chapters == Comparison(seed).play().chapters
