"""Transactions and time over plain RPC to Ape's anvil, many times faster than through Ape."""

import asyncio
import json
from contextlib import contextmanager
from functools import cache
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from ape import chain, project
from ape.api.address import BaseAddress
from ape.contracts import ContractInstance
from ape.exceptions import CustomError, ProviderError
from eth_abi import abi
from eth_utils import is_hex_address, keccak, to_checksum_address
from ethpm_types.abi import ErrorABI
from hexbytes import HexBytes

from nightwolf_client.chain.structs import Signature
from nightwolf_client.wallet import KeyWallet, sign

GAS = 30_000_000  # A whole block. Without it, anvil would run each call first to estimate it.
BUILT_IN_ERRORS = [
    ErrorABI(name="Error", inputs=[{"name": "message", "type": "string"}]),
    ErrorABI(name="Panic", inputs=[{"name": "code", "type": "uint256"}]),
]


class Receipt(NamedTuple):
    logs: list[dict]
    timestamp: int
    block_number: int
    block_hash: bytes
    gas_used: int
    calldata_bytes: int

    def emitted(self, name):
        """The arguments of each event of this name, in the order of its declaration."""
        found = ((_events().get(bytes(log["topics"][0])), log) for log in self.logs)
        return [_arguments(event, log) for event, log in found if event and event.name == name]


def read(contract, function, *arguments):
    """A view function's result at the latest block. A struct is a plain tuple."""
    method, call = _encode(contract, function, arguments)
    output = HexBytes(_request("eth_call", call, "latest"))
    values = _decode([each.canonical_type for each in method.outputs], output)
    return values[0] if len(values) == 1 else values


def send(contract, function, *arguments, sender, value=0):
    """Mines a call from a test account. A revert is mined too, and raised for `ape.reverts`."""
    call = _encode(contract, function, arguments)[1] | {"from": sender.address}
    mined = _mine(call | {"value": hex(value)}, contract.contract_type)
    block = _request("eth_getBlockByHash", mined["blockHash"], False)
    return Receipt(
        logs=list(map(_log, mined["logs"])),
        timestamp=int(block["timestamp"], 16),
        block_number=int(block["number"], 16),
        block_hash=bytes(HexBytes(block["hash"])),
        gas_used=int(mined["gasUsed"], 16),
        calldata_bytes=len(HexBytes(call["data"])),
    )


def create(name, *arguments, sender):
    """Deploys one of the project's contracts, by its name, or else a compiled one."""
    compiled = project.get_contract(name).contract_type if isinstance(name, str) else name
    types = [each.canonical_type for each in compiled.constructor.inputs]
    data = compiled.deployment_bytecode.bytecode + abi.encode(types, _addressed(arguments)).hex()
    mined = _mine({"from": sender.address, "data": data}, compiled)
    return ContractInstance(_checksummed(mined["contractAddress"]), compiled)


@contextmanager
def chain_id(number):
    """For a while, the chain goes by another id."""
    usual = int(_request("eth_chainId"), 16)
    _request("anvil_setChainId", number)
    _request("anvil_autoImpersonateAccount", True)  # Its own accounts sign for the old id.
    try:
        yield
    finally:
        _request("anvil_autoImpersonateAccount", False)
        _request("anvil_setChainId", usual)


def next_timestamp():
    return int(_request("eth_getBlockByNumber", "pending", False)["timestamp"], 16)


def set_next_timestamp(timestamp):
    _request("evm_setNextBlockTimestamp", timestamp)


def mine(blocks=1):
    _request("anvil_mine", blocks)


def signed(wallet, message):
    """A wallet's signature of a typed message, as the contracts take it."""
    return Signature.split(asyncio.run(sign(wallet, message)))


@cache
def _connection(uri):
    return HTTPConnection(urlsplit(uri).netloc, timeout=60)


def _request(method, *params):
    connection = _connection(chain.provider.uri)
    body = json.dumps({"jsonrpc": "2.0", "id": 0, "method": method, "params": params})
    connection.request("POST", "/", body.encode(), {"Content-Type": "application/json"})
    reply = json.load(connection.getresponse())
    if "error" in reply:
        raise ProviderError(f"{method}: {reply['error']['message']}")
    return reply["result"]


def _mine(transaction, compiled):
    mined = _request("eth_sendTransactionSync", transaction | {"gas": hex(GAS)})
    if not int(mined["status"], 16):
        output = _request("ots_getTransactionError", mined["transactionHash"])
        raise _error(compiled, HexBytes(output or b""))
    return mined


@cache
def _selector(signature):
    return keccak(text=signature)[:4]


_checksummed = cache(to_checksum_address)


def _encode(contract, function, arguments):
    method = _method(contract, function, len(arguments))
    # A string may be given as bytes, which need not be UTF-8.
    types = [
        "bytes" if each.type == "string" and isinstance(given, bytes) else each.canonical_type
        for each, given in zip(method.inputs, arguments, strict=True)
    ]
    data = _selector(method.selector) + abi.encode(types, _addressed(arguments))
    return method, {"to": contract.address, "data": f"0x{data.hex()}"}


def _method(contract, function, arity):
    methods = contract.contract_type.methods
    [method] = [each for each in methods if each.name == function and len(each.inputs) == arity]
    return method


def _decode(types, data):
    def checksummed(value):
        if isinstance(value, tuple):
            return tuple(map(checksummed, value))
        return _checksummed(value) if isinstance(value, str) and is_hex_address(value) else value

    return checksummed(abi.decode(types, data))


@cache
def _events():
    compiled = project.manifest.contract_types.values()
    return {keccak(text=event.selector): event for each in compiled for event in each.events}


def _arguments(event, log):
    indexed = [each.canonical_type for each in event.inputs if each.indexed]
    others = [each.canonical_type for each in event.inputs if not each.indexed]
    topics = iter(_decode(indexed, b"".join(log["topics"][1:])))
    data = iter(_decode(others, log["data"]))
    return tuple(next(topics if each.indexed else data) for each in event.inputs)


def _addressed(value):
    """An account, a wallet or a contract stands for its address."""
    if isinstance(value, tuple | list):
        return [_addressed(each) for each in value]
    return value.address if isinstance(value, BaseAddress | KeyWallet) else value


def _log(log):
    return (
        log
        | {key: int(log[key], 16) for key in ("blockNumber", "logIndex", "transactionIndex")}
        | {key: HexBytes(log[key]) for key in ("blockHash", "transactionHash", "data")}
        | {"address": _checksummed(log["address"]), "topics": list(map(HexBytes, log["topics"]))}
    )


def _error(called, output):
    """Always a `CustomError`, as `ape.reverts(game.TooEarly)` accepts every other kind."""
    compiled = [called, *project.manifest.contract_types.values()]
    known = [error for each in compiled for error in each.errors] + BUILT_IN_ERRORS
    error = next((each for each in known if _selector(each.selector) == output[:4]), None)
    if error is None:
        return CustomError(ErrorABI(name="Unknown"), {"output": output.to_0x_hex()})
    # Ape makes a class for each contract's copy of an error, and the data does not say whose it is.
    copies = tuple(
        each
        for each in CustomError.__subclasses__()
        if "contract" in vars(each) and each.abi.selector == error.selector
    )
    inputs = chain.provider.network.ecosystem.decode_calldata(error, output[4:])
    raised = type(error.name, copies or (CustomError,), {})(error, inputs)
    if error.name == "Error":
        raised.revert_message = inputs["message"]
    return raised
