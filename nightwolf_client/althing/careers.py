"""What the server tells of players. It all comes from finalized games."""

from enum import StrEnum

from nightwolf_client.chain.fields import Model
from nightwolf_client.chain.saga import Outcome
from nightwolf_client.chain.structs import Mode
from nightwolf_client.record import Role


class Fate(StrEnum):
    """How a game went for one seat: as it did for the faction in which the seat ended."""

    WON = "won"
    TRUCE = "truce"
    LOST = "lost"
    IDLE = "idle"
    """The seat did nothing (E4), and so has no part in its faction's win or truce."""
    VOID = "void"


class Earnings(Model):
    """Wei that have been paid. Stakes, entry fees and bonds are not taken off."""

    awards: int = 0
    relief: int = 0
    fees: int = 0
    """For serving as a juror."""

    @property
    def total(self) -> int:
        return self.awards + self.relief + self.fees


class Standing(Model):
    """A line of the leaderboard. Equal ratings share a rank."""

    rank: int
    wallet: str
    name: str
    rating: int
    games: int
    """Those that were rated."""
    wins: int
    titles: int
    start: str
    """For the page of the leaderboard that begins with this line."""


class Leaderboard(Model):
    standings: list[Standing]
    previous: str | None
    """Like `next`, the `start` of that page, if there is one."""
    next: str | None


class Title(Model):
    tournament: int
    name: str
    time: int


class Career(Model):
    wallet: str
    name: str
    award_address: str
    joined_at: int
    games: int
    record: dict[Role, dict[Fate, int]]
    """Games, by the role in which the player ended them."""
    earnings: Earnings
    standing: Standing | None
    """`None` until a game has been rated."""
    titles: list[Title]
    """The latest, newest first."""


class PastGame(Model):
    game: int
    mode: Mode
    outcome: Outcome
    finalized_at: int
    dealt: Role
    role: Role
    """At the end: the same as `dealt`, unless the player re-entered."""
    fate: Fate
    paid: int
    """Wei of award and relief, so far."""
    rating_change: int | None
    """`None` if the game was not rated."""
    case: int | None
    """The plaintiff's seat, if the player was accused."""


class PastGames(Model):
    games: list[PastGame]
    page: int
    pages: int


class Indexing(Model):
    is_current: bool
