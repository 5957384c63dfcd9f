"""The odds of the three lots: the deal, a returning player's faction, and who is caught.

Each test of a lot is followed by one that the same check rejects a slightly unfair sample.
"""

import itertools
import math
import random
from functools import cache

import pytest

from nightwolf_client.chain import rules
from nightwolf_client.chain.structs import (
    ZERO,
    Deck,
    Hidden,
    Kind,
    Roles,
    Standing,
    to_bits,
    to_seats,
)
from tests.contracts.properties import packed
from tests.contracts.properties.comparison import unsigned
from tests.contracts.properties.odds import outliers

TRIALS = 10_000
STANDARD, SMALLEST = Deck(13, 4, 1, 0), Deck(7, 2, 1, 1)
LONG = pytest.mark.long
either_source = pytest.mark.parametrize("varied", ["secret", "block_hash"])


def hiddens(varied):
    """One source is random and the other fixed: either must be enough. No pad masks anything."""
    lot, fixed = random.Random(varied), Hidden(ZERO, ZERO, [])
    return (fixed._replace(**{varied: lot.randbytes(32)}) for _ in range(TRIALS))


def rigged(trials, share, unfair):
    """The trials, with this share of them replaced by an unfair one."""
    count = round(share * len(trials))
    return [unfair] * count + trials[count:]


# The deal


@cache
def deals(deck, varied):
    return [tuple(map(to_seats, packed.deal(hidden, deck))) for hidden in hiddens(varied)]


def favoured_seats(deck, sample):
    odds = {
        (role, seat): cards / deck.seats
        for role, cards in enumerate(deck[1:])
        for seat in range(deck.seats)
        if cards
    }
    held = [[(role, s) for role, seats in enumerate(deal) for s in seats] for deal in sample]
    return outliers(held, odds)


def favoured_pairs(deck, sample):
    odds = math.comb(deck.nightwolves, 2) / math.comb(deck.seats, 2)
    packmates = [itertools.combinations(sorted(pack), 2) for pack, _, _ in sample]
    return outliers(packmates, dict.fromkeys(itertools.combinations(range(deck.seats), 2), odds))


@pytest.mark.rule("S1", "M3")
@either_source
@pytest.mark.parametrize(
    "deck",
    [
        STANDARD,
        pytest.param(SMALLEST, marks=LONG),
        pytest.param(Deck(33, 10, 3, 2), marks=LONG),
        pytest.param(Deck(64, 20, 4, 4), marks=LONG),
        pytest.param(Deck(9, 4, 2, 3), marks=LONG),
    ],
    ids=lambda deck: f"{deck.seats} seats",
)
def test_the_deal_favours_no_seat_for_any_role_and_no_pair_for_the_pack(deck, varied):
    sample = deals(deck, varied)
    assert {tuple(map(len, deal)) for deal in sample} == {deck[1:]}
    assert {len(frozenset.union(*deal)) for deal in sample} == {sum(deck[1:])}
    assert favoured_seats(deck, sample) == {}
    assert favoured_pairs(deck, sample) == {}


@pytest.mark.rule("S1")
@either_source
def test_each_whole_deal_of_the_smallest_table_is_as_likely_as_any_other(varied):
    every_deal = {
        (frozenset(seats[:2]), frozenset(seats[2:3]), frozenset(seats[3:]))
        for seats in itertools.permutations(range(7), 4)
    }
    sample = deals(SMALLEST, varied)
    assert set(sample) == every_deal
    assert outliers([[deal] for deal in sample], dict.fromkeys(every_deal, 1 / 420)) == {}


@pytest.mark.rule("S1")
def test_a_deal_that_is_rigged_once_in_twenty_is_rejected():
    sample = rigged(deals(STANDARD, "secret"), 1 / 20, ({0, 1, 2, 3}, {4}, set()))
    assert favoured_seats(STANDARD, sample).keys() >= {(0, 0), (0, 1), (0, 2), (0, 3), (1, 4)}


@pytest.mark.rule("S1")
def test_a_pack_that_sits_together_once_in_five_is_rejected_though_it_favours_no_seat():
    sample = list(deals(STANDARD, "secret"))
    for first in range(0, TRIALS, 5):
        sample[first] = {(first + step) % 13 for step in range(4)}, {(first + 4) % 13}, set()
    assert favoured_seats(STANDARD, sample) == {}
    assert (0, 1) in favoured_pairs(STANDARD, sample)


# Re-entry

RETURNING = (0, 1, 2)
FORMER_ROLES = Roles(nightwolves=0b001, seeresses=0b010, doctors=0b100)


