"""Transactions from a key that this process holds."""

import asyncio
from typing import Any

from eth_account import Account

from nightwolf_client.chain.contracts import Call
from nightwolf_client.chain.node import Node
from nightwolf_client.errors import Unreachable

_PATIENCE = 120
_GAS_CAP = 2**24
"""The most that one transaction may use (EIP-7825)."""


class Sender:
    def __init__(self, node: Node, key: bytes, chain_id: int) -> None:
        self._node, self._chain_id = node, chain_id
        self._account = Account.from_key(key)
        self._one_at_a_time = asyncio.Lock()
        self.address: str = self._account.address

    async def send(self, call: Call) -> None:
        """Returns once the call is mined. One that would revert raises `Refused`, unsent."""
        await self.transact(call.address, call.data)

    async def transact(self, to: str | None, data: bytes, value: int = 0) -> dict[str, Any]:
        """Any transaction, and its receipt. With no `to`, it creates a contract."""
        call = _call(to, data, value)
        async with self._one_at_a_time:
            gas, price, tip, nonce = await self._node.batch(
                ("eth_estimateGas", call | {"from": self.address}, "pending"),
                ("eth_gasPrice",),
                ("eth_maxPriorityFeePerGas",),
                ("eth_getTransactionCount", self.address, "pending"),
            )
            fees = {"maxFeePerGas": 2 * int(price, 16) + int(tip, 16), "maxPriorityFeePerGas": tip}
            # A move that a player submits directly meanwhile can make a batch cost more.
            limits = {
                "gas": min(int(gas, 16) * 3 // 2, _GAS_CAP),
                "nonce": nonce,
                "chainId": self._chain_id,
            }
            signed = self._account.sign_transaction(call | fees | limits)
            sent = await self._node.request(
                "eth_sendRawTransaction", signed.raw_transaction.to_0x_hex()
            )
        receipt = await self._receipt(sent)
        if int(receipt["status"], 16) != 1:
            if to:
                await self.rehearse(to, data)  # The contract's own reason, if it still has one.
            raise Unreachable(f"Transaction {sent} was overtaken, and failed. Try again.")
        return receipt

    async def rehearse(self, to: str, data: bytes) -> None:
        """Raises `Refused` if the call would revert."""
        await self._node.request(
            "eth_estimateGas", _call(to, data) | {"from": self.address}, "pending"
        )

    async def has_pending(self) -> bool:
        """Whether a transaction from this key, even from before a restart, is yet to be mined."""
        asked = (("eth_getTransactionCount", self.address, at) for at in ("pending", "latest"))
        async with self._one_at_a_time:
            sent, mined = await self._node.batch(*asked)
        return bool(sent != mined)

    async def _receipt(self, transaction: str) -> dict[str, Any]:
        pause, waited = 0.002, 0.0
        while waited < _PATIENCE:
            if receipt := await self._node.request("eth_getTransactionReceipt", transaction):
                return dict(receipt)
            await asyncio.sleep(pause)
            pause, waited = min(2 * pause, 1), waited + pause
        raise Unreachable(f"Transaction {transaction} was not mined within {_PATIENCE} s.")


def _call(to: str | None, data: bytes, value: int = 0) -> dict[str, str]:
    return {"data": f"0x{data.hex()}", "value": hex(value)} | ({"to": to} if to else {})
