"""What it says about a world, that these players named those. A pack may spare its own, or not."""

from collections.abc import Iterable, Sequence

import numpy as np

from nightwolf_client.bots.sage.arrays import Array, any_of, within

_WEIGHTS, _READINESS = np.transpose([(0.1, 6.0), (0.45, 1.0), (0.25, 0.4), (0.2, 0.03)])
"""Ways that a pack may name its own, against how the table does. The first is a show of strife."""


class Aims:
    def __init__(self, cards: int) -> None:
        self._pairs = np.zeros((cards, cards))
        self._aimers: list[Array] = []
        self._shares: list[Array] = []
        """For each day: how many players each card named, and its share of being named."""

    def note(self, named: Sequence[tuple[int, int]], living: Iterable[int], pack: float) -> None:
        if named:
            aimers, targets = zip(*named, strict=True)
            self._pairs[aimers, targets] += 1
            self._aimers.append(np.bincount(aimers, minlength=len(self._pairs)).astype(float))
            shares = np.bincount([*targets, *living], minlength=len(self._pairs))
            self._shares.append(shares / shares.sum() * (1 - 1 / pack))  # Nobody names itself.

    def log_weights(self, worlds: Array) -> Array:
        """To name a packmate whom everyone names says little."""
        if not self._aimers:
            return np.zeros(len(worlds))
        aims, shares = worlds @ np.transpose(self._aimers), worlds @ np.transpose(self._shares)
        expected = [np.einsum("wd,wd->w", aims, np.log1p(shares * (r - 1))) for r in _READINESS]
        found = np.outer(within(worlds, self._pairs), np.log(_READINESS))
        return any_of(np.log(_WEIGHTS) + found - np.transpose(expected))
