"""When things were said in one phase, and what that asks of a bot's manners."""

import math
import re
import time
from collections import Counter
from collections.abc import Iterable, Set

from nightwolf_client import Channel, Message, View

_TO_NOTICE = 0.8
_LETTERS_A_SECOND = 22
_LULL = 5
_ANSWERS_TO_BOTS, _ANSWERS_TO_OTHERS = 2, 6
"""To each speaker. One who speaks again after a lull starts afresh."""


class Ear:
    """`bots` are the seats that are known to be bots. Times are `time.monotonic()`."""

    def __init__(self, view: View, bots: Set[int]) -> None:
        self.last_heard = -math.inf
        self.reading_time = 0.0
        """Of the message that was heard then."""
        self.challenged: dict[int, float] = {}
        """When each other seat was first named or nominated, until it speaks or gets ready."""
        self._bots, self._last = bots, view
        self._count = sum(each.day < view.day or _is_over(each, view) for each in view.messages)
        self._unanswered: set[int] = set()
        self._answers = Counter[int]()

    @property
    def news(self) -> set[int]:
        """The speakers for whose sake the bot should be asked to speak again."""
        return {seat for seat in self._unanswered if self._answers[seat] < self._most_answers(seat)}

    def listen(self, view: View) -> None:
        now, last, self._last = time.monotonic(), self._last, view
        others = view.living - self._bots
        for message in view.messages[self._count :]:
            self._hear(message, view, now)
            words = set(_words(message.text or ""))
            self._challenge((s for s in others if words >= {*_words(view.avatars[s])[:1]}), now)
            self.challenged.pop(message.sender, None)
        self._count = max(self._count, len(view.messages))
        self._challenge(others & view.today.nominees - last.today.nominees, now)
        for seat in view.ready - last.ready:
            self.challenged.pop(seat, None)

    def take_news(self) -> set[int]:
        """Who has spoken since the bot was last asked."""
        speakers, self._unanswered = self._unanswered, set()
        return speakers

    def count_answer(self, speakers: Set[int]) -> None:
        self._answers.update(speakers)

    def _hear(self, message: Message, view: View, now: float) -> None:
        if now > self.last_heard + self.reading_time + _LULL and message.sender not in self._bots:
            self._answers[message.sender] = 0
        if message.sender != view.seat:
            self._unanswered.add(message.sender)
        self.last_heard = now
        self.reading_time = _TO_NOTICE + len(message.text or "") / _LETTERS_A_SECOND

    def _challenge(self, seats: Iterable[int], now: float) -> None:
        self.challenged = dict.fromkeys(seats, now) | self.challenged

    def _most_answers(self, seat: int) -> int:
        return _ANSWERS_TO_BOTS if seat in self._bots else _ANSWERS_TO_OTHERS


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _is_over(message: Message, view: View) -> bool:
    return message.channel not in (view.channel, Channel.WHISPER)
