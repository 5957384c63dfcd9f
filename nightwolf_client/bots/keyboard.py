"""Keeping the keyboard from bots' threads, where a read cannot be interrupted and steals keys."""

import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any, TextIO

_thread = threading.local()


def withhold_keyboard(when_asked: Callable[[], object]) -> None:
    """From now on, `input`, `breakpoint` and `sys.stdin` fail in this thread, and in no other."""
    _thread.when_asked = when_asked
    if not isinstance(sys.stdin, _Guarded):
        sys.stdin = _Guarded(sys.stdin)
    if not isinstance(sys.breakpointhook, _GuardedHook):
        sys.breakpointhook = _GuardedHook(sys.breakpointhook)


def _check() -> None:
    if when_asked := getattr(_thread, "when_asked", None):
        when_asked()
        raise OSError("A bot has no keyboard here.")


class _Guarded:
    def __init__(self, stdin: TextIO | Any) -> None:
        self._stdin = stdin

    def __getattr__(self, name: str) -> Any:
        _check()
        return getattr(self._stdin, name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.readline, "")

    def __next__(self) -> str:
        return next(iter(self))


class _GuardedHook:
    def __init__(self, hook: Callable[..., Any]) -> None:
        self._hook = hook

    @property
    def __call__(self) -> Callable[..., Any]:
        """A property leaves no frame of ours, so a debugger stops at the caller's line."""
        _check()
        return self._hook
