"""Sends what players have signed, at the operator's cost, so that they need no ETH."""

from nightwolf_client.chain.contracts import LOBBIES, PROFILES, TREASURY
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.sender import Sender
from nightwolf_client.errors import Refused
from nightwolf_client.protocol import Faucet, Relayed

_GAS_MONEY = 10**18
_LONGEST_CALL = 1_024
"""Bytes. The calls below need half of it, and padding would only burn gas."""


class Courier:
    """The oracle's key sends these, so only functions that ignore their caller may be listed."""

    def __init__(self, deployment: Deployment, sender: Sender) -> None:
        self._deployment, self._sender = deployment, sender
        self._carried = {
            deployment.profiles: (PROFILES, {"signUp"}),
            deployment.treasury: (TREASURY, {"deposit", "giveNotice", "withdraw"}),
            deployment.lobbies: (LOBBIES, {"post", "postBond", "takeBack", "cancel", "refund"}),
        }

    async def carry(self, call: Relayed) -> None:
        contract, functions = self._carried.get(call.to, (PROFILES, set()))
        if contract.function_of(call.data) not in functions or len(call.data) > _LONGEST_CALL:
            raise Refused("NotRelayed")
        await self._sender.transact(call.to, call.data)

    async def pour(self, asked: Faucet) -> None:
        """Anywhere but on the local chain, the Treasury refuses before any ETH is sent."""
        await self._sender.send(self._deployment.on_treasury("faucet", asked.to, asked.amount))
        if asked.with_gas:
            await self._sender.transact(asked.to, b"", _GAS_MONEY)
