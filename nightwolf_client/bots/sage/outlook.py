"""How the table looks to anyone who has heard it all, and so whom it should vote for.

The innocents can afford few mistakes, and a split vote hands the purge to the pack. So all sages
vote for the same player: the likeliest nightwolf by what *everyone* knows.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random

from nightwolf_client import View
from nightwolf_client.bots.sage.belief import believe
from nightwolf_client.bots.sage.notes import Notes

_DOUBT = 0.02
"""Between suspects who are this close, a lot that all can draw decides."""
_SWAY = 0.02
"""What one trusted accuser adds to that. Two are as good as more, or a pack could always lead."""
_MOST_VOICES = 1.5


class Outlook:
    def __init__(self, view: View, notes: Notes) -> None:
        self.view, self.notes = view, notes
        self.story = notes.story(view)
        self.belief = believe(self.story)
        self.chances = self.belief.chances
        self.accusations = notes.accusations[view.day]

    @property
    def spare_mistakes(self) -> float:
        """About how many more innocents can be purged before the pack controls the vote."""
        living = self.view.living
        return len(living) / 2 - sum(self.chances[seat] for seat in living) - 1

    def favourite(self, among: Iterable[int]) -> int:
        """Whom the table should purge."""
        view, voices = self.view, dict.fromkeys(self.accusations.values(), 0.0)
        for accuser, accused in self.accusations.items():
            voices[accused] += 1 - self.chances[accuser]
        lots = public_lots(view.game, view.day, len(view.avatars))

        def suspicion(seat: int) -> float:
            swayed = _SWAY * min(voices.get(seat, 0), _MOST_VOICES)
            return self.chances[seat] + swayed + _DOUBT * lots[seat]

        return max(among, key=suspicion)

    def choice(self, among: Sequence[int]) -> int:
        """The favourite. But one who was dead for some of the talk goes by what the rest say."""
        first, second = self.notes.last_accused
        is_led = self.view.seat in self.view.returned and self.accusations and first == second
        return (
            second if is_led and second is not None and second in among else self.favourite(among)
        )


@lru_cache(maxsize=256)
def public_lots(game: int, day: int, seats: int) -> tuple[float, ...]:
    """A number below one for each seat, which is new each day and the same for all who draw it."""
    lot = Random(f"{game} {day}")  # noqa: S311
    return tuple(lot.random() for _ in range(seats))
