"""Bots try out a Friendly's rules in the background, for as long as some page keeps asking."""

import logging
import threading
import time
from contextlib import closing
from functools import lru_cache

from nightwolf_client import (
    Estimate,
    HouseRules,
    NightwolfError,
    Outcome,
    deck_for,
    estimate_balance,
    house_rules,
)
from nightwolf_dashboard.sockets import Json
from nightwolf_dashboard.words import plural

ASK_EVERY = 1
_FORGOTTEN_AFTER = 3 * ASK_EVERY
_DECKS_KEPT = 256
_RUNS_AT_ONCE = threading.BoundedSemaphore(2)
_ROWS = {
    Outcome.INNOCENTS: "Innocents win",
    Outcome.NIGHTWOLVES: "Nightwolves win",
    Outcome.TRUCE: "Truce",
}
_ABOUT = (
    "This is bots' play, sage against sage, and people play otherwise. "
    "Each range holds the bots' true rate with 95% confidence."
)


class _Trial:
    def __init__(self, rules: HouseRules) -> None:
        self.rules, self.is_done = rules, False
        self.estimate: Estimate | None = None
        self._asked_at, self._running = 0.0, threading.Lock()

    def want(self) -> None:
        self._asked_at = time.monotonic()
        if not self.is_done and self._running.acquire(blocking=False):
            threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        if _RUNS_AT_ONCE.acquire(blocking=False):
            try:
                self.is_done = self._play()
            except (NightwolfError, OSError) as error:
                logging.getLogger(__name__).warning("Bots could not try a lobby's rules. %s", error)
                self.is_done = True
            finally:
                _RUNS_AT_ONCE.release()
        self._running.release()

    def _play(self) -> bool:
        """Whether it was wanted to the end. If not, the next run goes on from there."""
        with closing(estimate_balance(self.rules, after=self.estimate)) as estimates:
            for self.estimate in estimates:
                if time.monotonic() - self._asked_at > _FORGOTTEN_AFTER:
                    return False
        return True


_trial_of = lru_cache(maxsize=_DECKS_KEPT)(_Trial)


def balance(rules: HouseRules, players: int, *, sets_going: bool = True) -> Json:
    """What is known so far, at once. Ask again to keep the bots playing."""
    deck = deck_for(rules, players)._asdict()
    switches = {rule: getattr(rules, rule) for rule in ("reentry", "whispers", "dead_listen")}
    trial = _trial_of(house_rules(**deck, **switches))
    if sets_going:
        trial.want()
    is_done, estimate = trial.is_done, trial.estimate
    games = plural(estimate.games if estimate else 0, "game", "games")
    return {
        "players": f"with {players} players",
        "rows": [_row(label, outcome, estimate) for outcome, label in _ROWS.items()],
        "games": f"From {games}." if is_done else f"From {games} so far…",
        "about": _ABOUT,
    }


def _row(label: str, outcome: Outcome, estimate: Estimate | None) -> Json:
    if estimate is None:
        return {"label": label, "share": "?", "range": "", "low": 0, "high": 1}
    share, low, high = estimate.rate(outcome)
    margin = f"{100 * low:.0f} to {high:.0%}"
    return {"label": label, "share": f"{share:.0%}", "range": margin, "low": low, "high": high}
