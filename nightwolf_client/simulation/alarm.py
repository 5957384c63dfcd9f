"""Stopping a bot that takes too long. It works in a process's main thread only."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager

from nightwolf_client.bots.steward import Overtime

_LOOKS_PER_LIMIT = 10


class Alarm:
    """Entering it only notes the time, which is far cheaper than setting a timer for each call."""

    def __init__(self, limit: float) -> None:
        self._limit = limit
        self._since: float | None = None

    def __enter__(self) -> None:
        self._since = time.monotonic()

    def __exit__(self, *_: object) -> None:
        self._since = None

    @contextmanager
    def wound(self) -> Iterator[None]:
        handler = signal.signal(signal.SIGALRM, self._look)
        timer = signal.setitimer(signal.ITIMER_REAL, *[self._limit / _LOOKS_PER_LIMIT] * 2)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, handler)

    def _look(self, *_: object) -> None:
        if self._since is not None and time.monotonic() - self._since > self._limit:
            raise Overtime
