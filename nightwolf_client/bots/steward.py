"""Putting questions to a bot, so that a bad answer loses that move and nothing else."""

from __future__ import annotations

import operator
import reprlib
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from random import Random
from threading import current_thread, main_thread
from types import FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple

from nightwolf_client import Kind, Phase, printable
from nightwolf_client.bots.bot import Bot, Whisper

if TYPE_CHECKING:
    from nightwolf_client import View

TIME_LIMIT = 2
"""Seconds for each answer."""
TURNS: Mapping[Phase, tuple[tuple[Kind, ...], ...]] = {
    Phase.DISCUSSION: (
        (Kind.SPOKE,),
        (Kind.SPOKE, Kind.NOMINATE),
        (Kind.SPOKE, Kind.NOMINATE, Kind.PROTECT),
    ),
    Phase.VOTE: ((Kind.VOTE,),),
    Phase.COUNCIL: ((Kind.SPOKE,), (Kind.SPOKE, Kind.SCAN)),
    Phase.HUNT: ((Kind.HUNT,),),
}
"""Every seat's turns in each phase, and what it is asked in each, as far as the rules allow."""
_METHODS = {
    Kind.SPOKE: "speak",
    Kind.NOMINATE: "nominate",
    Kind.VOTE: "vote",
    Kind.HUNT: "hunt",
    Kind.SCAN: "scan",
    Kind.PROTECT: "protect",
    Kind.REENTER: "reenter",
}
_FAILED = object()


class Overtime(BaseException):
    """Raised in a bot that has run out of time. Its own `except Exception` does not stop this."""


class Choice(NamedTuple):
    target: int | None
    """`None` abstains."""


class Lapse(NamedTuple):
    """A move that a bot lost."""

    bot: str
    method: str
    problem: str
    day: int
    seat: int

    def __str__(self) -> str:
        where = f"in seat {self.seat} on day {self.day}"
        return f"{self.bot}.{self.method} {printable(self.problem)}, and loses that move {where}."


class Steward:
    """`timer` is entered around all of the bot's code, and raises `Overtime` in it if need be."""

    def __init__(
        self,
        kind: type[Bot],
        lot: Random,
        timer: AbstractContextManager[object],
        report: Callable[[Lapse], object],
    ) -> None:
        self.kind, self._lot, self._timer, self._report = kind, lot, timer, report
        self.kinds = {
            move for move, name in _METHODS.items() if getattr(kind, name) is not getattr(Bot, name)
        }
        """The moves that the bot has a method for. It is asked for no other."""
        self._bot: Bot | None = None

    def talk(self, view: View) -> str | Whisper | None:
        said = self._ask(Kind.SPOKE, view)
        if isinstance(said, str):
            return said
        is_whisper = isinstance(said, Whisper) and isinstance(said.text, str)
        if is_whisper and (to := _as_seat(said.to)) is not None:
            return Whisper(to, said.text)
        if said is not None and said is not _FAILED:
            problem = f"gave {_brief(said)}, which is not text or a Whisper of text to a seat"
            self.blame(Kind.SPOKE, view, problem)
        return None

    def choose(self, kind: Kind, view: View, choices: Sequence[int]) -> Choice | None:
        """`None` if the bot makes no move."""
        answer = self._ask(kind, view, list(choices))
        if answer is None:
            return Choice(None) if kind in (Kind.VOTE, Kind.HUNT) else None
        if answer is _FAILED:
            return None
        if (target := _as_seat(answer)) is None:
            self.blame(kind, view, f"gave {_brief(answer)}, which is not a seat's number")
        elif target not in choices:
            self.blame(kind, view, f"gave {_brief(target)}, which is not among its choices")
        else:
            return Choice(target)
        return None

    def reenters(self, view: View) -> bool:
        """It costs a token, so an answer such as "no" must not pass for yes."""
        answer = self._ask(Kind.REENTER, view) if Kind.REENTER in self.kinds else None
        if type(answer).__name__ in ("bool", "bool_"):  # The second is numpy's.
            return bool(answer)
        if answer is not None and answer is not _FAILED:
            self.blame(Kind.REENTER, view, f"gave {_brief(answer)}, which is not True or False")
        return False

    def refused(self, kind: Kind, view: View, refusal: Exception) -> None:
        self.blame(kind, view, f"was refused ({str(refusal).rstrip('.')})")

    def blame(self, kind: Kind, view: View, problem: str) -> None:
        self._report(Lapse(self.kind.__name__, _METHODS[kind], problem, view.day, view.seat))

    def _ask(self, kind: Kind, view: View, *choices: Sequence[int]) -> Any:
        try:
            with self._timer:
                bot = self._wake() if self._bot is None else self._bot
                return getattr(bot, _METHODS[kind])(view, *choices)
        except Overtime:
            self.blame(kind, view, "ran out of time")
        except BaseException as error:  # It is somebody else's code.
            if isinstance(error, KeyboardInterrupt) and current_thread() is main_thread():
                raise
            self.blame(kind, view, _describe(error, self.kind))
        return _FAILED

    def _wake(self) -> Bot:
        """The bot has its `lot` before its `__init__` runs, which need not call ours."""
        bot = self.kind.__new__(self.kind)
        object.__setattr__(bot, "lot", self._lot)  # It may be a frozen dataclass.
        self.kind.__init__(bot)
        self._bot = bot
        return bot


def _as_seat(answer: Any) -> int | None:
    try:
        return None if isinstance(answer, bool) else operator.index(answer)
    except Exception:  # noqa: BLE001 - It is somebody else's object.
        return None


def _brief(answer: object) -> str:
    return " ".join(reprlib.repr(answer).split())


def _describe(error: BaseException, kind: type[Bot]) -> str:
    """With the last line of the author's own that it passed through."""
    what = " ".join(traceback.format_exception_only(error)[0].split())
    methods = vars(kind).values()
    files = {each.__code__.co_filename for each in methods if isinstance(each, FunctionType)}
    frames = traceback.extract_tb(error.__traceback__)
    place = [frames[-1], *(frame for frame in frames if frame.filename in files)][-1]
    return f"raised {what:.200} at {Path(place.filename).name}:{place.lineno}"
