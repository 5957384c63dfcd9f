"""Buying a way back in."""

import ape
import pytest

from nightwolf_client import Kind, Outcome, Phase, Purge, Role
from nightwolf_client.chain import rules
from nightwolf_client.chain.messages import Terms
from nightwolf_client.chain.structs import Comeback, Hidden, Roles, Standing, to_bits, to_seats
from tests.contracts.bank import TOKEN


def bring_back(table, seat):
    """Takes `seat` in the coming night, and goes on to its return at the next dusk."""
    table.take(seat)
    table.reenter(seat)
    return table.until(Phase.COUNCIL)


def win(table, seat):
    """Ends the game with an award for `seat`, whatever faction the lot has given it."""
    table.speak(seat)
    while table.record.phase is not Phase.ENDED:
        table.eliminate(min(table.pack - {seat} or table.record.living - {seat}))
    return table.finish()


@pytest.fixture
def returned(new_friendly):
    """A table at which a seat that was dealt `role` has just come back, by lot, as `faction`."""

    def returned(role, faction):
        for game in range(1, 50):
            table = new_friendly(game, nightwolves=3, doctors=1).deal()
            seat = {"wolf": table.wolves[0], "seeress": table.seeress, "doctor": table.doctors[0]}
            if Role.of(seat[role], bring_back(table, seat[role]).oracle.roles) is faction:
                return table, seat[role]
        raise AssertionError("The lot never falls that way.")

    return returned


@pytest.mark.rule("R1")
def test_one_who_is_taken_returns_when_the_next_day_ends(table):
    table.take(seat := table.innocents[0])
    table.reenter(seat)
    assert seat not in to_seats(table.until(Phase.DUSK).status[3])
    closing = table.close()
    assert table.status == (Phase.COUNCIL, 2, closing.timestamp + 180, to_bits(range(13)))
    [(game_id, (seats, _faction))] = closing.emitted("Readmitted")
    assert (game_id, seats) == (1, to_bits([seat]))
    assert table.settle().returns.keys() == {seat}


@pytest.mark.rule("R1")
def test_one_who_is_purged_returns_when_the_next_night_ends(table):
    table.purge(seat := table.innocents[0])
    table.reenter(seat)
    assert seat not in to_seats(table.until(Phase.HUNT).status[3])
    table.close()
    assert table.record.days[1].back_at_dawn == {seat}
    assert table.status[3] == to_bits(range(13))
    assert table.settle().returns.keys() == {seat}


@pytest.mark.rule("R1")
def test_a_days_and_a_nights_victim_each_return_at_their_own_time(table):
    taken, purged, *_ = table.innocents
    table.take(taken)
    table.purge(purged)
    table.reenter(taken)
    table.reenter(purged)
    table.settle()
    day = table.record.days[1]
    assert (day.back_at_dusk, day.back_at_dawn) == ({taken}, {purged})


@pytest.mark.rule("R1")
def test_nobody_returns_before_dusk_has_run_out_or_twice_in_a_dusk(table, game):
    table.take(seat := table.innocents[0])
    table.reenter(seat)
    [comeback] = table.until(Phase.DUSK).oracle.next_step().arguments
    table.wait_until((deadline := table.record.deadline) - 1)
    with ape.reverts(game.TooEarly, deadline=deadline):
        table.send("readmit", comeback)
    table.wait_until(deadline)
    table.send("readmit", comeback)
    with ape.reverts(game.WrongPhase, phase=Phase.COUNCIL):
        table.send("readmit", comeback)


@pytest.mark.rule("R1")
def test_nobody_returns_in_the_middle_of_a_day(table, game):
    table.run_out()
    with ape.reverts(game.WrongPhase, phase=Phase.DISCUSSION):
        table.send("readmit", Comeback(seats=1))


def test_the_councils_clock_is_not_restarted_for_nobody(table, game):
    table.until(Phase.DUSK).run_out()
    with ape.reverts(game.NobodyReturns):
        table.send("readmit", Comeback())


