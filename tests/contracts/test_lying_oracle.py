"""The Honest guarantee. Each test tells one lie in a game that would otherwise settle."""

import ape
import pytest

from nightwolf_client import Kind, Outcome, Phase
from nightwolf_client.chain import rules
from nightwolf_client.chain.messages import Terms
from nightwolf_client.chain.saga import Marker
from nightwolf_client.chain.structs import ZERO, Comeback, Dawn, Purge, Signature, to_bits
from tests.contracts.bank import TOKEN


def changing(**changes):
    return lambda told: told._replace(**changes)


def flipping(field, seats):
    return lambda told: told._replace(**{field: getattr(told, field) ^ to_bits(seats)})


def within(part, lie):
    return lambda told: told._replace(**{part: lie(getattr(told, part))})


def in_chapter(day, lie):
    def retell(page):
        page.chapters[day - 1] = lie(page.chapters[day - 1])
        return page

    return retell


def signature(move):
    return Signature.split(move.signature)


# The deal


@pytest.mark.parametrize("cards", [["nightwolves"], ["seeresses"], ["doctors"], "all"])
def test_a_rigged_deal_that_is_kept_up_all_game(new_table, game, cards):
    def rig(told):
        for card in told._fields if cards == "all" else cards:
            told = flipping(card, [7])(told)
        return told

    with ape.reverts(game.WrongRoles, seats=to_bits([7])):
        new_table().deal(rig).settle()


def test_a_different_secret(table, game):
    for number in range(8):
        with ape.reverts(game.WrongSecret):
            table.settle(within("prologue", changing(secret=number.to_bytes(32))))


def test_tickets_moved_to_other_seats(table, game):
    with ape.reverts(game.WrongSecret):
        table.settle(within("prologue", within("tickets", lambda tickets: tickets[::-1])))


def test_a_block_hash_of_the_oracles_choosing(table, game):
    """The deal that follows from it is true to itself, but not to the game."""
    masked = rules.mask_roles(
        table.pads, rules.deal((table.secret, ZERO, table.pads), table.record.charter.deck)
    )
    with ape.reverts(game.WrongHistory):
        table.settle(within("prologue", changing(block_hash=ZERO, masked_roles=masked)))


def test_other_seat_keys(table, game):
    roster, page = table.until(Phase.ENDED).oracle.next_step().arguments
    for turn in range(20, 200, 20):
        with ape.reverts(game.WrongRoster):
            table.send("settle", roster[turn:] + roster[:turn], page)


def test_a_charter_mended_at_settlement(table, game):
    for opened_at in range(8):
        with ape.reverts(game.WrongHistory):
            table.settle(within("prologue", within("charter", changing(opened_at=opened_at))))


# Tickets


@pytest.mark.parametrize("signed_for", [0, TOKEN], ids=["a Standard game", "a lower stake"])
def test_a_stake_that_the_players_did_not_sign_for(new_table, bank, profiles, signed_for):
    bank.add_bond(26 * TOKEN)
    table = new_table(terms=Terms(stake=signed_for))
    _, (_, *arguments) = table.oracle.next_step()
    table.send("open", 2 * TOKEN, *arguments)
    with ape.reverts(profiles.NoProfile):  # The signatures point to wallets that nobody has.
        table.settle()


@pytest.mark.rule("M2")
def test_other_players_than_the_host_seated(new_lobby, seat_lobby, wallets, game):
    for seat in range(6):
        lobby = new_lobby(seat + 1)
        lobby.post(lobby.host, 7 * TOKEN)
        seated = [*wallets[:seat], wallets[7], *wallets[seat + 1 : 7]]
        with ape.reverts(game.WrongPlayers):
            seat_lobby(lobby, host_word=lobby.word(seated)).deal().settle()


@pytest.mark.rule("M3")
def test_tickets_for_a_lobby_with_other_rules(new_lobby, seat_lobby, game):
    shown, played = new_lobby(1), new_lobby(2, nightwolves=3)
    played.post(played.host, 7 * TOKEN)
    with ape.reverts(game.WrongPlayers):
        seat_lobby(played, terms=Terms(lobby=shown.terms)).deal().settle()


@pytest.mark.parametrize("joins", [12, 14])
def test_a_seat_that_never_agreed_to_this_game(table, game, joins):
    with ape.reverts(game.JoinsMissing, seats=to_bits(range(13))):
        table.settle(within("epilogue", within("joins", lambda given: (given * 2)[:joins])))


