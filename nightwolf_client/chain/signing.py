"""What wallets and seat keys sign, as `contracts/libraries/Signatures.sol` checks it."""

from functools import lru_cache
from typing import Any

import coincurve
from eth_account.messages import encode_typed_data
from eth_keys.constants import SECPK1_N
from eth_utils.address import to_checksum_address
from eth_utils.crypto import keccak

from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.structs import Kind
from nightwolf_client.errors import Refused

TypedData = dict[str, Any]
"""An EIP-712 message in the form that `eth_signTypedData_v4` takes."""

_DOMAIN = {
    "name": "string",
    "version": "string",
    "chainId": "uint256",
    "verifyingContract": "address",
}
_MOVE = keccak(
    b"Move(uint256 game,uint256 day,uint256 seat,uint8 kind,uint256 number,bytes32 content)"
)
_STATEMENT = keccak(b"Statement(string purpose,bytes content)")
_TOP_BIT = 1 << 255


def words(*values: int | bytes) -> bytes:
    """`abi.encode` of numbers and `bytes32` values."""
    return b"".join(value if isinstance(value, bytes) else value.to_bytes(32) for value in values)


def _typed(
    domain: tuple[str, int, str], primary: str, types: dict[str, str], *values: object
) -> TypedData:
    name, chain_id, contract = domain
    return {
        "types": {
            struct: [{"name": field, "type": kind} for field, kind in fields.items()]
            for struct, fields in (("EIP712Domain", _DOMAIN), (primary, types))
        },
        "primaryType": primary,
        "domain": dict(zip(_DOMAIN, (name, "1", chain_id, contract), strict=True)),
        "message": dict(zip(types, values, strict=True)),
    }


def sign_up(deployment: Deployment, name: str, award_address: str) -> TypedData:
    domain = "Nightwolf Profiles", deployment.chain_id, deployment.profiles
    types = {"name": "string", "awardAddress": "address"}
    return _typed(domain, "SignUp", types, name, award_address)


def ticket(deployment: Deployment, seat_address: str, pad: bytes, expiry: int) -> TypedData:
    domain = "Nightwolf", deployment.chain_id, deployment.nightwolf
    types = {"mode": "string", "seat": "address", "padHash": "bytes32", "expiry": "uint256"}
    return _typed(
        domain, "Ticket", types, "Standard", seat_address, f"0x{keccak(pad).hex()}", expiry
    )


def typed_digest(message: TypedData) -> bytes:
    return keccak(b"\x19" + b"".join(encode_typed_data(full_message=message)))


@lru_cache(maxsize=16)
def _prefix(deployment: Deployment) -> bytes:
    """The start of every digest for the game contract. Any ticket has its domain separator."""
    signable = encode_typed_data(full_message=ticket(deployment, deployment.nightwolf, b"", 0))
    return b"\x19\x01" + signable.header


def move_digest(
    deployment: Deployment,
    kind: Kind,
    game: int,
    day: int = 0,
    seat: int = 0,
    number: int = 0,
    content: int | bytes = 0,
) -> bytes:
    move = words(_MOVE, game, day, seat, kind, number, content)
    return keccak(_prefix(deployment) + keccak(move))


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
