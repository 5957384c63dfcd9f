"""What a game cost, read from the chain's receipts."""

from contextlib import aclosing
from typing import NamedTuple

from hexbytes import HexBytes

from nightwolf_client.chain.contracts import NIGHTWOLF
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Node


class Cost(NamedTuple):
    step: str
    """The contract function that was called."""
    gas: int


async def game_costs(url: str, deployment: Deployment, game: int) -> list[Cost]:
    """One for each of the game's transactions: every one of them leaves a log."""
    costs = []
    async with aclosing(Node(f"{url}/rpc")) as node:
        logs = await node.logs(deployment.nightwolf, game=game)
        for each in dict.fromkeys(f"0x{log.transaction.hex()}" for log in logs):
            transaction, receipt = await node.batch(
                ("eth_getTransactionByHash", each), ("eth_getTransactionReceipt", each)
            )
            step = NIGHTWOLF.function_of(HexBytes(transaction["input"]))
            costs.append(Cost(step or "unknown", int(receipt["gasUsed"], 16)))
    return costs
