"""What a client and the server say to each other about tournaments."""

from collections.abc import Mapping
from fractions import Fraction

from nightwolf_client.chain import tournaments
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.fields import CompactSignature, Model, Uint8, Uint63
from nightwolf_client.chain.messages import TypedData
from nightwolf_client.chain.tournaments import FEWEST_SEATS, POINT, TIME_TO_TURN_UP, Fixture, Stage
from nightwolf_client.chat import tidy
from nightwolf_client.invitations import Member

__all__ = [
    "FEWEST_SEATS",
    "TIME_TO_TURN_UP",
    "FinishedTable",
    "Fixture",
    "Listing",
    "Stage",
    "Standing",
    "Summary",
    "TournamentView",
]

_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
"""Invisible, but some scripts and emoji need them."""


def plain_name(typed: str) -> str:
    """On one line, and without controls or other characters that cannot be seen."""
    seen = "".join(each for each in tidy(typed) if each.isprintable() or each in _JOINERS)
    return tidy(seen).strip(f" {_JOINERS}")


class Summary(Model):
    """Times are chain time."""

    id: int
    name: str
    organiser: Member
    fee: int
    rounds: int
    """The qualifying ones. The final is round `rounds + 1`."""
    starts_at: int
    pause: int
    stage: Stage
    entrants: int
    round: int
    """The first that has not ended, and `due_at` its time. It may or may not be being played."""
    due_at: int
    champion: Member | None

    @property
    def prize(self) -> int:
        return self.fee * self.entrants

    @property
    def is_over(self) -> bool:
        return self.stage in (Stage.FINISHED, Stage.CANCELLED)


class Listing(Model):
    tournaments: tuple[Summary, ...]
    after: int | None = None
    """What to ask with for the next page, if there is one."""


class Standing(Model):
    place: int
    """Those with equal points share one."""
    wallet: str
    name: str
    parts: dict[int, int]
    """`by_round` in the contract's parts of a point, which are far quicker to send."""
    is_refunded: bool

    @property
    def by_round(self) -> Mapping[int, Fraction]:
        """A round in which the entrant has no result is left out."""
        return {round_: Fraction(parts, POINT) for round_, parts in self.parts.items()}

    @property
    def points(self) -> Fraction:
        return Fraction(sum(self.parts.values()), POINT)


class FinishedTable(Model):
    game: int
    round: int
    is_forfeit: bool


class TournamentView(Summary):
    standings: tuple[Standing, ...]
    """Every entrant, from finalized games alone, the leader first."""
    tables: tuple[FinishedTable, ...]
    has_bots: bool

    def has_entrant(self, wallet: str) -> bool:
        return any(each.wallet == wallet for each in self.standings)


class BotsOrder(Model):
    """The organiser's word that bots should enter. Carried out twice, it does nothing more."""

    entrants: Uint8
    expiry: Uint63
    signature: CompactSignature = bytes(64)

    def message(self, deployment: Deployment, tournament: int) -> TypedData:
        return tournaments.bots(deployment, tournament, self.entrants, self.expiry)