@pytest.mark.rule("R1")
@pytest.mark.parametrize("fall", ["take", "purge"])
def test_a_bond_that_comes_a_turn_late_brings_nobody_back(table, fall):
    getattr(table, fall)(seat := table.innocents[0])
    table.until(Phase.HUNT).close()
    table.reenter(seat)
    assert (table.settle().returns, seat in table.record.living) == ({}, False)


@pytest.mark.rule("R1")
def test_a_player_returns_once_a_game(table):
    bring_back(table, seat := table.innocents[0]).purge(seat)
    table.reenter(seat)
    table.settle()
    assert seat not in table.record.living


@pytest.mark.rule("R1", "E1")
@pytest.mark.parametrize("last_turn", ["day", "night"])
def test_if_that_turn_ends_the_game_nobody_returns_and_the_bond_is_not_taken(
    table, bank, last_turn
):
    table.speak(table.seeress)
    if last_turn == "night":
        table.day_two()
    table.eliminate(*table.wolves[:3])
    bank.deposit(wallet := table.wallets[table.wolves[2]], TOKEN)
    table.reenter(table.wolves[2])
    table.eliminate(table.wolves[3])
    result = table.finish()
    assert (result.outcome, result.returns) == (Outcome.INNOCENTS, {})
    assert bank.account(wallet).deposit == TOKEN


@pytest.mark.rule("R1", "E2")
def test_a_return_is_no_elimination_and_a_void_game_takes_no_bond(table, bank):
    bank.deposit(wallet := table.wallets[seat := table.innocents[0]], TOKEN)
    assert bring_back(table, seat).finish().outcome is Outcome.VOID
    assert (table.record.day, bank.account(wallet).deposit) == (4, TOKEN)


@pytest.mark.rule("R1")
def test_a_ticket_without_consent_has_no_way_back(new_table, game):
    table = new_table(terms=Terms(reentry_bond=False)).deal()
    with ape.reverts(game.NoWayBack, seat=(seat := table.innocents[0])):
        bring_back(table, seat).settle()


@pytest.mark.rule("R1", "M3")
def test_nor_has_a_friendly_without_re_entry(new_friendly, game):
    table = new_friendly(reentry=False).deal()
    with ape.reverts(game.NoWayBack, seat=(seat := table.innocents[0])):
        bring_back(table, seat).settle()


