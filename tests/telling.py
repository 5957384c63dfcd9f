"""Logs that no chain made, for pasts that would take too long to play."""

from nightwolf_client import Mode
from nightwolf_client.chain.saga import Verdict
from nightwolf_client.chain.structs import Roles, to_bits
from nightwolf_client.server.althing.logs import Entry

WOLF, SEERESS, INNOCENT = 0, 4, 5
WALLETS = [f"0x{number:040}" for number in range(1, 71)]


def verdict(outcome, **changes):
    usual = dict.fromkeys(Verdict._fields, 0) | {
        "outcome": outcome,
        "mode": Mode.STANDARD,
        "roles": Roles(to_bits(range(4)), to_bits([SEERESS])),
        "players": WALLETS[:13],
        "eligible": to_bits(range(13)),
        "transcript": bytes(32),
    }
    return Verdict(**usual | changes)


async def teller(server):
    """Signs `WALLETS` up. Its `tell` gives the index an event, in the latest block."""
    index = server.althing.index

    async def tell(name, subject, *values):
        await index.sync()
        async with index.syncing:
            entry = Entry(name, subject, values, index.block, 1_000, bytes(32))
            await index.write([entry], index.reached)

    for wallet in WALLETS:
        await tell("SignedUp", int(wallet, 16), f"Player {wallet[-2:]}", wallet)
    return tell
