"""What a Friendly may set. Impossible rules are refused before a lobby exists to take tokens."""

import ape
import pytest

from nightwolf_client import Refused, Role
from nightwolf_client.chain import rules
from nightwolf_client.chain.structs import HouseRules
from tests.contracts.bank import DAY, TOKEN
from tests.contracts.lobby import house

pytestmark = pytest.mark.rule("M3")


def test_the_standard_rules():
    flags = {"early_end": False, "reentry": True, "whispers": False, "dead_listen": False}
    assert rules.standard() == HouseRules(13, 0, 1, 0, 600, 60, 30, 180, 60, **flags)


@pytest.mark.parametrize(
    ("allowed", "refused", "error", "values"),
    [
        ({"seats": 7}, {"seats": 6}, "WrongTableSize", {"seats": 6}),
        ({"seats": 64}, {"seats": 65}, "WrongTableSize", {"seats": 65}),
        (
            {"seats": 9, "nightwolves": 4},
            {"seats": 8},
            "TooManyNightwolves",
            {"nightwolves": 4, "players": 8},
        ),
        (
            {"seats": 9, "nightwolves": 4},
            {"nightwolves": 200},
            "TooManyNightwolves",
            {"nightwolves": 200, "players": 9},
        ),
        (
            {"seeresses": 3, "doctors": 2},
            {"doctors": 3},
            "TooFewInnocents",
            {"seeressesAndDoctors": 6, "innocents": 5},
        ),
        (
            {"seeresses": 0},
            {"seeresses": 255, "doctors": 2},
            "TooFewInnocents",
            {"seeressesAndDoctors": 257, "innocents": 5},
        ),
    ],
)
def test_both_sides_of_each_limit(new_lobby, game, allowed, refused, error, values):
    assert new_lobby(1, **allowed).books.rules == house(**allowed)
    with ape.reverts(getattr(game, error), **values):
        new_lobby(2, **allowed | refused)


@pytest.mark.parametrize("phase", ["discussion", "vote", "dusk", "council", "hunt"])
@pytest.mark.parametrize(("allowed", "refused"), [(10, 9), (DAY, DAY + 1)])
def test_a_phase_lasts_from_ten_seconds_to_a_day(new_lobby, game, phase, allowed, refused):
    assert getattr(new_lobby(1, **{phase: allowed}).books.rules, phase) == allowed
    with ape.reverts(game.BadLength, length=refused):
        new_lobby(2, **{phase: refused})


def test_by_default_four_thirteenths_of_the_players_are_nightwolves():
    for players in range(7, 65):
        assert rules.deck(house(seats=64), players) == (players, round(4 * players / 13), 1, 0)


def test_a_client_hears_the_same_reason_without_a_transaction():
    with pytest.raises(Refused) as refusal:
        rules.deck(house(vote=9), 7)
    assert refusal.value.name == "BadLength"


@pytest.mark.parametrize("cards", [(1, 0, 0), (3, 2, 2), (2, 0, 5)])
def test_the_deal_has_the_roles_that_the_rules_ask_for(new_friendly, cards):
    wolves, seeresses, doctors = cards
    roles = new_friendly(nightwolves=wolves, seeresses=seeresses, doctors=doctors).settle().roles
    assert tuple(map(roles.count, [Role.NIGHTWOLF, Role.SEERESS, Role.DOCTOR])) == cards


@pytest.mark.parametrize(
    ("players", "error", "values"),
    [
        (6, "WrongTableSize", {"seats": 6}),
        (8, "TooManyNightwolves", {"nightwolves": 4, "players": 8}),
    ],
)
def test_a_game_with_empty_seats_must_still_be_possible(
    new_lobby, seat_lobby, game, players, error, values
):
    lobby = new_lobby(seats=10, nightwolves=4)
    lobby.post(lobby.host, 10 * TOKEN)
    with ape.reverts(getattr(game, error), **values):
        seat_lobby(lobby, players).close()


def test_there_are_no_more_players_than_seats():
    with pytest.raises(Refused) as refusal:
        rules.deck(house(seats=10), 11)
    assert refusal.value.name == "WrongTableSize"
