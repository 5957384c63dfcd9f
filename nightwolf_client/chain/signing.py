"""Signatures, and what seat keys sign, as `contracts/libraries/Signatures.sol` checks it."""

from functools import lru_cache

import coincurve
from eth_account.messages import encode_typed_data
from eth_keys.constants import SECPK1_N
from eth_utils.address import to_checksum_address
from eth_utils.crypto import keccak

from nightwolf_client.chain import messages
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.structs import Kind
from nightwolf_client.chain.words import words
from nightwolf_client.errors import Refused

_MOVE = keccak(
    b"Move(uint256 game,uint256 day,uint256 seat,uint8 kind,uint256 number,bytes32 content)"
)
_RECEIPT = keccak(b"Receipt(bytes32 move,bytes32 salt)")
_STATEMENT = keccak(b"Statement(string purpose,bytes content)")
_TOP_BIT = 1 << 255


def typed_digest(message: messages.TypedData) -> bytes:
    return keccak(b"\x19" + b"".join(encode_typed_data(full_message=message)))


@lru_cache(maxsize=16)
def _prefix(deployment: Deployment) -> bytes:
    """The start of every digest for the game contract. Any ticket has its domain separator."""
    ticket = messages.ticket(deployment, messages.Terms(), deployment.nightwolf, b"", 0)
    return b"\x19\x01" + encode_typed_data(full_message=ticket).header


def move_hash(
    kind: Kind, game: int, day: int = 0, seat: int = 0, number: int = 0, content: int | bytes = 0
) -> bytes:
    return keccak(words(_MOVE, game, day, seat, kind, number, content))


def move_digest(deployment: Deployment, move: bytes) -> bytes:
    return keccak(_prefix(deployment) + move)


def join_digest(deployment: Deployment, game: int) -> bytes:
    return move_digest(deployment, move_hash(Kind.JOIN, game))


def receipt_digest(deployment: Deployment, move: bytes, salt: bytes) -> bytes:
    return keccak(_prefix(deployment) + keccak(words(_RECEIPT, move, salt)))


def statement_digest(deployment: Deployment, purpose: str, content: bytes) -> bytes:
    """For what a seat key says off chain. It is another type, so it can never pass for a move."""
    statement = words(_STATEMENT, keccak(text=purpose), keccak(content))
    return keccak(_prefix(deployment) + keccak(statement))


def compact(signature: bytes) -> bytes:
    """A 65-byte signature in the 64 bytes of ERC-2098."""
    s, odd = int.from_bytes(signature[32:64]), signature[64] in (1, 28)
    return signature[:32] + words(s | _TOP_BIT if odd else s)


def sign(key: bytes, digest: bytes) -> bytes:
    return compact(coincurve.PrivateKey(key).sign_recoverable(digest, hasher=None))


def address_of(key: bytes) -> str:
    return _address(coincurve.PrivateKey(key).public_key)


@lru_cache(maxsize=1024)
def signer(digest: bytes, signature: bytes) -> str:
    """Who signed. It refuses all that the contracts do, or a player could block a settlement."""
    odd, s = divmod(int.from_bytes(signature[32:]), _TOP_BIT)
    if s > SECPK1_N // 2:
        raise Refused("BadSignature")
    recoverable = signature[:32] + words(s) + bytes([odd])
    try:
        return _address(coincurve.PublicKey.from_signature_and_message(recoverable, digest, None))
    except ValueError:
        raise Refused("BadSignature") from None


def verify(digest: bytes, signature: bytes, address: str) -> None:
    if signer(digest, signature) != address:
        raise Refused("BadSignature")


def _address(key: coincurve.PublicKey) -> str:
    return to_checksum_address(keccak(key.format(compressed=False)[1:])[-20:])
