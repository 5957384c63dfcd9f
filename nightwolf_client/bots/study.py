"""Where a bot thinks at a real table: on a thread, so that one that hangs stops nothing else."""

import asyncio
import ctypes
import threading
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import ExitStack, nullcontext, suppress
from functools import partial
from random import Random
from typing import Any, TypeVar, cast

from nightwolf_client import Kind, View
from nightwolf_client.bots.bot import Bot
from nightwolf_client.bots.keyboard import withhold_keyboard
from nightwolf_client.bots.steward import TIME_LIMIT, Lapse, Overtime, Steward

InFront = Callable[[Callable[[], Any]], Awaitable[Any]]
"""Does a job in the thread that has the keyboard."""

_T = TypeVar("_T")
_NO_KEYBOARD = "asked for the keyboard, which it has only at start_table(debug=True)"
_GLANCE = 0.01
_IDLE_GLANCES = 10
_INTERRUPTIONS = 50
_desks: defaultdict[tuple[type[Bot], bool], threading.Lock] = defaultdict(threading.Lock)
"""Bots of one class think in turn, which is fastest. Those that have hung before sit apart."""


class Study:
    """`report` is called on another thread. A bot that is asked `in_front` has no time limit."""

    def __init__(
        self,
        kind: type[Bot],
        lot: Random,
        report: Callable[[Lapse], object],
        in_front: InFront | None = None,
    ) -> None:
        self.steward = Steward(kind, lot, nullcontext(), self._report_once)
        self._report, self._in_front = report, in_front
        self._has_hung = False
        self._one_at_a_time = threading.Lock()

    async def ask(self, kind: Kind, view: View, question: Callable[[], _T]) -> _T | None:
        """Runs a call of the steward's. `None` if the bot runs out of time."""
        if self._in_front:
            return cast(
                "_T | None", await self._in_front(partial(self._attend, kind, view, question))
            )
        answer = Future[_T | None]()
        watch = partial(self._watch, _Thinker(question), kind, view, answer)
        # An executor's threads would keep the process from ending.
        threading.Thread(target=watch, daemon=True).start()
        return await asyncio.wrap_future(answer)

    def _attend(self, kind: Kind, view: View, question: Callable[[], _T]) -> _T | None:
        try:
            return question()
        except KeyboardInterrupt:
            self.steward.blame(kind, view, "was interrupted")
            return None

    def _watch(self, thinker: "_Thinker", kind: Kind, view: View, answer: Future[Any]) -> None:
        with self._one_at_a_time, ExitStack() as desk:
            desk.enter_context(_desks[self.steward.kind, self._has_hung])
            if not answer.set_running_or_notify_cancel():
                return
            thinker.start()
            if thinker.finishes(when_idle=desk.close):
                answer.set_result(thinker.answer)
                return
            self._has_hung = thinker.is_late = True
            thinker.interrupt()
            self.steward.blame(kind, view, "ran out of time")
            answer.set_result(None)
        for _ in range(_INTERRUPTIONS):  # A bare `except` may swallow some.
            thinker.join(_GLANCE)
            thinker.interrupt()

    def _report_once(self, lapse: Lapse) -> None:
        thread = threading.current_thread()
        if not isinstance(thread, _Thinker):
            self._report(lapse)
        elif not thread.is_late:
            self._report(lapse._replace(problem=_NO_KEYBOARD) if thread.wants_keyboard else lapse)


class _Thinker(threading.Thread):
    def __init__(self, question: Callable[[], object]) -> None:
        super().__init__(daemon=True)
        self.answer: object = None
        self.is_late = self.wants_keyboard = False
        self._question: Callable[[], object] | None = question
        self._leaving = threading.Lock()

    def run(self) -> None:
        withhold_keyboard(partial(setattr, self, "wants_keyboard", True))
        with suppress(Overtime):
            try:
                self.answer = self._question and self._question()
            finally:
                with self._leaving:
                    self._question = None

    def finishes(self, when_idle: Callable[[], object]) -> bool:
        """Within the time limit. Time in which the machine kept us waiting hardly counts."""
        spent, idle = 0.0, 0
        while spent < TIME_LIMIT:
            since, worked = time.monotonic(), time.process_time()
            self.join(_GLANCE)
            if not self.is_alive():
                return True
            worked = min(time.process_time() - worked, time.monotonic() - since)
            spent += min(max(worked, _GLANCE), 10 * _GLANCE)
            idle += worked < _GLANCE / 10
            if idle == _IDLE_GLANCES:
                when_idle()
        return False

    def interrupt(self) -> None:
        """Raises `Overtime` in the thread, as soon as it runs Python again."""
        with self._leaving:
            if self._question and self.is_alive():
                thread, error = ctypes.c_ulong(self.ident or 0), ctypes.py_object(Overtime)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
