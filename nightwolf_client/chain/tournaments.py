"""The enums, structs and signed messages of `contracts/interfaces/ITournaments.sol`."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from nightwolf_client.chain.contracts import TOURNAMENTS
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.fields import Address
from nightwolf_client.chain.messages import Terms, TypedData, typed
from nightwolf_client.chain.node import Node
from nightwolf_client.chain.structs import Charter, struct

POINT = 360_360
"""The contract counts points in these parts, which any number of survivors divides."""
FEWEST_SEATS = 7
PATIENCE = 24 * 3_600
"""A round that has not opened so long after it fell due cancels its tournament."""
TIME_TO_TURN_UP = 120
"""Seconds for which the server waits for absent entrants, once a round is due."""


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
    def is_over(self) -> bool:
        return self.stage in (Stage.FINISHED, Stage.CANCELLED)

    @property
    def is_called(self) -> bool:
        """Whether the round has been called, and has yet to end."""
        return self.unseated > 0 or self.tables > 0

    @property
    def next_round(self) -> int:
        """The first that has yet to be called."""
        return self.round + self.is_called

    @property
    def has_next_round(self) -> bool:
        return not self.is_over and not (self.is_final and self.is_called)

    def fixture(self, tournament: int, round_: int) -> "Fixture":
        fees = self.plan.fee * len(self.entrants)
        return Fixture(tournament, round_, fees if round_ > self.plan.rounds else 0)


class Fixture(NamedTuple):
    """Where in a tournament a table is played."""

    tournament: int
    round: int
    prize: int = 0
    """All the fees in the final, and nothing before it."""

    @property
    def is_final(self) -> bool:
        return self.prize > 0


class Entrant(NamedTuple):
    is_in: bool
    seated_in: int
    scored_in: int
    points: int


async def tournament_of(node: Node, on: Deployment, tournament: int) -> Tournament:
    """As the next block would find it, since its stage changes by the clock."""
    [found] = await node.calls([on.on_tournaments("tournamentOf", tournament)], at="pending")
    return struct(Tournament, found)


async def entrants_of(
    node: Node, on: Deployment, tournament: int, wallets: Iterable[str]
) -> dict[str, Entrant]:
    asked = {wallet: on.on_tournaments("entrantOf", tournament, wallet) for wallet in wallets}
    return dict(zip(asked, map(Entrant._make, await node.calls([*asked.values()])), strict=True))


async def ticket_terms(node: Node, on: Deployment, fee: int, fixture: Fixture) -> Terms:
    lobby = await node.call(on.on_tournaments("ticketTerms", fixture.tournament, fixture.round))
    return Terms(stake=fee, lobby=lobby)


async def fixture_of(node: Node, on: Deployment, charter: Charter) -> Fixture:
    """Of a game that was opened as a tournament's table."""
    block, topic = charter.opened_in_block, TOURNAMENTS.topic("TableOpened")
    logs = await node.logs(on.tournaments, first=block, last=block, topic=topic)
    [opened] = (log.event for log in logs if log.event.values[1] == charter.game)
    return (await tournament_of(node, on, opened.game)).fixture(opened.game, opened.values[0])


def create(on: Deployment, name: str, plan: Plan, nonce: int) -> TypedData:
    signature = (
        "Tournament(string name,uint256 fee,uint256 rounds,"
        "uint256 startsAt,uint256 pause,uint256 nonce)"
    )
    return typed(on, "tournaments", signature, name, *plan, nonce)


def leave(on: Deployment, tournament: int, nonce: int) -> TypedData:
    return typed(on, "tournaments", "Leave(uint256 tournament,uint256 nonce)", tournament, nonce)


def bots(on: Deployment, tournament: int, entrants: int, expiry: int) -> TypedData:
    """An organiser's word to the server. No contract takes it."""
    signature = "Bots(uint256 tournament,uint256 entrants,uint256 expiry)"
    return typed(on, "tournaments", signature, tournament, entrants, expiry)
