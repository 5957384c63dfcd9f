"""House rules, moves and shares, judged by the compiled rules and by the model."""

import itertools
import random
from collections import Counter

import pytest

from nightwolf_client.chain import rules
from nightwolf_client.chain.structs import NOBODY, TARGETED, Deck, Kind, Phase, Position, to_bits
from nightwolf_client.errors import Refused
from nightwolf_client.record import Role
from tests.contracts.properties import model
from tests.contracts.properties.comparison import standing_of

PLAYABLE = set(Kind) - {Kind.JOIN, Kind.SPOKE}


def compiled_deck(house, players):
    try:
        return rules.deck(house, players)
    except Refused:
        return None


def model_deck(house, players):
    if not model.is_possible(house, players):
        return None
    return Deck(players, model.pack_size(house, players), house.seeresses, house.doctors)


@pytest.mark.rule("M3")
def test_every_size_of_table_has_the_models_default_pack():
    for players in range(70):
        house = rules.standard()._replace(seats=players)
        assert compiled_deck(house, players) == model_deck(house, players)
    assert rules.deck(rules.standard(), 13) == Deck(13, 4, 1, 0)


@pytest.mark.rule("M3")
def test_rules_on_both_sides_of_every_limit_are_possible_just_where_the_model_says():
    lot, possible = random.Random(0), Counter()
    for _ in range(2000):
        seats = lot.choice((6, 7, 8, 64, 65, lot.randint(7, 64), lot.randint(7, 64)))
        players = lot.choice((seats, seats, seats + 1, lot.randint(6, seats)))
        house = rules.standard()._replace(
            seats=seats,
            nightwolves=lot.choice((0, 1, (players - 1) // 2, (players + 1) // 2)),
            **{
                lot.choice(("discussion", "vote", "dusk", "council", "hunt")): lot.choice(
                    (9, 10, 60, 600, 86_400, 86_401)
                )
            },
        )
        innocents = players - model.pack_size(house, players)
        gifted = lot.choice((0, 2, innocents, innocents + 1))
        doctors = lot.randint(0, gifted)
        house = house._replace(seeresses=gifted - doctors, doctors=doctors)
        assert compiled_deck(house, players) == model_deck(house, players), (house, players)
        possible[model.is_possible(house, players)] += 1
    assert min(possible[True], possible[False]) > 200


def draw_game(lot, phase):
    """Eight seats, of which four have fallen in turns gone by, and one of those is back."""
    seats = lot.sample(range(8), 8)
    roles = dict(zip(lot.sample(seats, 8), [*Role] * 2, strict=True))
    turn = 2 * lot.randint(1, 3) - (phase not in model.NIGHT)
    last = turn if phase is Phase.DUSK else turn - 1
    fell_in = {seat: lot.randint(max(1, last - 2), last) for seat in seats[:4] if last}
    returned = {seat for seat in seats[:2] if seat in fell_in}
    living = set(seats) - fell_in.keys() | {seats[0]}
    return model.Game(roles, living, turn, fell_in, returned)


@pytest.mark.rule("T1", "T4", "P1", "P3", "N1", "N3", "V3", "R1")
@pytest.mark.parametrize("positions", [3, pytest.param(20, marks=pytest.mark.long)])
def test_a_move_is_legal_just_where_the_model_says(positions):
    lot, legal = random.Random(0), Counter()
    for phase, _ in itertools.product(Phase, range(positions)):
        game = draw_game(lot, phase)
        nominees, moved = lot.sample(sorted(game.living), 2), lot.sample(range(8), 1)
        reentry, standing = lot.random() < 0.8, standing_of(game)
        position = Position(phase, game.day, to_bits(nominees), to_bits(moved), reentry, standing)
        for kind, seat in itertools.product(Kind, range(8)):
            targets = (
                (seat, NOBODY, nominees[0], lot.randrange(9)) if kind in TARGETED else [NOBODY]
            )
            for target in targets if phase.is_running else targets[-1:]:
                is_legal = (
                    game.is_legal(phase, kind, seat, target, nominees)
                    and seat not in moved
                    and (reentry or kind not in (Kind.REENTER, Kind.DECLINE))
                )
                objection = rules.objection(position, kind, seat, target)
                assert (objection is None) == is_legal, (position, kind, seat, target, objection)
                if kind in TARGETED and target != NOBODY:
                    assert (target in rules.choices(position, kind, seat)) == is_legal
                legal[kind] += is_legal
    assert set(+legal) == PLAYABLE


@pytest.mark.rule("E3")
@pytest.mark.parametrize("award", [1, 63, 11_375 * 10**15, 2**127 - 1])
def test_any_number_of_winners_get_the_models_shares(award):
    for winners in range(1, 65):
        shares = rules.shares(award, winners)
        assert list(shares) == model.shares(award, winners)
        assert sum(shares) == award
