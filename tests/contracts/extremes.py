"""The longest and the fullest games that the rules allow, and what their transactions cost."""

from collections import Counter

from nightwolf_client import Kind, Phase
from nightwolf_client.chain.structs import NOBODY

GAS_CAP = 2**24
"""On one transaction (EIP-7825)."""
CALLDATA_CAP = 128 * 1024 - 256
"""Nodes pass on transactions of up to 128 KiB, envelope and all."""
CROWDED = {"seats": 64, "nightwolves": 31, "seeresses": 17, "doctors": 16}
"""Every seat has a role whose moves the audit must play out."""


def send_every_secret_move(table, seats):
    """None of them takes anyone."""
    living = sorted(table.record.living)
    for seat in seats:
        table.hunt(seat, NOBODY)
        table.scan(seat, living[living.index(seat) - 1])
        table.play(Kind.FEINT, seat)
        table.protect(seat, seat)


def hold_a_tied_vote(table):
    """Everyone nominates themselves, and votes for themselves with a second ballot."""
    living = sorted(table.record.living)
    table.put_to_vote(*living)
    for seat in living:
        table.vote(seat, seat, number=1)


def play_the_longest_game(table, *, is_busy):
    """Every sixth turn takes one player, and each comes back once, until two are left.

    In a busy game every living seat also makes every move that it can, every day.
    """
    record = table.record
    while record.phase is not Phase.ENDED:
        for seat in record.fell_by_night - record.returned:
            table.lobby.post_bond(table.wallets[seat])
            table.reenter(seat)
        if is_busy and record.day > 1:
            hold_a_tied_vote(table)
        table.until(Phase.HUNT)
        if is_busy:
            send_every_secret_move(table, record.living)
        if record.day % 3 == 0:
            table.hunt(min(table.pack), prey := _next_prey(table), number=1)
            table.protect(prey, min(record.living - {prey}), number=1)
        table.close()


def _next_prey(table):
    """From the larger faction, so that neither dies out."""
    factions = sorted([table.pack, table.record.living - table.pack], key=len, reverse=True)
    unreturned = [faction - table.record.returned for faction in factions]
    return min(unreturned[0] or unreturned[1] or factions[0])


def worst(table):
    """For each function: how often it was called, its most gas, and its most calldata."""
    calls = Counter(function for function, _ in table.sent)
    return {
        name: (
            count,
            max(receipt.gas_used for function, receipt in table.sent if function == name),
            max(receipt.calldata_bytes for function, receipt in table.sent if function == name),
        )
        for name, count in calls.items()
    }


def check_and_print(table):
    """`ape test -s` shows the table."""
    rows = worst(table)
    lines = [f"{'':<16}{'calls':>7}{'most gas':>12}{'most bytes':>12}"]
    lines += [f"{name:<16}{n:>7,}{gas:>12,}{size:>12,}" for name, (n, gas, size) in rows.items()]
    print("", *lines, sep="\n")  # noqa: T201
    assert max(gas for _, gas, _ in rows.values()) < GAS_CAP
    assert max(size for _, _, size in rows.values()) < CALLDATA_CAP
