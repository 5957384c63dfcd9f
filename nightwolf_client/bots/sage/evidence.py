"""How well each world explains a story.

A *card* is one life: each seat's first, and then one for each re-entry. A *world* says of every
card whether it is a nightwolf's. Worlds are the rows of a matrix of zeros and ones.
"""

from collections.abc import Iterable

import numpy as np

from nightwolf_client.bots.sage.arrays import Array
from nightwolf_client.bots.sage.facts import Facts, Story
from nightwolf_client.bots.sage.habits import Habits
from nightwolf_client.bots.sage.testimony import Testimony

_FLAW = -60.0
"""A log weight. It is finite, so that a search can tell one flaw from two."""
_PACKMATE_TAKEN = np.log(0.01)


class Evidence:
    def __init__(self, story: Story) -> None:
        deck = self.deck = story.deck
        self.size = deck.seats + sum(len(d.back_at_dusk | d.back_at_dawn) for d in story.days)
        self.cards = list(range(deck.seats))
        """Each seat's latest card."""
        self.shown: dict[int, bool] = {}
        """Whether each card that has been turned up was a nightwolf's."""
        self._living = set(range(deck.seats))
        self._taken = np.zeros(self.size)
        self._counts: list[tuple[Array, int]] = []
        self._returns: list[tuple[int, Array]] = []
        self._habits, self._testimony = Habits(self.size), Testimony(deck)
        for day in story.days:
            self._read(day)
        self._alive = self._marks(self._living)

    def flaws(self, worlds: Array) -> Array:
        """By how much each contradicts what was announced (P7), or that the game goes on."""
        shown = worlds[:, list(self.shown)] != list(self.shown.values())
        flaws: Array = shown.sum(axis=1) + (worlds @ self._alive == 0)
        for counted, nightwolves in self._counts:
            flaws = flaws + np.abs(worlds @ counted - nightwolves)
        return flaws

    def log_weights(self, worlds: Array) -> Array:
        """For worlds that have the deck's number of nightwolves among their first cards."""
        weights: Array = worlds @ self._taken + _FLAW * self.flaws(worlds)
        for card, shares in self._returns:  # R3
            weights += np.log(np.abs(1 - worlds[:, card] - worlds @ shares) + 1e-9)
        return weights + self._habits.log_weights(worlds) + self._testimony.log_weights(worlds)

    def _read(self, day: Facts) -> None:
        cards, living, purge = self.cards, self._living, day.purge
        pack = self.deck.nightwolves - sum(self.shown.values()) + len(self._returns) / 3
        pack = min(max(pack, 1), len(living) / 2)
        self._habits.note(day, cards, living, pack)
        self._testimony.note(day, cards, self.shown, len(living), pack)
        if purge:
            self.shown[cards[purge.seat]] = purge.was_nightwolf
            living.discard(purge.seat)
            stayed = (seat for seat in living if cards[seat] == seat)
            self._counts.append((self._marks(stayed), purge.nightwolves))
        self._readmit(day.back_at_dusk)
        self._taken += _PACKMATE_TAKEN * self._marks(day.taken)
        self.shown |= {cards[seat]: True for seat in day.caught}
        living -= day.taken | day.caught
        if day.taken:
            self._testimony.note_night([cards[seat] for seat in living])
        self._readmit(day.back_at_dawn)

    def _readmit(self, seats: frozenset[int]) -> None:
        if seats:
            shares = self._marks(self._living) / len(self._living)
            for seat in sorted(seats):
                self.cards[seat] = self.deck.seats + len(self._returns)
                self._returns.append((self.cards[seat], shares))
            self._living |= seats

    def _marks(self, seats: Iterable[int]) -> Array:
        marks = np.zeros(self.size)
        marks[[self.cards[seat] for seat in seats]] = 1
        return marks
