"""Calls, events and errors of the compiled contracts, from the package's manifest."""

import json
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, NamedTuple

from eth_abi import abi
from eth_abi.codec import ABICodec
from eth_abi.decoding import StringDecoder
from eth_abi.registry import registry
from eth_utils.abi import (
    abi_to_signature,
    collapse_if_tuple,
    event_abi_to_log_topic,
    function_signature_to_4byte_selector,
    get_abi_input_types,
    get_abi_output_types,
)

from nightwolf_client.errors import Refused

MANIFEST = files(__package__) / "manifest.json"

# A contract takes any bytes for a string, and one bad log must not stop all who read it.
_lenient = registry.copy()  # type: ignore[no-untyped-call]
_lenient.unregister_decoder("string")
_replacing = StringDecoder(handle_string_errors="replace")  # type: ignore[no-untyped-call]
_lenient.register_decoder("string", _replacing)
_codec = ABICodec(_lenient)


class Event(NamedTuple):
    """Each event is indexed by one thing: a game, a tournament, or a wallet as a number.

    `game` is that, and `values` are the other arguments.
    """

    name: str
    game: int
    values: tuple[Any, ...]


class Call(NamedTuple):
    """A function of a deployed contract, with its arguments."""

    contract: "Contract"
    address: str
    function: str
    arguments: tuple[object, ...]

    @property
    def data(self) -> bytes:
        return self.contract.encode(self.function, *self.arguments)


class _Function(NamedTuple):
    selector: bytes
    inputs: list[str]
    outputs: list[str]


def _selector(entry: Any) -> bytes:
    return function_signature_to_4byte_selector(abi_to_signature(entry))


class Contract:
    """The codec for one contract. It knows no address and talks to no node."""

    def __init__(self, compiled: dict[str, Any]) -> None:
        self._bytecode = bytes.fromhex(compiled["bytecode"].removeprefix("0x"))
        self._constructor: list[str] = []
        self._functions: dict[str, _Function] = {}
        self.events: dict[bytes, tuple[str, list[str]]] = {}
        self.errors: dict[bytes, tuple[str, list[str]]] = {}
        for entry in compiled["abi"]:
            match entry["type"]:
                case "constructor":
                    self._constructor = get_abi_input_types(entry)
                case "function":
                    types = get_abi_input_types(entry), get_abi_output_types(entry)
                    self._functions[entry["name"]] = _Function(_selector(entry), *types)
                case "event":
                    values = [collapse_if_tuple(i) for i in entry["inputs"] if not i["indexed"]]
                    self.events[event_abi_to_log_topic(entry)] = entry["name"], values
                case "error":
                    self.errors[_selector(entry)] = entry["name"], get_abi_input_types(entry)

    def creation(self, *arguments: object) -> bytes:
        return self._bytecode + abi.encode(self._constructor, arguments)

    def at(self, address: str, function: str, *arguments: object) -> Call:
        return Call(self, address, function, arguments)

    def encode(self, function: str, *arguments: object) -> bytes:
        selector, inputs, _ = self._functions[function]
        return selector + abi.encode(inputs, arguments)

    def decode(self, function: str, output: bytes) -> Any:
        """A function's result: one value if it returns one, and otherwise a tuple."""
        values = _codec.decode(self._functions[function].outputs, output)
        return values[0] if len(values) == 1 else values

    def function_of(self, calldata: bytes) -> str | None:
        names = (name for name, f in self._functions.items() if f.selector == calldata[:4])
        return next(names, None)

    def selector(self, function: str) -> bytes:
        return self._functions[function].selector

    def topic(self, event_name: str) -> bytes:
        return next(topic for topic, (name, _) in self.events.items() if name == event_name)


CONTRACTS = {name: Contract(each) for name, each in json.loads(MANIFEST.read_bytes()).items()}
AUDITOR, LOBBIES, NIGHTWOLF = CONTRACTS["Auditor"], CONTRACTS["Lobbies"], CONTRACTS["Nightwolf"]
PROFILES, RULES = CONTRACTS["Profiles"], CONTRACTS["Rules"]
TOKEN, TREASURY = CONTRACTS["NightwolfToken"], CONTRACTS["Treasury"]
COURT, IDENTITY, TOURNAMENTS = CONTRACTS["Court"], CONTRACTS["Identity"], CONTRACTS["Tournaments"]
_ERRORS = {key: error for each in CONTRACTS.values() for key, error in each.errors.items()}
_EVENTS = {key: event for each in CONTRACTS.values() for key, event in each.events.items()}


def event(topics: Sequence[bytes], data: bytes) -> Event:
    name, types = _EVENTS[topics[0]]
    return Event(name, int.from_bytes(topics[1]), _codec.decode(types, data))


def refusal(revert_data: bytes) -> Refused:
    """The named error with which one of the contracts reverted."""
    name, types = _ERRORS.get(revert_data[:4], (f"0x{revert_data.hex()}", []))
    return Refused(name, _codec.decode(types, revert_data[4:]))
