"""Every way that a small table's ballots can fall, against the model."""

import itertools
import math
import random
from collections import Counter

import pytest

from nightwolf_client.chain.structs import NOBODY, ZERO, Hidden, Kind, Roles, Standing, to_bits
from nightwolf_client.record import Role
from tests.contracts.properties import model, packed
from tests.contracts.properties.comparison import listed, standing_of

VOTERS = 13


def tallies(candidates):
    """Each way to share `VOTERS` ballots among the candidates and abstention."""
    return itertools.combinations_with_replacement([*candidates, NOBODY], VOTERS)


@pytest.mark.rule("P4", "P5", "P6")
@pytest.mark.parametrize("table", [13, 64])
@pytest.mark.parametrize("nominees", range(1, 6))
def test_every_tally_by_day_purges_whom_the_model_does(nominees, table):
    lot, standing = random.Random(nominees), Standing(to_bits(range(table)), roles=Roles(0b1111))
    shapes = 0
    for tally in tallies(range(nominees)):
        seats = lot.sample(range(table), nominees)
        ballots = [each if each == NOBODY else seats[each] for each in lot.sample(tally, VOTERS)]
        # With none of the abstentions cast, this is also each tally of fewer voters.
        for cast in (ballots, [ballot for ballot in ballots if ballot != NOBODY]):
            assert packed.purge(standing, to_bits(seats), cast).seat == model.purged(seats, cast)
        shapes += 1
    assert shapes == math.comb(VOTERS + nominees, nominees)


@pytest.mark.rule("N1", "N2")
def test_every_tally_by_night_takes_whom_the_model_does():
    lot, hidden, taken = random.Random(0), Hidden(ZERO, ZERO, []), Counter()
    roles = {seat: Role.NIGHTWOLF if seat < VOTERS else Role.INNOCENT for seat in range(64)}
    game, candidates = model.Game(roles, set(roles)), (0, 12, 31, 32, 63)
    standing = standing_of(game)
    for tally in tallies(candidates):
        hunts = dict(enumerate(lot.sample(tally, VOTERS)))
        moves = {Kind.HUNT: hunts, Kind.SCAN: {}, Kind.PROTECT: {}}
        told, _ = packed.dawn(hidden, standing, 1, listed(moves))
        assert told.taken == to_bits(game.night(moves).taken)
        taken[told.taken] += 1
    assert taken.keys() == {0, *(1 << seat for seat in candidates)}


@pytest.mark.rule("P5", "P6")
@pytest.mark.parametrize("votes", [(64, 0, 0), (32, 32, 0), (31, 31, 2), (21, 22, 21), (0, 63, 1)])
def test_the_fullest_tallies_do_not_spill_into_a_neighbours_count(votes):
    standing = Standing(to_bits(range(64)), roles=Roles(0b1111))
    for first in range(62):
        nominees = range(first, first + 3)
        ballots = list(Counter(dict(zip(nominees, votes, strict=True))).elements())
        told = packed.purge(standing, to_bits(nominees), ballots)
        assert told.seat == model.purged(nominees, ballots)