@pytest.mark.rule("R2")
def test_in_a_standard_game_the_bond_comes_from_the_deposit_and_joins_the_award(
    table, bank, developers
):
    bank.deposit(wallet := table.wallets[seat := table.innocents[0]], 3 * TOKEN)
    bank.deposit(other := table.wallets[table.seeress], TOKEN)
    win(bring_back(table, seat), seat)
    assert bank.deposits([wallet, other]) == [2 * TOKEN, TOKEN]
    assert sum(bank.awards(table.wallets).values()) == 12_375 * TOKEN // 1000
    assert (bank.balance(developers), bank.supply) == (1_625 * TOKEN // 1000, 17 * TOKEN)


@pytest.mark.rule("R2")
def test_in_a_staked_game_it_comes_on_top_of_the_stake(staked, bank):
    first, second, *_ = staked.innocents
    for seat in (first, second):
        bank.deposit(staked.wallets[seat], TOKEN)
        bring_back(staked, seat)
    win(staked, first)
    assert (bank.deposits(staked.wallets), bank.bond) == ([0] * 13, 26 * TOKEN)
    assert sum(bank.awards(staked.wallets).values()) == 28 * TOKEN


@pytest.mark.rule("R1", "R2", "M2")
def test_in_a_friendly_it_is_posted_and_goes_back_if_it_was_not_used(friendly, bank, lobbies):
    *returning, hopeful = friendly.innocents
    for seat in friendly.innocents:
        friendly.lobby.post_bond(friendly.wallets[seat])
    for seat in returning:
        bring_back(friendly, seat)
    win(friendly, returning[0])
    assert sum(bank.awards(friendly.wallets).values()) == 7 * TOKEN * 7 // 8 + 2 * TOKEN
    with ape.reverts(lobbies.NothingToRefund):
        friendly.lobby.refund(friendly.wallets[returning[0]])
    friendly.lobby.refund(wallet := friendly.wallets[hopeful])
    assert (bank.balance(wallet), bank.balance(lobbies), bank.bond) == (TOKEN, 0, 7 * TOKEN)


@pytest.mark.rule("R2")
def test_an_oracle_that_lets_a_player_back_without_the_bond_pays_it(friendly, bank):
    win(bring_back(friendly, seat := friendly.innocents[0]), seat)
    assert sum(bank.awards(friendly.wallets).values()) == 7 * TOKEN * 7 // 8 + TOKEN
    assert bank.bond == 6 * TOKEN


@pytest.mark.rule("R3")
@pytest.mark.parametrize(("pack", "expected"), [(0b00001, 400), (0b01111, 1600)])
def test_the_odds_of_returning_as_a_nightwolf_are_the_packs_share_of_the_living(
    table, pack, expected
):
    """Five live. The dead nightwolves do not count, nor does one who returns for the other."""
    standing = Standing(0b11111, fell_by_night=0b11 << 5, roles=Roles(pack | 0b111 << 6))
    moves = [table.sign(Kind.REENTER, seat).as_secret for seat in (5, 6)]
    games = (Hidden(secret.to_bytes(32), bytes(32), []) for secret in range(2000))
    lots = [rules.dusk(hidden, standing, moves) for hidden in games]
    for seat in (5, 6):
        assert abs(sum(lot.factions >> seat & 1 for lot in lots) - expected) < 59  # p = 0.001
    assert {lot.factions >> 5 for lot in lots} == {0b00, 0b01, 0b10, 0b11}


@pytest.mark.rule("R3", "R4")
def test_one_who_returns_as_a_nightwolf_hunts_with_the_pack(returned):
    table, seat = returned("seeress", Role.NIGHTWOLF)
    table.hunt(seat, prey := table.innocents[0])
    assert table.settle().returns == {seat: Role.NIGHTWOLF}
    assert table.record.days[1].taken == {prey}
    assert table.record.verdict.roles.seeresses == to_bits([seat])  # As dealt.


@pytest.mark.rule("R3", "R4")
def test_a_nightwolf_who_returns_as_an_innocent_hunts_no_more(returned):
    table, seat = returned("wolf", Role.INNOCENT)
    table.hunt(seat, table.seeress)
    assert table.settle().returns == {seat: Role.INNOCENT}
    assert (table.record.days[1].taken, table.record.verdict.turned) == (set(), 0)


@pytest.mark.rule("R3")
@pytest.mark.parametrize("role", ["seeress", "doctor"])
def test_nobody_returns_as_a_seeress_or_a_doctor(returned, role):
    table, seat = returned(role, Role.INNOCENT)
    _, seeresses, doctors = table.oracle.roles
    assert to_seats(seeresses | doctors) == {table.seeress, *table.doctors} - {seat}


@pytest.mark.rule("R4")
@pytest.mark.parametrize("faction", [Role.NIGHTWOLF, Role.INNOCENT])
def test_the_new_faction_is_on_chain_only_under_the_seats_own_pad(returned, faction):
    table, seat = returned("seeress", faction)
    pad_bit = table.keys[seat].entry.pad[31] >> 3 & 1
    assert table.record.days[1].dusk.factions == (pad_bit ^ (faction is Role.NIGHTWOLF)) << seat


@pytest.mark.rule("R4", "P7")
def test_the_count_with_a_purge_leaves_out_those_who_returned(table):
    bring_back(table, table.wolves[0]).purge(seat := table.innocents[0])
    assert table.record.days[-1].purge == Purge(seat, False, nightwolves=3, innocents=8)
    assert table.settle().outcome is Outcome.VOID


@pytest.mark.rule("R4", "P7")
def test_purging_one_who_returned_shows_their_new_faction(returned):
    table, seat = returned("seeress", Role.NIGHTWOLF)
    table.purge(seat)
    assert table.record.days[-1].purge == Purge(seat, True, nightwolves=3, innocents=3)
    assert table.settle().returns == {seat: Role.NIGHTWOLF}
