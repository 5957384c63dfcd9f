"""Whoever signs for a player."""

import re
import secrets
from pathlib import Path
from typing import Protocol, Self

from eth_account import Account

from nightwolf_client.chain.messages import TypedData
from nightwolf_client.chain.signing import compact
from nightwolf_client.errors import NightwolfError
from nightwolf_client.files import save_private


class Wallet(Protocol):
    """A wallet signs to sign up, for each game, and to move its tokens. It needs no ETH."""

    @property
    def address(self) -> str: ...

    async def sign_typed_data(self, message: TypedData) -> bytes:
        """The 65-byte signature of an EIP-712 message."""
        ...


class KeyWallet:
    """A wallet whose key is in this process, for bots and guests. By default the key is new."""

    def __init__(self, key: bytes | None = None) -> None:
        self.key = secrets.token_bytes(32) if key is None else key
        self._account = Account.from_key(self.key)
        self.address: str = self._account.address

    @classmethod
    def from_file(cls, path: Path) -> Self:
        """The wallet whose key is saved, unencrypted, at `path`. It is made on first use."""
        return cls(load_key(path))

    async def sign_typed_data(self, message: TypedData) -> bytes:
        return bytes(self._account.sign_typed_data(full_message=message).signature)


async def sign(wallet: Wallet, message: TypedData) -> bytes:
    """The wallet's signature, in the compact form that the contracts take."""
    return compact(await wallet.sign_typed_data(message))


def load_key(path: Path) -> bytes:
    if not path.exists():
        save_private(path, secrets.token_hex(32).encode())
    saved = re.fullmatch(
        r"\s*(?:0x)?([0-9a-f]{64})\s*", path.read_text("utf-8-sig", "replace").lower()
    )
    if saved is None:
        raise NightwolfError(f"{path} does not hold a key of 64 hexadecimal digits.")
    return bytes.fromhex(saved[1])
