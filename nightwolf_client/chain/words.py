"""The ABI's encoding of values that are all whole words, some twenty times faster than eth-abi."""

import struct
from collections.abc import Iterable
from typing import Any


def words(*values: int | bytes | tuple[Any, ...] | list[Any]) -> bytes:
    """`abi.encode` of numbers and `bytes32` values, and of structs (tuples) and arrays (lists)."""
    return _encode(values)[0]


def numbers(encoded: bytes) -> list[int]:
    return list(map(int.from_bytes, struct.unpack("32s" * (len(encoded) // 32), encoded)))


def _encode(values: Iterable[Any]) -> tuple[bytes, bool]:
    """The bytes, and whether their length varies, so that they go behind an offset."""
    parts, tails = [], []
    for value in values:
        if isinstance(value, int):
            parts.append(value.to_bytes(32))
        elif isinstance(value, bytes):
            parts.append(value)
        else:
            inner, varies = _encode(value)
            if isinstance(value, list):
                inner, varies = len(value).to_bytes(32) + inner, True
            if varies:
                tails.append((len(parts), inner))
            parts.append(bytes(32) if varies else inner)
    for place, tail in tails:
        parts[place] = sum(map(len, parts)).to_bytes(32)
        parts.append(tail)
    return b"".join(parts), bool(tails)