@pytest.mark.parametrize("seat", [0, 12])
def test_a_ticket_used_for_a_second_game(table, game, seat):
    def joining(game_id):
        join = signature(table.sign(Kind.JOIN, 0, 0, key_of=seat, game=game_id, day=0))
        return within("epilogue", within("joins", lambda j: [*j[:seat], join, *j[seat + 1 :]]))

    with ape.reverts(game.BadSignature, seat=seat):
        table.settle(joining(2))
    assert table.settle(joining(1)).outcome is Outcome.VOID


@pytest.mark.rule("E4")
def test_an_idler_passed_off_as_a_speaker(table, game):
    table.speak(2)
    forged = Marker(3, signature(table.sign(Kind.SPOKE, 3, day=0, key_of=4)))
    with ape.reverts(game.BadSignature, seat=3):
        table.settle(within("epilogue", within("markers", lambda true: [*true, forged])))


# The purge


@pytest.mark.rule("P7")
@pytest.mark.parametrize("is_wolf", [True, False])
def test_a_lie_about_a_faction(table, game, is_wolf):
    table.purge(table.wolves[0] if is_wolf else table.seeress, changing(was_nightwolf=not is_wolf))
    with ape.reverts(game.WrongFaction, day=2):
        table.settle()


@pytest.mark.rule("P7")
@pytest.mark.parametrize(
    "count", [{"nightwolves": 2}, {"nightwolves": 4}, {"innocents": 8}, {"innocents": 10}]
)
def test_a_lie_about_a_count(table, game, count):
    table.purge(table.wolves[0], changing(**count))
    with ape.reverts(game.WrongCount, day=2, nightwolves=3, innocents=9):
        table.settle()


@pytest.mark.parametrize("mended", ["count", "purge", "voters"])
def test_a_day_mended_at_settlement(table, game, mended):
    table.purge(wolf := table.wolves[0], changing(nightwolves=2 if mended == "count" else 3))
    retold = {
        "count": within("purge", changing(nightwolves=3)),
        "purge": changing(purge=Purge(table.wolves[1], True, 3, 9), dawn=Dawn()),
        "voters": within("poll", changing(nominators=to_bits([wolf]), voters=0)),
    }

    def retell(page):
        page = in_chapter(2, retold[mended])(page)
        if mended == "purge":
            page.chapters[2:] = [each._replace(dawn=Dawn()) for each in page.chapters[2:]]
        return page

    with ape.reverts(game.WrongHistory):
        table.settle(retell)


# The night


@pytest.mark.rule("N3")
def test_a_lie_about_a_scan(table, game):
    table.scan(table.seeress, table.wolves[0])
    table.until(Phase.HUNT).close(flipping("answers", [table.seeress]))
    with ape.reverts(game.WrongScan, day=1, seats=to_bits([table.seeress])):
        table.settle()


@pytest.mark.rule("N2", "T2")
@pytest.mark.parametrize("announced", ["another", "nobody", "two"])
def test_a_lie_about_a_death(table, game, announced):
    prey, other = table.innocents[:2]
    taken = {"another": [other], "nobody": [], "two": [prey, other]}[announced]
    table.take(prey, changing(taken=to_bits(taken)))
    with ape.reverts(game.WrongDeath, day=1, taken=to_bits([prey]), caught=0):
        table.settle()


@pytest.mark.rule("V3")
@pytest.mark.parametrize("announced", ["the ward taken", "nobody caught", "another caught"])
def test_a_lie_about_a_protection(friendly, game, announced):
    bystander, attacker = friendly.wolves
    lie = {
        "the ward taken": changing(taken=to_bits([friendly.seeress]), caught=0),
        "nobody caught": changing(caught=0),
        "another caught": changing(caught=to_bits([bystander])),
    }
    friendly.protect(friendly.doctors[0], friendly.seeress)
    friendly.take(friendly.seeress, lie[announced])
    with ape.reverts(game.WrongDeath, day=1, taken=0, caught=to_bits([attacker])):
        friendly.settle()


@pytest.mark.parametrize("kind", [Kind.HUNT, Kind.PROTECT, Kind.REENTER])
@pytest.mark.parametrize("forgery", [{"key_of": 4}, {"game": 2}, {"day": 2}])
def test_an_invented_secret_move(table, game, kind, forgery):
    table.play(Kind.HUNT, 0)
    table.oracle.hold(table.sign(kind, 3, **forgery).model_copy(update={"day": 1}))
    with ape.reverts(game.BadSignature, seat=3):
        table.settle()


