"""The EIP-712 messages that a wallet is shown, and a seat key's claim."""

from collections.abc import Sequence
from typing import Any

from eth_abi import abi
from eth_utils.crypto import keccak

from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.fields import Bytes32, Model, Wei
from nightwolf_client.chain.structs import ZERO, HouseRules, Mode

TypedData = dict[str, Any]
"""An EIP-712 message in the form that `eth_signTypedData_v4` takes."""

_DOMAIN = "string name,string version,uint256 chainId,address verifyingContract"


class Terms(Model):
    """The game that a ticket is for."""

    stake: Wei = 0
    lobby: Bytes32 = ZERO
    """A Friendly's hash of its id, host and rules. With a stake, that of a tournament's round."""
    reentry_bond: bool = False
    """Whether the seat key may spend a token of the wallet's deposit to re-enter."""

    @property
    def mode(self) -> Mode:
        if self.lobby != ZERO:
            return Mode.TOURNAMENT if self.stake else Mode.FRIENDLY
        return Mode.STAKED if self.stake else Mode.STANDARD

    def allow_reentry(self, rules: HouseRules) -> bool:
        """A Friendly's bond is posted openly, and so needs no consent here."""
        return rules.reentry and (self.reentry_bond or self.mode is Mode.FRIENDLY)


def _fields(declaration: str) -> list[dict[str, str]]:
    return [{"name": name, "type": kind} for kind, name in map(str.split, declaration.split(","))]


def _filled(declaration: str, *values: object) -> dict[str, object]:
    shown = (f"0x{value.hex()}" if isinstance(value, bytes) else value for value in values)
    return dict(zip((field["name"] for field in _fields(declaration)), shown, strict=True))


def typed(on: Deployment, contract: str, signature: str, *values: object) -> TypedData:
    """`signature` is as the contract spells it, and `contract` a field of the deployment."""
    primary, declaration = signature.removesuffix(")").split("(")
    name = "Nightwolf" if contract in ("nightwolf", "token") else f"Nightwolf {contract.title()}"
    return {
        "types": {"EIP712Domain": _fields(_DOMAIN), primary: _fields(declaration)},
        "primaryType": primary,
        "domain": _filled(_DOMAIN, name, "1", on.chain_id, getattr(on, contract)),
        "message": _filled(declaration, *values),
    }


def sign_up(on: Deployment, name: str, award_address: str) -> TypedData:
    return typed(on, "profiles", "SignUp(string name,address awardAddress)", name, award_address)


def award_address(on: Deployment, address: str, nonce: int, expiry: int) -> TypedData:
    signature = "AwardAddress(address awardAddress,uint256 nonce,uint256 expiry)"
    return typed(on, "profiles", signature, address, nonce, expiry)


def ticket(on: Deployment, terms: Terms, seat_address: str, pad: bytes, expiry: int) -> TypedData:
    signature = (
        "Ticket(string mode,uint256 stake,bytes32 lobby,bool reentryBond,"
        "address seat,bytes32 padHash,uint256 expiry)"
    )
    game = terms.mode.name.title(), terms.stake, terms.lobby, terms.reentry_bond
    return typed(on, "nightwolf", signature, *game, seat_address, keccak(pad), expiry)


# Deposits


def permit(on: Deployment, wallet: str, amount: int, nonce: int, expiry: int) -> TypedData:
    signature = "Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)"
    return typed(on, "token", signature, wallet, on.treasury, amount, nonce, expiry)


def notice(on: Deployment, amount: int, nonce: int, expiry: int) -> TypedData:
    signature = "Notice(uint256 amount,uint256 nonce,uint256 expiry)"
    return typed(on, "treasury", signature, amount, nonce, expiry)


def claim(on: Deployment, game: int, to: str) -> TypedData:
    return typed(on, "treasury", "Claim(uint256 game,address to)", game, to)


# Payments for a purpose


def payment(
    on: Deployment, wallet: str, to: str, amount: int, expiry: int, *, purpose: bytes, salt: bytes
) -> TypedData:
    """As `Payments.sol` takes it."""
    signature = (
        "ReceiveWithAuthorization(address from,address to,uint256 value,"
        "uint256 validAfter,uint256 validBefore,bytes32 nonce)"
    )
    return typed(on, "token", signature, wallet, to, amount, 0, expiry, keccak(purpose + salt))


# Lobbies


def lobby_purpose(terms: bytes, *, is_bond: bool) -> bytes:
    return keccak(abi.encode(["bytes32", "bool"], [terms, is_bond]))


def take_back(on: Deployment, lobby: int, nonce: int) -> TypedData:
    return typed(on, "lobbies", "TakeBack(uint256 lobby,uint256 nonce)", lobby, nonce)


def cancel(on: Deployment, lobby: int) -> TypedData:
    return typed(on, "lobbies", "Cancel(uint256 lobby)", lobby)


def start(
    on: Deployment, lobby: int, terms: bytes, players: Sequence[str], expiry: int
) -> TypedData:
    signature = "Start(uint256 lobby,bytes32 terms,address[] players,uint256 expiry)"
    return typed(on, "lobbies", signature, lobby, terms, list(players), expiry)


def order(on: Deployment, invitation: str, text: str, expiry: int) -> TypedData:
    """A host's word to the server. No contract takes it."""
    signature = "Order(string invitation,string order,uint256 expiry)"
    return typed(on, "lobbies", signature, invitation, text, expiry)
