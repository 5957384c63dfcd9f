"""A probability for every world, or for a sample of them where there are too many."""

import itertools
import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from nightwolf_client.bots.sage.arrays import Array, to_chances
from nightwolf_client.bots.sage.evidence import Evidence
from nightwolf_client.bots.sage.facts import Story

_MOST_WORLDS = 16_000
_SAMPLE = 384
_STEPS = 24
_CONTRADICTED = -8.0
"""Finite, since a sample may have no world that fits all of a seat's own knowledge."""


class Belief:
    """What anyone who has heard the story should think. Equal stories give equal beliefs."""

    def __init__(self, story: Story) -> None:
        evidence = Evidence(story)
        self.cards = evidence.cards
        listed = _every_world(evidence)
        worlds = _sample(evidence, story) if listed is None else listed
        self.fit = evidence.log_weights(worlds)
        self._log_weights = np.zeros(len(worlds)) if listed is None else self.fit
        self.worlds = worlds.astype(bool)
        self.chances = self.knowing({})
        """For each seat, the chance that it is a nightwolf now."""
        self.dealt = (to_chances(self._log_weights) @ worlds[:, : story.deck.seats]).tolist()
        """And that it was dealt one."""

    def knowing(self, known: Mapping[int, bool]) -> list[float]:
        """The chances for one who also knows which of these seats are nightwolves."""
        seats = self.worlds[:, self.cards]
        misfits = (seats[:, list(known)] != list(known.values())).sum(axis=1)
        chances = to_chances(self._log_weights + _CONTRADICTED * misfits) @ seats
        return [float(known.get(seat, chance)) for seat, chance in enumerate(chances.tolist())]

    def draw(self, lot: np.random.Generator, count: int) -> NDArray[np.int64]:
        """The rows of so many worlds, each as often as it is likely."""
        return lot.choice(len(self.worlds), count, p=to_chances(self._log_weights))


believe = lru_cache(maxsize=256)(Belief)


def _every_world(evidence: Evidence) -> Array | None:
    seats, shown = evidence.deck.seats, evidence.shown
    hidden = [card for card in range(evidence.size) if card not in shown]
    dealt = sum(card < seats for card in hidden)
    pack = evidence.deck.nightwolves - sum(shown[card] for card in shown if card < seats)
    if math.comb(dealt, pack) << len(hidden) - dealt > _MOST_WORLDS:
        return None
    unknown = _deals(dealt, pack, len(hidden) - dealt)
    worlds = np.empty((len(unknown), evidence.size))
    worlds[:, hidden], worlds[:, list(shown)] = unknown, list(shown.values())
    flaws = evidence.flaws(worlds)
    return np.compress(flaws == flaws.min(), worlds, axis=0)


@lru_cache(maxsize=128)
def _deals(dealt: int, pack: int, returned: int) -> Array:
    packs = np.array(list(itertools.combinations(range(dealt), pack)), dtype=int)
    first = np.zeros((len(packs), dealt))
    np.put_along_axis(first, packs, 1, axis=1)
    second = np.arange(2**returned)[:, None] >> np.arange(returned) & 1
    return np.hstack([first.repeat(len(second), axis=0), np.tile(second, (len(first), 1))])


def _sample(evidence: Evidence, story: Story) -> Array:
    """Sequential Monte Carlo: the last dawn's worlds, drawn again by how they fit, then stirred."""
    deck, lot = story.deck, np.random.default_rng([len(story.days), evidence.size])
    worlds = np.round(lot.random((_SAMPLE, evidence.size)))
    if earlier := story.earlier:
        before = believe(earlier)
        drawn = before.draw(lot, _SAMPLE)
        worlds[:, : before.worlds.shape[1]], old_fit = before.worlds[drawn], before.fit[drawn]
    else:
        order = lot.random((_SAMPLE, deck.seats)).argsort(axis=1)
        worlds[:, : deck.seats], old_fit = order < deck.nightwolves, np.zeros(_SAMPLE)
    fit = evidence.log_weights(worlds)
    kept = lot.choice(_SAMPLE, _SAMPLE, p=to_chances(fit - old_fit))
    return _stir(worlds[kept], fit[kept], evidence, lot)


def _stir(worlds: Array, fit: Array, evidence: Evidence, lot: np.random.Generator) -> Array:
    for _ in range(_STEPS):
        others = _neighbours(worlds, evidence.deck.seats, lot)
        other_fit = evidence.log_weights(others)
        moved = other_fit - fit > -lot.exponential(size=_SAMPLE)  # Metropolis's rule.
        worlds[moved], fit[moved] = others[moved], other_fit[moved]
    return worlds


def _neighbours(worlds: Array, seats: int, lot: np.random.Generator) -> Array:
    """In each, a nightwolf and an innocent trade first cards, or one who returned changes sides."""
    others, rows = worlds.copy(), np.arange(len(worlds))
    card = lot.integers(worlds.shape[1], size=len(worlds))
    others[rows, card] = 1 - worlds[rows, card]
    unlike = worlds[:, :seats] != worlds[rows, card, None]
    partner = (unlike * lot.random(unlike.shape)).argmax(axis=1)
    trades = card < seats
    others[rows[trades], partner[trades]] = worlds[rows, card][trades]
    return others
