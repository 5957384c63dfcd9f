"""The enums and structs of `ICourt.sol` and `IJurors.sol`, and what a wallet signs for them."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from eth_abi import abi
from eth_utils.crypto import keccak

from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.fields import Address
from nightwolf_client.chain.messages import TypedData, typed
from nightwolf_client.chain.node import Node
from nightwolf_client.chain.structs import NOBODY, ONE_TOKEN, Opening, Signature, struct
from nightwolf_client.chain.words import words
from nightwolf_client.errors import Refused

BOND, STAKE = ONE_TOKEN, 5 * ONE_TOKEN
RELIEFS = (0, 25, 50, 75, 100)
"""What a juror may vote for, in percent. A ballot's choice is a place in this."""
LONGEST_PLEA = 12_000
"""In bytes, as encoded."""
TIME_TO_OPEN = 24 * 3600
"""Seconds after a case's deadline for sealing."""
ENLISTING = keccak(b"Enlist")
"""The purpose of a juror's payment."""

_EXHIBITS = "(uint256,uint256,string,(bytes32,bytes32))[]"
_PLEA = f"(string,{_EXHIBITS})"


class Stage(IntEnum):
    NONE = 0
    DRAWING = 1
    VOTING = 2
    OPENING = 3
    HEARD = 4
    CLOSED = 5


class Ruling(IntEnum):
    DECIDED = 0
    LAPSED = 1
    VOIDED = 2


class Payout(IntEnum):
    AWARD = 0
    RELIEF = 1
    FEE = 2
    BOND = 3


class Exhibit(NamedTuple):
    """A Longhouse message, exactly as its seat key signed it."""

    day: int
    seat: int
    text: str
    signature: Signature


class Plea(NamedTuple):
    statement: str
    exhibits: tuple[Exhibit, ...] = ()

    @property
    def size(self) -> int:
        """In the bytes that `LONGEST_PLEA` counts."""
        return len(abi.encode([_PLEA], [self]))


class CaseBooks(NamedTuple):
    """`ICourt.Case`."""

    stage: Stage
    filed_in_block: int
    deadline: int
    accused: int
    replied: int
    posted: int
    opened: int
    pool: bytes
    jurors: tuple[Address, ...]


class Juror(NamedTuple):
    """A wallet's stake, in wei, and what holds it."""

    stake: int
    place: int
    cases: int
    free_at: int

    @property
    def is_serving(self) -> bool:
        return self.place != 0


def may_name_case(game: int, seat: int) -> bool:
    return 0 <= game < 2**63 and 0 <= seat < NOBODY


async def read_cases(
    node: Node, on: Deployment, cases: Iterable[tuple[int, int]]
) -> list[CaseBooks]:
    """As the next block would find them: the clock moves a case on, with or without a block."""
    found = await node.calls([on.on_court("caseOf", *case) for case in cases], at="pending")
    return [struct(CaseBooks, books) for books in found]


async def read_case(node: Node, on: Deployment, game: int, seat: int) -> CaseBooks:
    found = await read_cases(node, on, [(game, seat)]) if may_name_case(game, seat) else []
    if not found or found[0].stage is Stage.NONE:
        raise Refused("NoSuchCase")
    return found[0]


async def read_juror(node: Node, on: Deployment, wallet: str) -> Juror:
    return Juror(*await node.call(on.on_court("jurorOf", wallet)))


def filing_purpose(game: int, accused: int, plea: Plea) -> bytes:
    """That of a plaintiff's bond."""
    return keccak(abi.encode(["uint256", "uint256", _PLEA], [game, accused, plea]))


def commitment(opening: Opening) -> bytes:
    """The opening's seat is the juror's place in the jury."""
    return keccak(words(*opening))


def reply(on: Deployment, game: int, plaintiff: int, plea: Plea) -> TypedData:
    signature = "Reply(uint256 game,uint256 plaintiff,string statement,bytes32 exhibits)"
    exhibits = keccak(abi.encode([_EXHIBITS], [plea.exhibits]))
    return typed(on, "court", signature, game, plaintiff, plea.statement, exhibits)


def ballot(on: Deployment, game: int, plaintiff: int, number: int, sealed: bytes) -> TypedData:
    signature = "JuryBallot(uint256 game,uint256 plaintiff,uint256 number,bytes32 commitment)"
    return typed(on, "court", signature, game, plaintiff, number, sealed)


def resign(on: Deployment, nonce: int) -> TypedData:
    return typed(on, "court", "Resign(uint256 nonce)", nonce)
