"""Asking a bot for one move, and making it at a real table."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random

from nightwolf_client import Kind, Phase, Refused, Seat, Unreachable, View
from nightwolf_client.bots.bot import Bot, Whisper
from nightwolf_client.bots.steward import Lapse
from nightwolf_client.bots.study import InFront, Study

_RETRY_AFTER = 0.5
_MOST_MESSAGES, _WITHIN = 9, 12
"""A little under what a server allows a seat, in seconds of chain time."""
_PHASE_IS_OVER = ("TooLate", "WrongDay", "OutOfTurn", "ChannelClosed")


class Hand:
    def __init__(
        self,
        seat: Seat,
        kind: type[Bot],
        lot: Random,
        report: Callable[[Lapse], object],
        in_front: InFront | None = None,
    ) -> None:
        self.seat = seat
        self._study = Study(kind, lot, report, in_front)
        self._steward = self._study.steward
        self._spoke_at = deque[float](maxlen=_MOST_MESSAGES)

    def may(self, kind: Kind) -> bool:
        """Whether the bot has the method, the rules allow the move, and it is yet to be made."""
        view = self.seat.view
        if kind not in self._steward.kinds:
            return False
        if kind is Kind.SPOKE:
            return view.channel is not None
        return kind not in view.moves and kind in view.choices

    @property
    def breath(self) -> float:
        """Seconds until the server would take another message."""
        if len(self._spoke_at) < _MOST_MESSAGES:
            return 0
        return max(0, self._spoke_at[0] + _WITHIN - self._chain_time())

    @property
    def is_winded(self) -> bool:
        lately = sum(at + _WITHIN > self._chain_time() for at in self._spoke_at)
        return lately >= _MOST_MESSAGES // 2

    async def words(self) -> str | Whisper | None:
        view = self.seat.view
        said = await self._study.ask(Kind.SPOKE, view, partial(self._steward.talk, view))
        return said if said and self.seat.view.moment == view.moment else None

    async def say(self, said: str | Whisper) -> None:
        """Once only: a message that got no answer may have been heard."""
        view = self.seat.view
        try:
            if isinstance(said, Whisper):
                await self.seat.whisper(*said)
            elif view.channel:
                await self.seat.say(said, channel=view.channel)
        except Refused as refusal:
            self._blame(Kind.SPOKE, view, refusal)
        except Unreachable:
            return
        self._spoke_at.append(self._chain_time())

    async def move(self, kind: Kind) -> None:
        if not self.may(kind):
            return
        view = self.seat.view
        question = partial(self._steward.choose, kind, view, sorted(view.choices[kind]))
        if choice := await self._study.ask(kind, view, question):
            await self._insist(
                kind,
                partial(self.seat.move, kind, choice.target),
                lambda now: now.moment == view.moment and kind not in now.moves,
            )

    async def wishes_to_return(self) -> bool:
        view = self.seat.view
        return bool(
            await self._study.ask(Kind.REENTER, view, partial(self._steward.reenters, view))
        )

    async def reenter(self, fund: Callable[[], Awaitable[None]] | None) -> None:
        async def pay() -> None:
            if fund:
                await fund()
            await self.seat.reenter()

        await self._insist(Kind.REENTER, pay, lambda view: view.may_reenter)

    async def decline(self) -> None:
        await self._insist(None, self.seat.decline, lambda view: view.may_reenter)

    async def ready(self, moment: tuple[int, Phase]) -> None:
        def is_due(view: View) -> bool:
            return view.moment == moment and view.may_ready and view.seat not in view.ready

        await self._insist(None, self.seat.ready, is_due)

    async def unready(self) -> None:
        withdraw = partial(self.seat.ready, is_ready=False)
        await self._insist(None, withdraw, lambda view: view.seat in view.ready)

    async def _insist(
        self,
        kind: Kind | None,
        request: Callable[[], Awaitable[None]],
        is_due: Callable[[View], bool],
    ) -> None:
        """The seat reconnects by itself, and a rate limit passes."""
        while is_due(view := self.seat.view):
            try:
                await request()
            except (Refused, Unreachable) as error:
                if isinstance(error, Refused) and error.name != "TooFast":
                    if kind and is_due(self.seat.view):
                        self._blame(kind, view, error)
                    return
                await asyncio.sleep(_RETRY_AFTER)
            else:
                return

    def _blame(self, kind: Kind, view: View, refusal: Refused) -> None:
        if refusal.name not in _PHASE_IS_OVER:
            self._steward.refused(kind, view, refusal)

    def _chain_time(self) -> float:
        return time.time() + self.seat.view.clock_offset
