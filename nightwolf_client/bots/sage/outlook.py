"""How the table looks to anyone who has heard it all, and so whom it should vote for.

The innocents can afford few mistakes, and a split vote hands the purge to the pack. So all sages
vote for the same player: the likeliest nightwolf by what *everyone* knows.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random

from nightwolf_client import View
from nightwolf_client.bots.sage.belief import believe
from nightwolf_client.bots.sage.facts import Report
from nightwolf_client.bots.sage.notes import Notes

_DOUBT = 0.02
"""Between suspects who are this close, a lot that all can draw decides."""
_SWAY = 0.02
"""What one trusted accuser adds to that. More add nothing, or a pack could always lead."""


class Outlook:
    def __init__(self, view: View, notes: Notes) -> None:
        self.view, self.notes = view, notes
        self._story = notes.story(view)
        self.belief = believe(self._story)
        self.chances = self.belief.chances
        self.accusations = notes.accusations[view.day]
        self.calls = list(notes.calls[view.day].values())

    @property
    def is_at_the_brink(self) -> bool:
        """Whether, with one more innocent purged, the pack would control the vote."""
        living = self.view.living
        return len(living) - 2 * sum(self.chances[seat] for seat in living) < 2.9

    @property
    def reports_today(self) -> tuple[Report, ...]:
        return self._story.days[-1].reports

    @property
    def lots(self) -> tuple[float, ...]:
        """A number below one for each seat, new each day, and the same for every sage."""
        return _lots(self.view.game, self.view.day, len(self.view.avatars))

    def supposing(self, *reports: Report) -> list[float]:
        """The table's chances, if it heard these too."""
        *past, today = self._story.days
        days = *past, today._replace(reports=today.reports + reports)
        return believe(self._story._replace(days=days)).chances

    def favourite(self, among: Iterable[int]) -> int:
        """Whom the table should purge."""
        lots, voices = self.lots, dict.fromkeys(self.accusations.values(), 0.0)
        for accuser, accused in self.accusations.items():
            voices[accused] = max(voices[accused], 1 - self.chances[accuser])

        def suspicion(seat: int) -> float:
            return self.chances[seat] + _SWAY * voices.get(seat, 0) + _DOUBT * lots[seat]

        return max(among, key=suspicion)

    def choice(self, among: Sequence[int]) -> int:
        """The favourite. But one who was dead for some of the talk goes by what the rest say."""
        if self.view.seat in self.view.returned and self.calls and self.calls[-1] in among:
            return self.calls[-1]
        return self.favourite(among)


@lru_cache(maxsize=256)
def _lots(game: int, day: int, seats: int) -> tuple[float, ...]:
    lot = Random(f"{game} {day}")  # noqa: S311
    return tuple(lot.random() for _ in range(seats))
