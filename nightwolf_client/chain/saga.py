"""The enums and structs of `contracts/interfaces/AuditTypes.sol`."""

from enum import IntEnum
from typing import NamedTuple

from nightwolf_client.chain.fields import Address
from nightwolf_client.chain.structs import (
    ZERO,
    Charter,
    Comeback,
    Dawn,
    Kind,
    Mode,
    Poll,
    Purge,
    Roles,
    SecretMove,
    Signature,
    Standing,
)


class Outcome(IntEnum):
    UNDECIDED = 0
    INNOCENTS = 1
    NIGHTWOLVES = 2
    TRUCE = 3
    VOID = 4


class Ticket(NamedTuple):
    pad: tuple[bytes, bytes]
    reentry_bond: bool
    expiry: int
    signature: Signature


class Prologue(NamedTuple):
    charter: Charter
    block_hash: bytes
    masked_roles: Roles
    secret: bytes
    tickets: list[Ticket]


class Chapter(NamedTuple):
    poll: Poll
    purge: Purge
    dusk: Comeback
    dawn: Dawn
    moves: list[SecretMove]


class Marker(NamedTuple):
    seat: int
    signature: Signature


class Epilogue(NamedTuple):
    markers: list[Marker]
    joins: list[Signature]


class Progress(NamedTuple):
    day: int = 0
    prologue: bytes = ZERO
    history: bytes = ZERO
    transcript: bytes = ZERO
    active: int = 0
    signers: int = 0
    standing: Standing = Standing(0)


class Page(NamedTuple):
    prologue: Prologue
    progress: Progress
    chapters: list[Chapter]
    last_day: int
    epilogue: Epilogue


class Verdict(NamedTuple):
    outcome: Outcome
    mode: Mode
    stake: int
    roles: Roles
    returned: int
    turned: int
    players: list[Address]
    winners: int
    eligible: int
    opened_at: int
    transcript: bytes


class Receipt(NamedTuple):
    day: int
    seat: int
    kind: Kind
    number: int
    content: bytes
    salt: bytes
    signature: Signature


class Recast(NamedTuple):
    seat: int
    number: int


class Evidence(NamedTuple):
    leaves: list[bytes]
    poll: Poll
    moves_hash: bytes
    recasts: list[Recast]
    secret: bytes
    moves: list[SecretMove]
