"""Who may play for tokens among strangers. On the local chain, the oracle attests everyone."""

import asyncio
from collections.abc import Collection

from eth_utils.crypto import keccak

from nightwolf_client.chain.attestations import Registry
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Node
from nightwolf_client.chain.sender import Sender
from nightwolf_client.errors import Refused


class Registrar:
    def __init__(self, node: Node, deployment: Deployment, sender: Sender) -> None:
        self._node, self._deployment, self._sender = node, deployment, sender
        self._one_at_a_time = asyncio.Lock()
        self._registry: Registry | None = None

    async def welcome(self, wallet: str) -> None:
        """At sign-up, since an attestation just before a game would hint at who is in it."""
        if self._deployment.is_local:
            async with self._one_at_a_time:
                registry = self._registry or await Registry.read(self._node, self._deployment)
                self._registry = registry
                if await registry.latest(wallet) is None:
                    await registry.issue(self._sender, wallet, keccak(hexstr=wallet))

    async def admit(self, wallet: str, until: int, now: int) -> None:
        """Refuses a wallet that would void its game, if that opened at any time up to `until`."""
        if await self.unattested([wallet], until):
            await self.welcome(wallet)  # It may have signed up straight at the contract.
            if await self.unattested([wallet], until):
                is_attested = not await self.unattested([wallet], now)
                raise Refused("AttestationEnding" if is_attested else "NotAttested")

    async def unattested(self, wallets: Collection[str], time: int) -> set[str]:
        vet = self._deployment.on_identity
        if await self._node.call(vet("vet", list(wallets), time)):
            return set()
        answers = await self._node.calls([vet("vet", [wallet], time) for wallet in wallets])
        return {wallet for wallet, passes in zip(wallets, answers, strict=True) if not passes}
