"""Sends what players have signed, at the operator's cost, so that they need no ETH."""

import asyncio

from eth_utils.address import to_checksum_address

from nightwolf_client.chain.contracts import COURT, LOBBIES, PROFILES, TOURNAMENTS, TREASURY, Call
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.sender import Sender
from nightwolf_client.errors import Refused
from nightwolf_client.protocol import Faucet, Relayed
from nightwolf_client.server.link import RateLimit
from nightwolf_client.server.registrar import Registrar

_GAS_MONEY = 10**18
_LONGEST_CALL = 1_024
"""Bytes. Most of the calls below need half of it, and padding would only burn gas."""
_LONGER_CALLS = {"file": 15_500, "reply": 15_500, "close": 3_000}
"""These carry a verdict of up to 64 players, and two of them a plea."""
_FOR_JURORS = "enlist", "resign", "returnStake"
_URGENT = "postBond", "file", "reply"
"""Each has a deadline that others must not make it miss, and takes a bond or answers one."""
_MOST_WAITING = 300


class Courier:
    """The oracle's key sends these, so only functions that ignore their caller may be listed."""

    def __init__(self, deployment: Deployment, sender: Sender, registrar: Registrar) -> None:
        self._deployment, self._sender, self._registrar = deployment, sender, registrar
        self._limit = RateLimit(300, seconds=60)
        self._one_at_a_time = asyncio.Lock()
        """So that a game's next step never waits behind more than one of these."""
        self._waiting = 0
        self._carried = {
            deployment.profiles: (PROFILES, {"signUp", "setAwardAddress"}),
            deployment.treasury: (TREASURY, {"deposit", "giveNotice", "withdraw"}),
            deployment.lobbies: (LOBBIES, {"post", "postBond", "takeBack", "cancel", "refund"}),
            deployment.court: (COURT, {*_FOR_JURORS, "file", "reply", "close"}),
            deployment.tournaments: (TOURNAMENTS, {"create", "enter", "leave", "refund"}),
        }

    async def carry(self, call: Relayed, now: int) -> None:
        contract, functions = self._carried.get(call.to, (PROFILES, set()))
        function = contract.function_of(call.data) or ""
        if function not in functions or len(call.data) > _LONGER_CALLS.get(function, _LONGEST_CALL):
            raise Refused("NotRelayed")
        await self._send(call.to, call.data, None if function in _URGENT else now)
        if function == "signUp":
            await self._registrar.welcome(to_checksum_address(call.data[16:36]))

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
        if counted_at is None:
            await self._sender.transact(to, data)
            return
        if self._waiting >= _MOST_WAITING:
            raise Refused("TooFast")
        self._limit.spend(counted_at)
        self._waiting += 1
        try:
            async with self._one_at_a_time:
                await self._sender.transact(to, data)
        finally:
            self._waiting -= 1
