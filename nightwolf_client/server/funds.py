"""Makes sure that each stake and re-entry bond will be there at settlement.

The oracle's own bond answers for one that is not. A notice given after a check takes 24 hours, and
by then the ticket has expired and its game has been settled or is void.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.money import Account
from nightwolf_client.chain.node import Node
from nightwolf_client.chain.structs import ONE_TOKEN, Mode, Phase
from nightwolf_client.errors import Refused
from nightwolf_client.server.games import Games
from nightwolf_client.server.matchmaker import Matchmaker
from nightwolf_client.server.relay import Relay


class Funds:
    def __init__(
        self, node: Node, deployment: Deployment, games: Games, matchmaker: Matchmaker
    ) -> None:
        self._node, self._deployment = node, deployment
        self._games, self._matchmaker = games, matchmaker
        self._one_at_a_time = asyncio.Lock()

    @asynccontextmanager
    async def stake(self, wallet: str, amount: int, seats: int) -> AsyncIterator[None]:
        """Within this, the wallet's ticket may join the queue."""
        if not amount:
            yield
            return
        if amount < ONE_TOKEN:
            raise Refused("StakeTooSmall")
        async with self._reserving(wallet, amount):
            if await self._node.call(self._deployment.on_treasury("bond")) < amount * seats:
                raise Refused("BondTooSmall")
            yield

    @asynccontextmanager
    async def reentry_bond(self, relay: Relay, seat: int) -> AsyncIterator[None]:
        """Within this, the seat's re-entry may be taken."""
        game, wallet = relay.game, relay.game.sitters[seat].wallet
        if game.terms.mode is not Mode.FRIENDLY:
            async with self._reserving(wallet, ONE_TOKEN):
                yield
        elif await self._node.call(self._deployment.on_lobbies("hasBond", game.id, wallet)):
            yield
        else:
            raise Refused("NoBond")

    @asynccontextmanager
    async def _reserving(self, wallet: str, amount: int) -> AsyncIterator[None]:
        async with self._one_at_a_time:
            # In this order, a game that settles meanwhile is counted twice and never missed.
            reserved = self._reserved(wallet)
            account = Account(
                *await self._node.call(self._deployment.on_treasury("accountOf", wallet))
            )
            if account.free < reserved + amount:
                raise Refused("DepositTooSmall")
            yield

    def _reserved(self, wallet: str) -> int:
        in_games = (
            relay.game.terms.stake + ONE_TOKEN * relay.oracle.has_bonded(seat)
            for relay in self._games.relays.values()
            if relay.record.phase < Phase.SETTLED and relay.game.terms.mode.uses_deposits
            for seat, sitter in enumerate(relay.game.sitters)
            if sitter.wallet == wallet
        )
        return self._matchmaker.staked_by(wallet) + sum(in_games)
