"""How a bot spends one phase: when it takes its turns, answers others, and is ready.

Every pause follows from chance and from what the whole table can see, and never from a role.
"""

import asyncio
import math
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, suppress
from random import SystemRandom
from typing import Any, TypeVar

from nightwolf_client import Kind, Phase
from nightwolf_client.bots.circle import Circle
from nightwolf_client.bots.ear import Ear
from nightwolf_client.bots.hand import Hand
from nightwolf_client.bots.steward import TURNS

_T = TypeVar("_T")
_BEFORE_A_TURN = {
    Phase.DISCUSSION: (0.4, 1.8),
    Phase.VOTE: (0.3, 1.5),
    Phase.DUSK: (2.5, 3.0),
    Phase.COUNCIL: (0.2, 0.7),
    Phase.HUNT: (0.3, 1.0),
}
"""Seconds at a pace of 1, like all that follow."""
_TYPING = (0.7, 1.3)
_HESITATING = 0.4
"""At most. It keeps bots in different processes from speaking at once."""
_NOMINATING = 5
"""For a whole table. All at once, nominations would push the talk out of sight."""
_TIME_TO_REPLY = 8
_BRISK_PACE = 0.2
"""For a discussion that only bots keep from its end."""
_HURRIED_PACE = 0.015
"""Not zero, or bots in different processes would not hear one another."""
_HOLDING_THE_FLOOR = 0.5
"""Seconds at any pace, after which others go on while a bot thinks."""
_ALOUD = (Kind.SPOKE, Kind.NOMINATE)
_chance = SystemRandom()


