"""The public story of a game, in a form that can be hashed, so that sages share their thinking."""

from typing import NamedTuple

from nightwolf_client import Day, Deck, Purge

Seats = frozenset[int]
Pairs = tuple[tuple[int, int], ...]


class Report(NamedTuple):
    """A claimed scan. With no subject, the claim to be a seeress alone."""

    speaker: int
    subject: int | None = None
    is_nightwolf: bool = False


class Facts(NamedTuple):
    """A day and its night, as far as they have come."""

    reports: tuple[Report, ...] = ()
    nominations: Pairs = ()
    accusations: Pairs = ()
    ballots: tuple[tuple[int, int | None], ...] = ()
    purge: Purge | None = None
    back_at_dusk: Seats = frozenset()
    taken: Seats = frozenset()
    caught: Seats = frozenset()
    back_at_dawn: Seats = frozenset()

    @classmethod
    def of(cls, day: Day, reports: tuple[Report, ...], accusations: Pairs) -> "Facts":
        return cls(
            reports,
            tuple(sorted(day.nominations.items())),
            accusations,
            tuple((day.ballots or {}).items()),
            day.purge,
            day.back_at_dusk,
            day.taken,
            day.caught,
            day.back_at_dawn,
        )


class Story(NamedTuple):
    deck: Deck
    days: tuple[Facts, ...]

    @property
    def earlier(self) -> "Story | None":
        """As it stood at the last dawn before now."""
        past = self.days[:-1] if any(self.days[-1]) else self.days[:-2]
        return Story(self.deck, (*past, Facts())) if past else None
