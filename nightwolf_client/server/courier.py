"""Sends what players have signed, at the operator's cost, so that they need no ETH."""

import asyncio

from nightwolf_client.chain.contracts import LOBBIES, PROFILES, TREASURY, Call
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.sender import Sender
from nightwolf_client.errors import Refused
from nightwolf_client.protocol import Faucet, Relayed
from nightwolf_client.server.link import RateLimit

_GAS_MONEY = 10**18
_LONGEST_CALL = 1_024
"""Bytes. The calls below need half of it, and padding would only burn gas."""


class Courier:
    """The oracle's key sends these, so only functions that ignore their caller may be listed."""

    def __init__(self, deployment: Deployment, sender: Sender) -> None:
        self._deployment, self._sender = deployment, sender
        self._limit = RateLimit(300, seconds=60)
        self._one_at_a_time = asyncio.Lock()
        """So that a game's next step never waits behind more than one of these."""
        self._carried = {
            deployment.profiles: (PROFILES, {"signUp"}),
            deployment.treasury: (TREASURY, {"deposit", "giveNotice", "withdraw"}),
            deployment.lobbies: (LOBBIES, {"post", "postBond", "takeBack", "cancel", "refund"}),
        }

    async def carry(self, call: Relayed, now: int) -> None:
        contract, functions = self._carried.get(call.to, (PROFILES, set()))
        function = contract.function_of(call.data)
        if function not in functions or len(call.data) > _LONGEST_CALL:
            raise Refused("NotRelayed")
        # A bond costs its sender a token, and has a deadline that others must not make it miss.
        await self._send(call.to, call.data, None if function == "postBond" else now)

    async def send(self, call: Call, now: int) -> None:
        await self._send(call.address, call.data, now)

    async def pour(self, asked: Faucet, now: int) -> None:
        """Anywhere but on the local chain, the Treasury refuses before any ETH is sent."""
        await self.send(self._deployment.on_treasury("faucet", asked.to, asked.amount), now)
        if asked.with_gas:
            async with self._one_at_a_time:
                await self._sender.transact(asked.to, b"", _GAS_MONEY)

    async def _send(self, to: str, data: bytes, counted_at: int | None) -> None:
        await self._sender.rehearse(to, data)  # What would fail uses up nobody's turn.
        if counted_at is not None:
            self._limit.spend(counted_at)
        async with self._one_at_a_time:
            await self._sender.transact(to, data)