class Manners:
    """`thought` is the time that is set aside for a secret move, whether or not there is one."""

    def __init__(self, hand: Hand, circle: Circle, pace: float, thought: float) -> None:
        self._hand, self._seat, self._circle = hand, hand.seat, circle
        self._set_pace, self._thought = pace, thought
        view = self._seat.view
        self._moment, self._phase, self._ear = view.moment, view.phase, Ear(view, circle.seats)
        self._last_call = time.monotonic() + view.seconds_left / 2 * max(1, pace)
        """From then on, the turns that are left are taken at once and in silence."""
        self._floor = AsyncExitStack()

    async def listen(self) -> None:
        """Returns when the phase is over. Run it beside `take_part`."""
        async for view in self._seat.views():
            if view.moment != self._moment:
                return
            self._ear.listen(view)

    async def take_part(self) -> None:
        view = self._seat.view
        if view.moment != self._moment or not view.is_alive or view.phase not in _BEFORE_A_TURN:
            return
        # One that is ready already has taken its turns, before a restart.
        turns = () if view.seat in view.ready else TURNS.get(self._phase, [()])
        pauses = [_chance.uniform(*_BEFORE_A_TURN[self._phase]) for _ in turns]
        if self._phase is Phase.DISCUSSION:
            await self._take_turns(turns, pauses)
            await self._discuss()
        else:
            await self._keep_time(turns, pauses)

    async def _take_turns(self, turns: Sequence[Sequence[Kind]], pauses: Sequence[float]) -> None:
        for turn, pause in zip(turns, pauses, strict=True):
            await self._pause(pause)
            if aloud := [kind for kind in turn if kind in _ALOUD]:
                await self._address(aloud)
            since = time.monotonic()
            for kind in (kind for kind in turn if kind not in _ALOUD):
                await self._hand.move(kind)
                await self._pause(self._thought * (self._phase is Phase.DISCUSSION), since)

    async def _discuss(self) -> None:
        self._last_call = math.inf
        while True:
            await self._wait(self._settled_at, unless=self._has_news)
            async with self._circle.floor(self._seat):  # Those who wait to answer come first.
                is_settled = not self._has_news() and self._settled_at() <= time.monotonic()
            if is_settled:
                await self._hand.ready(self._moment)
                await self._wait(lambda: math.inf, unless=self._has_news)
            if self._has_news():
                await self._address(_ALOUD)

    async def _keep_time(self, turns: Sequence[Sequence[Kind]], pauses: Sequence[float]) -> None:
        """Is ready at a time that was fixed beforehand, whatever there is to do."""
        since, questions = time.monotonic(), sum(map(len, turns))
        async with asyncio.TaskGroup() as tasks:
            taking_turns = tasks.create_task(self._take_turns(turns, pauses))
            await self._pause(sum(pauses) + questions * self._thought, since)
            if self._talking_pace() < _BRISK_PACE:  # A council that is being read runs on.
                await taking_turns
            await self._hand.ready(self._moment)
        self._last_call = math.inf
        while self._seat.view.channel:
            await self._wait(lambda: math.inf, unless=self._has_news)
            await self._address([Kind.SPOKE])

    # Talk

    async def _address(self, kinds: Sequence[Kind]) -> None:
        """Speaks and nominates, with the floor."""
        if not any(map(self._hand.may, kinds)):
            return
        # In a hurry, a bot at the server's limit loses its turn to speak, unless a person spoke.
        if self._pace() > _HURRIED_PACE or self._ear.news - self._circle.seats:
            await self._wait(lambda: time.monotonic() + self._hand.breath)
        async with self._floor:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._until(math.inf)):
                    await self._floor.enter_async_context(self._circle.floor(self._seat))
            await self._speak()
            if Kind.NOMINATE in kinds and self._hand.may(Kind.NOMINATE):
                await self._briefly(self._hand.move(Kind.NOMINATE))
                if Kind.NOMINATE in self._seat.view.moves:
                    await self._pause(_NOMINATING / len(self._seat.view.living))

    async def _speak(self) -> None:
        self._ear.listen(self._seat.view)
        since, speakers = time.monotonic(), self._ear.take_news()
        if since >= self._last_call or self._hand.breath or not self._hand.may(Kind.SPOKE):
            return
        if not (said := await self._briefly(self._hand.words())):
            return
        if self._phase is Phase.DISCUSSION:
            await self._hand.unready()
        typing, hesitation = _chance.uniform(*_TYPING), _chance.uniform(0, _HESITATING)
        await self._wait(
            lambda: max(since + typing * self._talking_pace(), self._read_at(hesitation))
        )
        await self._hand.say(said)
        self._ear.count_answer(speakers)

    async def _briefly(self, thinking: Coroutine[Any, Any, _T]) -> _T:
        """A slow bot gives up the floor."""
        thought = asyncio.create_task(thinking)
        try:
            if not (await asyncio.wait([thought], timeout=_HOLDING_THE_FLOOR))[0]:
                await self._floor.aclose()
            return await thought
        finally:
            thought.cancel()

    def _has_news(self) -> bool:
        """A bot that has said much keeps its breath for its turns, and for people."""
        speakers = self._ear.news - self._circle.seats if self._hand.is_winded else self._ear.news
        return bool(speakers) and self._hand.may(Kind.SPOKE)

    # Time

    def _pace(self) -> float:
        view = self._seat.view
        if view.is_hurried:
            return _HURRIED_PACE
        others = view.living - self._circle.seats
        is_overheard = view.rules.dead_listen and len(self._circle.seats) < len(view.avatars)
        is_done = others <= view.ready if others else not is_overheard
        is_brisk = is_done and self._phase is Phase.DISCUSSION
        return max(self._set_pace * (_BRISK_PACE if is_brisk else 1), _HURRIED_PACE)

    def _talking_pace(self) -> float:
        """Nobody reads in a hurry, nor in a council that bots have to themselves."""
        view = self._seat.view
        if self._pace() == _HURRIED_PACE:
            return 0
        has_readers = self._phase is Phase.COUNCIL and view.pack & view.living - self._circle.seats
        return self._pace() if has_readers or self._phase is Phase.DISCUSSION else 0

    def _read_at(self, later: float = 0) -> float:
        return self._ear.last_heard + (self._ear.reading_time + later) * self._talking_pace()

    def _settled_at(self) -> float:
        """When all has been read, and whoever was named has had time to reply."""
        patience = _TIME_TO_REPLY * self._set_pace * (not self._seat.view.is_hurried)
        return max([self._read_at(), *(at + patience for at in self._ear.challenged.values())])

    async def _pause(self, seconds: float, since: float | None = None) -> None:
        start = since or time.monotonic()
        await self._wait(lambda: start + seconds * self._pace())

    async def _wait(self, due: Callable[[], float], unless: Callable[[], bool] = bool) -> None:
        """The time is worked out again at each change: someone may speak, or skip to the end."""
        while True:
            self._ear.listen(view := self._seat.view)
            if unless() or (seconds := self._until(due())) == 0:
                return
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._seat.until(lambda now: now is not view)

    def _until(self, due: float) -> float | None:
        due = min(due, self._last_call)
        return None if due == math.inf else max(0, due - time.monotonic())
