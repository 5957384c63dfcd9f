"""Stopping a bot that takes too long. It works in a process's main thread only."""

import faulthandler
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from nightwolf_client.bots.steward import Overtime

_LOOKS_PER_LIMIT = 10
_LAST_RESORT = 10
"""Seconds past the limit, after which a bot that cannot be stopped is ended with its process."""


class Alarm:
    """Entering it only notes the time, which is far cheaper than setting a timer for each call."""

    def __init__(self, limit: float) -> None:
        self._limit, self._due = limit, 0.0
        self._asker: FrameType | None = None
        self._has_rung = False

    def __enter__(self) -> None:
        self._due = time.monotonic() + self._limit
        self._asker = sys._getframe(1)  # noqa: SLF001

    def __exit__(self, *_: object) -> None:
        self._asker = None
        if self._has_rung:
            sys.setprofile(None)
            sys.settrace(None)
            self._has_rung = False
            raise Overtime  # The bot may have caught the first, and answered late.

    @contextmanager
    def wound(self) -> Iterator[None]:
        handler = signal.signal(signal.SIGALRM, self._look)
        timer = signal.setitimer(signal.ITIMER_REAL, *[self._limit / _LOOKS_PER_LIMIT] * 2)
        self._put_off_last_resort()
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, handler)
            faulthandler.cancel_dump_traceback_later()

    def _look(self, _: int, frame: FrameType | None) -> None:
        if not self._has_rung:
            self._put_off_last_resort()
        is_bot_running = self._asker and frame and frame.f_globals is not globals()
        if not is_bot_running or time.monotonic() < self._due:
            return
        if self._has_rung:
            self._snare(frame)
            sys.setprofile(self._snare_caller)
        self._has_rung = True
        raise Overtime

    def _put_off_last_resort(self) -> None:
        """No look comes while a bot is stuck in compiled code. This prints where, and exits."""
        faulthandler.dump_traceback_later(self._limit + _LAST_RESORT, exit=True, file=2)

    def _snare(self, frame: FrameType | None) -> None:
        """For a bot that swallows `Overtime`: its next line, in its `except`, raises another."""
        while frame and self._asker and frame is not self._asker:
            if frame.f_globals is not globals():
                frame.f_trace = _trip
            frame = frame.f_back
        sys.settrace(lambda *_: None)

    def _snare_caller(self, frame: FrameType, event: str, _: object) -> None:
        """Python takes a snare away once it has sprung."""
        if event == "return":
            self._snare(frame.f_back)


def _trip(_frame: FrameType, event: str, _: object) -> Any:
    if event == "line":
        raise Overtime
    return _trip
