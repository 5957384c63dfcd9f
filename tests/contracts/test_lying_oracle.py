"""The Honest guarantee. Each test tells one lie in a game that would otherwise settle."""

import ape
import pytest

from nightwolf_client import Kind, Phase
from nightwolf_client.chain import rules as compiled
from nightwolf_client.chain.structs import Marker, Night, Roles, Signature, to_bits
from tests.contracts.table import night_move


@pytest.mark.parametrize("card", ["nightwolves", "seeresses"])
def test_a_lie_about_a_role(new_table, game, card):
    table = new_table().deal(
        lambda told: told._replace(**{card: getattr(told, card) ^ to_bits([7])})
    )
    with ape.reverts(game.WrongRoles, seats=to_bits([7])):
        table.settle()


def test_a_rigged_deal_that_is_kept_up_all_game(new_table, game):
    table = new_table()
    table.close()
    true = table.oracle.roles
    innocent = min(
        seat for seat in range(13) if not (true.nightwolves | true.seeresses) >> seat & 1
    )
    table.oracle.roles = Roles(true.nightwolves, to_bits([innocent]))
    table.close()
    with ape.reverts(game.WrongRoles, seats=true.seeresses | to_bits([innocent])):
        table.settle()


def test_a_lie_about_a_scan(table, game):
    seeress = to_bits([table.seeress])
    table.scan(table.seeress, table.wolves[0])
    table.until(Phase.HUNT).close(lambda dawn: dawn._replace(answers=dawn.answers ^ seeress))
    with ape.reverts(game.WrongScan, day=1, seats=seeress):
        table.settle()


@pytest.mark.parametrize("announced", ["another", "nobody", "two"])
def test_a_lie_about_a_death(table, game, announced):
    prey, other = table.innocents[:2]
    taken = {"another": [other], "nobody": [], "two": [prey, other]}[announced]
    table.take(prey, lambda dawn: dawn._replace(taken=to_bits(taken)))
    with ape.reverts(game.WrongDeath, day=1, taken=to_bits([prey])):
        table.settle()


def test_a_lie_about_a_faction(table, game):
    table.purge(table.wolves[0], lambda purge: purge._replace(was_nightwolf=False))
    with ape.reverts(game.WrongFaction, day=2):
        table.settle()


@pytest.mark.parametrize("count", [{"nightwolves": 2}, {"innocents": 8}])
def test_a_lie_about_a_count(table, game, count):
    table.purge(table.wolves[0], lambda purge: purge._replace(**count))
    with ape.reverts(game.WrongCount, day=2, nightwolves=3, innocents=9):
        table.settle()


@pytest.mark.parametrize(("turn", "day"), [("take", 1), ("purge", 2)])
def test_an_ending_that_comes_early(table, game, turn, day):
    getattr(table, turn)(table.innocents[0], lambda told: told._replace(game_over=True))
    with ape.reverts(game.EndedEarly, day=day):
        table.settle()


def test_an_ending_that_is_kept_back_by_day(table, game):
    table.defeat_the_pack(lambda purge: purge._replace(game_over=False))
    with ape.reverts(game.EndedLate, day=3):
        table.settle()


def test_an_ending_that_is_kept_back_by_night(table, game):
    table.purge(table.wolves[0])
    table.take(table.wolves[1])
    table.purge(table.wolves[2])
    table.take(table.wolves[3], lambda dawn: dawn._replace(game_over=False))
    with ape.reverts(game.EndedLate, day=3):
        table.settle()


@pytest.mark.parametrize("forgery", ["another key", "another game", "another night"])
def test_an_invented_hunt(table, game, forgery):
    wolf = table.wolves[0]
    fault = {
        "another key": {"key_of": table.seeress},
        "another game": {"game": 2},
        "another night": {"day": 2},
    }
    move = table.sign(Kind.HUNT, wolf, table.innocents[0], **fault[forgery])
    table.oracle.hold(move.model_copy(update={"day": 1}))
    with ape.reverts(game.BadSignature, seat=wolf):
        table.settle()


def test_a_hunt_turned_on_another_prey(table, game):
    move = table.sign(Kind.HUNT, table.wolves[0], table.innocents[0])
    table.oracle.hold(move.model_copy(update={"target": table.seeress}))
    with ape.reverts(game.BadSignature, seat=table.wolves[0]):
        table.settle()


def test_a_signed_move_added_after_its_dawn(table, game):
    late = night_move(table.sign(Kind.SCAN, table.seeress, table.innocents[0]))
    with ape.reverts(game.WrongNightMoves, day=1):
        table.settle(lambda secrets: secrets._replace(nights=[Night([late]), *secrets.nights[1:]]))


def test_a_different_secret(table, game):
    with ape.reverts(game.WrongSecret):
        table.settle(lambda secrets: secrets._replace(secret=bytes(32)))


def test_tickets_moved_to_other_seats(table, game):
    with ape.reverts(game.WrongSecret):
        table.settle(lambda secrets: secrets._replace(tickets=secrets.tickets[::-1]))


def test_a_history_mended_at_settlement(table, game):
    table.purge(table.wolves[0], lambda purge: purge._replace(nightwolves=2))
    roster, told, secrets = table.until(Phase.ENDED).oracle.next_call().arguments
    told.purges[1] = told.purges[1]._replace(nightwolves=3)
    with ape.reverts(game.WrongHistory):
        table.send("settle", roster, told, secrets)


def test_a_block_hash_of_the_oracles_choosing(table, game):
    roster, told, secrets = table.until(Phase.ENDED).oracle.next_call().arguments
    assert compiled.commitment(secrets.secret, secrets.tickets) == told.commitment
    with ape.reverts(game.WrongHistory):
        table.send("settle", roster, told._replace(block_hash=bytes(32)), secrets)


@pytest.mark.rule("E4")
def test_an_idler_passed_off_as_a_speaker(table, game):
    forged = Marker(3, Signature.split(table.sign(Kind.SPOKE, 3, day=0, key_of=4).signature))
    with ape.reverts(game.BadSignature, seat=3):
        table.settle(lambda secrets: secrets._replace(markers=[forged]))


def test_a_seat_that_never_agreed_to_this_game(table, game):
    with ape.reverts(game.JoinsMissing, seats=to_bits(range(13))):
        table.settle(lambda secrets: secrets._replace(joins=secrets.joins[1:]))


def test_a_ticket_used_for_a_second_game(table, game):
    for_game_two = Signature.split(table.sign(Kind.JOIN, 0, 0, game=2, day=0).signature)
    for_this_game = Signature.split(table.sign(Kind.JOIN, 0, 0, day=0).signature)
    with ape.reverts(game.BadSignature, seat=0):
        table.settle(lambda secrets: secrets._replace(joins=[for_game_two, *secrets.joins[1:]]))
    assert table.settle(lambda secrets: secrets._replace(joins=[for_this_game, *secrets.joins[1:]]))
