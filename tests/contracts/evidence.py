"""What a proof of omission needs, as anyone can read it from a settled game's transactions."""

from nightwolf_client.chain import rules
from nightwolf_client.chain.saga import Evidence
from nightwolf_client.chain.structs import Dawn


def evidence(table, day):
    days = table.record.days
    hashes = [(each.dawn or Dawn()).moves_hash for each in days]
    leaves = [rules.leaf(each.poll, moves) for each, moves in zip(days, hashes, strict=True)]
    chosen = days[day - 1]
    moves = table.oracle.secret_moves(day) if chosen.dawn else []
    return Evidence(leaves, chosen.poll, hashes[day - 1], list(chosen.recasts), table.secret, moves)
