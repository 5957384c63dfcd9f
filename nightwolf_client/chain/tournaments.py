"""The enums, structs and signed messages of `contracts/interfaces/ITournaments.sol`."""

from enum import IntEnum
from typing import NamedTuple

from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.fields import Address
from nightwolf_client.chain.messages import Terms, TypedData, typed
from nightwolf_client.chain.node import Node
from nightwolf_client.chain.structs import struct

POINT = 360_360
"""The contract counts points in these parts, which any number of survivors divides."""


class Stage(IntEnum):
    NONE = 0
    OPEN = 1
    RUNNING = 2
    FINISHED = 3
    CANCELLED = 4


class Plan(NamedTuple):
    fee: int
    rounds: int
    """The qualifying ones. The final is round `rounds + 1`."""
    starts_at: int
    pause: int
    """Seconds from a round's last result until the next round is due."""


class Tournament(NamedTuple):
    stage: Stage
    round: int
    unseated: int
    tables: int
    has_lost_table: bool
    due_at: int
    champion: Address
    terms: bytes
    plan: Plan
    entrants: list[Address]

    @property
    def is_final(self) -> bool:
        return self.round > self.plan.rounds

    @property
    def is_called(self) -> bool:
        """Whether the round has been called, and has yet to end."""
        return self.unseated > 0 or self.tables > 0


class Entrant(NamedTuple):
    is_in: bool
    seated_in: int
    scored_in: int
    points: int


async def tournament_of(node: Node, on: Deployment, tournament: int) -> Tournament:
    return struct(Tournament, await node.call(on.on_tournaments("tournamentOf", tournament)))


async def ticket_terms(node: Node, on: Deployment, tournament: int, books: Tournament) -> Terms:
    """Of a ticket for the round that is due, or is being played."""
    lobby = await node.call(on.on_tournaments("ticketTerms", tournament, books.round))
    return Terms(stake=books.plan.fee, lobby=lobby)


def create(on: Deployment, name: str, plan: Plan, nonce: int) -> TypedData:
    signature = (
        "Tournament(string name,uint256 fee,uint256 rounds,"
        "uint256 startsAt,uint256 pause,uint256 nonce)"
    )
    return typed(on, "tournaments", signature, name, *plan, nonce)


def leave(on: Deployment, tournament: int, nonce: int) -> TypedData:
    return typed(on, "tournaments", "Leave(uint256 tournament,uint256 nonce)", tournament, nonce)
