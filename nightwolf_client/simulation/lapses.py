"""Logging the moves that bots lose, without a flood."""

import logging
from collections import Counter, defaultdict

from nightwolf_client.bots.steward import Lapse

_PROBLEMS_SHOWN = 3
"""For each method of each bot."""
_log = logging.getLogger(__name__)


class LapseLog:
    def __init__(self) -> None:
        self.counts = Counter[str]()
        self._shown = defaultdict[str, set[str]](set)

    def note(self, seed: int, lapse: Lapse) -> None:
        self.counts[method := f"{lapse.bot}.{lapse.method}"] += 1
        if lapse.problem not in (shown := self._shown[method]) and len(shown) < _PROBLEMS_SHOWN:
            shown.add(lapse.problem)
            _log.warning("Seed %d: %s", seed, lapse)

    def sum_up(self) -> None:
        for method, count in sorted(self.counts.items()):
            if count > len(self._shown[method]):
                _log.warning("%s lost %s moves in all.", method, f"{count:,}")