@pytest.mark.parametrize("change", [{"target": 1}, {"number": 1}, {"kind": Kind.PROTECT}])
def test_a_secret_move_that_was_tampered_with(table, game, change):
    table.oracle.hold(table.sign(Kind.HUNT, table.wolves[0], 0).model_copy(update=change))
    with ape.reverts(game.BadSignature, seat=table.wolves[0]):
        table.settle()


@pytest.mark.parametrize("told", [(1).to_bytes(32), b"\xff" * 32], ids=["lower", "higher"])
def test_another_hash_of_the_secret_moves(table, game, told):
    with ape.reverts(game.WrongSecretMoves, day=1):
        table.settle(in_chapter(1, within("dawn", changing(moves_hash=told))))


def test_a_signed_move_added_after_its_dawn(table, game):
    for seat in table.innocents:
        late = table.sign(Kind.SCAN, table.seeress, seat, day=1).as_secret
        with ape.reverts(game.WrongSecretMoves, day=1):
            table.settle(in_chapter(1, changing(moves=[late])))


def test_a_night_left_out_of_the_saga(table, game):
    with ape.reverts(game.WrongHistory):
        table.settle(in_chapter(2, changing(dawn=Dawn())))


# Re-entry


@pytest.mark.rule("R1", "R3")
@pytest.mark.parametrize("fields", [["factions"], ["seats"], ["seats", "factions"]])
@pytest.mark.parametrize("turn", ["dusk", "dawn"])
def test_a_lie_about_who_returns_or_as_what(table, game, turn, fields):
    seat, other, *_ = table.innocents
    wronged = seat if fields == ["factions"] else other

    def lie(comeback):
        for field in fields:
            comeback = flipping(field, [wronged])(comeback)
        return comeback

    (table.take if turn == "dusk" else table.purge)(seat)
    table.reenter(seat)
    if turn == "dusk":
        table.until(Phase.DUSK).close(lie)
    else:
        table.until(Phase.HUNT).close(within("comeback", lie))
    with ape.reverts(game.WrongReentry, day=2, seats=to_bits([wronged])):
        table.settle()


@pytest.mark.rule("R1")
def test_a_return_that_nobody_asked_for(table, game):
    table.take(seat := table.innocents[0])
    table.until(Phase.DUSK).run_out()
    table.send("readmit", Comeback(to_bits([seat])))
    with ape.reverts(game.WrongReentry, day=2, seats=to_bits([seat])):
        table.settle()


@pytest.mark.rule("R1")
def test_a_return_that_was_kept_back(table, game):
    table.take(seat := table.innocents[0])
    table.until(Phase.HUNT).reenter(seat)
    with ape.reverts(game.WrongReentry, day=2, seats=to_bits([seat])):
        table.settle()


# The end


@pytest.mark.rule("E1")
@pytest.mark.parametrize(("turn", "day"), [("take", 1), ("purge", 2)])
def test_an_ending_that_comes_early(table, game, turn, day):
    getattr(table, turn)(table.innocents[0], changing(game_over=True))
    with ape.reverts(game.EndedEarly, day=day):
        table.settle()


@pytest.mark.rule("E1")
@pytest.mark.parametrize("turn", ["take", "purge"])
def test_an_ending_that_is_kept_back(friendly, game, turn):
    first, last = friendly.wolves
    (friendly.purge if turn == "take" else friendly.take)(first)
    getattr(friendly, turn)(last, changing(game_over=False))
    with ape.reverts(game.EndedLate, day=2):
        friendly.settle()


def test_false_deaths_cannot_hold_a_friendlys_tokens_for_good(friendly, bank):
    """The longest true game has 378 days."""
    while friendly.record.phase is not Phase.ENDED:
        assert friendly.record.day <= 379
        friendly.close()
        if friendly.record.phase is Phase.DUSK:
            friendly.wait_until(friendly.record.deadline + 240)
            friendly.send("closeHunt", Dawn(taken=1))
    assert friendly.record.day == 379
    friendly.fall_silent()
    friendly.lobby.refund(host := friendly.lobby.host)
    assert bank.balance(host) == 7 * TOKEN
