"""JSON-RPC for clients. The node's own port has methods that rewrite the chain."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from nightwolf_client.chain.node import Node

METHODS = frozenset(
    {
        "eth_blockNumber",
        "eth_call",
        "eth_chainId",
        "eth_estimateGas",
        "eth_gasPrice",
        "eth_getBalance",
        "eth_getBlockByNumber",
        "eth_getCode",
        "eth_getLogs",
        "eth_getStorageAt",
        "eth_getTransactionByHash",
        "eth_getTransactionCount",
        "eth_getTransactionReceipt",
        "eth_maxPriorityFeePerGas",
        "eth_sendRawTransaction",
    }
)
_CALL_GAS = 1_000_000
_NOT_OFFERED = {"code": -32601, "message": "This server does not offer that method."}


class RpcCall(BaseModel):
    id: int | str | None = None
    method: str
    params: list[Any] = []

    def for_node(self) -> dict[str, Any]:
        """The node mines nothing while it runs a call, so each gets little gas, no overrides."""
        params = self.params
        if (
            self.method in ("eth_call", "eth_estimateGas")
            and params
            and isinstance(params[0], dict)
        ):
            params = [params[0] | {"gas": hex(_CALL_GAS)}, *params[1:2]]
        return {"jsonrpc": "2.0", "id": self.id, "method": self.method, "params": params}


async def answer(node: Node, calls: Sequence[RpcCall]) -> list[Any]:
    allowed = [call.for_node() for call in calls if call.method in METHODS]
    refused = (call.id for call in calls if call.method not in METHODS)
    replies = await node.post(allowed) if allowed else []
    return [*replies, *({"jsonrpc": "2.0", "id": each, "error": _NOT_OFFERED} for each in refused)]
