"""What the server tells of the Court's cases. A case goes by its game and its plaintiff's seat."""

from nightwolf_client.chain.court import (
    BOND,
    RELIEFS,
    STAKE,
    TIME_TO_OPEN,
    Juror,
    Payout,
    Plea,
    Ruling,
    Stage,
)
from nightwolf_client.chain.fields import Model

__all__ = [
    "BOND",
    "RELIEFS",
    "STAKE",
    "Case",
    "Docket",
    "Juror",
    "Party",
    "Payout",
    "Ruling",
    "Stage",
    "Transfer",
]


class Party(Model):
    seat: int
    """In the game. A juror's is their place in the jury."""
    wallet: str
    name: str


class Case(Model):
    number: int
    """Cases are counted from 1, in the order of their filing."""
    game: int
    filed_at: int
    plaintiff: Party
    accused: tuple[Party, ...]
    jury: tuple[Party, ...]
    """Empty until it is drawn, and for good if there is none to be had."""
    stage: Stage
    deadline: int
    """Of an open case: for the draw, and after it for replies and ballots."""
    replied: frozenset[int]
    sealed: frozenset[int]
    """The places of the jurors who have cast a ballot."""
    ruling: Ruling | None
    percent: int
    """The relief, once the case is closed."""

    @property
    def seat(self) -> int:
        return self.plaintiff.seat

    @property
    def takes_replies(self) -> bool:
        return self.stage in (Stage.DRAWING, Stage.VOTING)

    @property
    def due_at(self) -> int | None:
        """When this stage ends at the latest, if the clock ends it."""
        if self.stage is Stage.OPENING:
            return self.deadline + TIME_TO_OPEN
        return self.deadline if self.takes_replies else None

    def defendant(self, wallet: str) -> Party | None:
        return next((each for each in self.accused if each.wallet == wallet), None)

    def juror(self, wallet: str) -> Party | None:
        return next((each for each in self.jury if each.wallet == wallet), None)

    def awaits_reply(self, wallet: str) -> bool:
        party = self.defendant(wallet)
        return self.takes_replies and party is not None and party.seat not in self.replied

    def awaits_ballot(self, wallet: str) -> bool:
        party = self.juror(wallet)
        return self.stage is Stage.VOTING and party is not None and party.seat not in self.sealed


class Docket(Model):
    """A page of cases, the newest first."""

    cases: tuple[Case, ...]
    before: int | None
    """What gives the next page, if there is one."""


class Entered(Model):
    """A plea as the chain has it, unchecked."""

    seat: int
    time: int
    plea: Plea


class Transfer(Model):
    payout: Payout | None
    """`None` for a fine, which is taken from the wallet's stake."""
    wallet: str
    name: str
    amount: int


class Papers(Model):
    case: Case
    pleas: tuple[Entered, ...]
    """The plaintiff's, and then the replies."""
    votes: dict[int, int]
    """Each opened ballot's percent, by its juror's place."""
    transfers: tuple[Transfer, ...]
