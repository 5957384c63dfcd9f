"""Every legal game fits the chain's limits on code, gas and calldata. `-s` prints the figures."""

import pytest

from nightwolf_client import Kind, Outcome, Phase
from nightwolf_client.server.oracle import PAGE_BYTES
from scripts.manifest import CONTRACTS
from tests.contracts.extremes import (
    CROWDED,
    check_and_print,
    hold_a_tied_vote,
    play_the_longest_game,
    send_every_secret_move,
    worst,
)

pytestmark = pytest.mark.as_built


@pytest.mark.parametrize("name", CONTRACTS)
def test_a_contract_is_small_enough_to_deploy(project, name):
    compiled = project.get_contract(name).contract_type
    assert len(compiled.get_runtime_bytecode()) <= 24_576  # EIP-170
    assert len(compiled.get_deployment_bytecode()) <= 49_152  # EIP-3860


def test_gas_per_ballot_does_not_rise_with_the_size_of_the_table(new_friendly):
    """Sealing and revealing, with every seat voting."""
    per_ballot = {}
    for seats in (7, 13, 32, 64):
        table = new_friendly(seats, seats=seats).deal().put_to_vote(0, 1)
        for seat in range(seats):
            table.vote(seat, seat % 3 % 2)
        per_ballot[seats] = (table.close().gas_used + table.close().gas_used) // seats
    print(f"\nGas per ballot, by seats: {per_ballot}")  # noqa: T201
    assert list(per_ballot.values()) == sorted(per_ballot.values(), reverse=True)
    assert per_ballot[13] < 22_000


@pytest.mark.rule("E2", "R1")
def test_the_longest_legal_game_settles_and_pays(new_friendly):
    table = new_friendly(**CROWDED).deal()
    play_the_longest_game(table, is_busy=False)
    assert (table.record.day, len(table.record.returned)) == (378, 64)
    table.speak(*table.record.living)
    assert table.finish().outcome is Outcome.TRUCE
    check_and_print(table)


def test_the_fullest_page_settles(new_friendly):
    """It is the first page and the last, so it also has the deal, the tickets and 64 markers."""
    table = new_friendly(**CROWDED).deal()
    table.speak(*range(64))
    while table.record.phase is not Phase.ENDED:
        send_every_secret_move(table.until(Phase.HUNT), range(33))
        for seat in range(33, 36):
            table.play(Kind.FEINT, seat)
        table.close()
    table.finish()
    pages, _, size = worst(table)["settle"]
    assert (pages, size > PAGE_BYTES) == (1, True)
    check_and_print(table)


def test_the_fullest_day_is_played_and_settled_and_the_most_winners_are_paid(new_friendly):
    table = new_friendly(seats=64, nightwolves=1, seeresses=32, doctors=31).deal()
    hold_a_tied_vote(table)
    for seat in range(64):
        table.post_ballot(seat, seat, number=2)
    send_every_secret_move(table.until(Phase.HUNT), range(64))
    table.send("endEarly", table.roster, table.readies())
    table.purge(table.wolves[0])
    assert len(table.finish().awards) == 63
    check_and_print(table)
