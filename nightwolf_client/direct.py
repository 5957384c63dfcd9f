"""Going to the contracts without the server."""

import asyncio
from typing import Self

from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Node
from nightwolf_client.chain.sender import Sender
from nightwolf_client.chain.structs import Kind, Phase
from nightwolf_client.errors import Refused, Unreachable
from nightwolf_client.protocol import Move
from nightwolf_client.wallet import KeyWallet

_LOOK_EVERY = 0.25


class Payer:
    """A node, and a key with ETH for gas. Use it as `async with Payer(url, wallet) as payer`."""

    node: Node
    sender: Sender

    def __init__(self, node_url: str, wallet: KeyWallet) -> None:
        self._url, self._wallet = node_url.strip(), wallet

    async def __aenter__(self) -> Self:
        self.node = Node(self._url)
        try:
            chain_id = int(await self.node.request("eth_chainId"), 16)
        except BaseException:
            await self.node.aclose()
            raise
        self.sender = Sender(self.node, self._wallet.key, chain_id)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.node.aclose()


async def submit(payer: Payer, deployment: Deployment, roster: bytes, move: Move) -> None:
    if move.kind is Kind.NOMINATE:
        await payer.sender.send(
            deployment.on_game("nominate", move.game, roster, move.as_nomination)
        )
    else:
        await payer.sender.send(deployment.on_game("postBallot", move.game, roster, move.as_sealed))


async def open_when_due(payer: Payer, deployment: Deployment, ballot: Move) -> None:
    """Opens a posted ballot once the vote has closed. It asks the payer's node, not the server."""
    while True:
        try:
            phase, day, *_ = await payer.node.call(deployment.on_game("status", ballot.game))
            if (day, phase) != (ballot.day, Phase.VOTE):
                opening = deployment.on_game("openBallot", ballot.game, ballot.as_opening)
                return await payer.sender.send(opening)
        except Refused:  # A later ballot stands, or the reveal is over.
            return None
        except Unreachable:
            pass
        await asyncio.sleep(_LOOK_EVERY)