@cache
def comebacks(nightwolves, living, varied):
    """A nightwolf, a seeress and a doctor return together, beside a nightwolf who stays dead."""
    seats = range(4, 4 + living)
    roles = FORMER_ROLES._replace(nightwolves=to_bits([0, 3, *seats[:nightwolves]]))
    standing = Standing(to_bits(seats), fell_by_night=to_bits(RETURNING), roles=roles)
    bonds = [unsigned(Kind.REENTER, seat) for seat in RETURNING]
    return [packed.dusk(hidden, standing, bonds) for hidden in hiddens(varied)]


def unfair_returns(ratio, sample):
    """Each seat's odds are the ratio, and each set's are the product of its seats'."""
    odds = dict.fromkeys(RETURNING, ratio) | {
        frozenset(turned): ratio**count * (1 - ratio) ** (3 - count)
        for count in range(4)
        for turned in itertools.combinations(RETURNING, count)
    }
    return outliers([[*turned, frozenset(turned)] for turned in sample], odds)


def turned(*table):
    return [to_seats(comeback.factions) for comeback in comebacks(*table)]


@pytest.mark.rule("R3")
@either_source
@pytest.mark.parametrize(
    ("nightwolves", "living"),
    [(1, 5), *(pytest.param(*each, marks=LONG) for each in [(1, 3), (4, 12), (3, 4), (19, 60)])],
)
def test_players_returning_together_draw_on_the_ratio_each_alone(nightwolves, living, varied):
    assert unfair_returns(nightwolves / living, turned(nightwolves, living, varied)) == {}


@pytest.mark.rule("R3")
def test_no_player_returns_as_a_seeress_or_a_doctor():
    every_way = set(comebacks(1, 5, "secret"))
    assert len(every_way) == 8
    for comeback in every_way:
        assert rules.roles_after([], FORMER_ROLES, comeback) == Roles(comeback.factions, 0, 0)


@pytest.mark.rule("R3")
@pytest.mark.parametrize("mistaken", [1 / 4, 1 / 6], ids=["of innocents", "with the returning"])
def test_a_ratio_that_is_out_by_one_player_is_rejected(mistaken):
    assert unfair_returns(mistaken, turned(1, 5, "secret")).keys() >= set(RETURNING)


@pytest.mark.rule("R3")
def test_two_players_who_share_a_lot_once_in_five_are_rejected():
    sample = turned(1, 5, "secret")
    sample[::5] = [each | {1} if 0 in each else each - {1} for each in sample[::5]]
    rejected = unfair_returns(1 / 5, sample)
    assert frozenset({0, 1}) in rejected
    assert not rejected.keys() & set(RETURNING)


# The caught attacker

WARD, DOCTOR, STRAY, DECOY = 1, 2, 3, 4


@cache
def catches(attackers, varied):
    """Beside the attackers, a nightwolf hunts elsewhere, and an innocent pretends to attack."""
    roles = Roles(nightwolves=to_bits([STRAY, *attackers]), doctors=to_bits([DOCTOR]))
    hunts = sorted({STRAY: DOCTOR, DECOY: WARD, **dict.fromkeys(attackers, WARD)}.items())
    moves = [*(unsigned(Kind.HUNT, *hunt) for hunt in hunts), unsigned(Kind.PROTECT, DOCTOR, WARD)]
    standing = Standing(to_bits(range(64)), roles=roles)
    if varied == "day":
        nights = ((Hidden(ZERO, ZERO, []), day) for day in range(1, TRIALS + 1))
    else:
        nights = ((hidden, 1) for hidden in hiddens(varied))
    return [to_seats(packed.dawn(hidden, standing, day, moves)[0].caught) for hidden, day in nights]


def favoured_attackers(attackers, sample):
    return outliers(sample, dict.fromkeys(attackers, 1 / len(attackers)))


@pytest.mark.rule("V3")
@pytest.mark.parametrize("varied", ["secret", pytest.param("block_hash", marks=LONG), "day"])
@pytest.mark.parametrize(
    "attackers",
    [(0, 5, 9), pytest.param((6, 63), marks=LONG), pytest.param(range(5, 12), marks=LONG)],
    ids=len,
)
def test_each_attacker_is_as_likely_to_be_caught_as_any_other(attackers, varied):
    sample = catches(attackers, varied)
    assert set(map(len, sample)) == {1}
    assert favoured_attackers(attackers, sample) == {}


@pytest.mark.rule("V3")
def test_a_lot_that_falls_on_the_lowest_attacker_once_in_fifteen_is_rejected():
    sample = rigged(catches((0, 5, 9), "secret"), 1 / 15, {0})
    assert 0 in favoured_attackers((0, 5, 9), sample)
