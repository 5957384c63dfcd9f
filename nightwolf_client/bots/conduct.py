"""Any bot at a real table."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from random import Random, SystemRandom

from nightwolf_client import Kind, NightwolfError, Seat, View
from nightwolf_client.bots.admission import admit_house_bot
from nightwolf_client.bots.catalogue import BotLike, find_bot, is_house_bot
from nightwolf_client.bots.circle import Circle, circle_at
from nightwolf_client.bots.hand import Hand
from nightwolf_client.bots.manners import Manners
from nightwolf_client.bots.steward import TIME_LIMIT, TURNS, Lapse
from nightwolf_client.bots.study import InFront

_HOUSE_THOUGHT = 0.25
"""Seconds: many times what a house bot needs for an answer."""
_log = logging.getLogger(__name__)


async def play_seat(
    seat: Seat,
    bot: BotLike = "sage",
    *,
    pace: float = 1,
    lot: Random | None = None,
    reentry: bool = True,
) -> View:
    """Has a bot play the seat, and gives the view in which the game has its result.

    `pace` scales every pause, and `lot` becomes the bot's. Where the ticket or a Friendly's rules
    allow it, the bot may spend a token to re-enter, unless `reentry` is false.
    """
    await Conduct(seat, bot, pace=pace, lot=lot, reentry=reentry).play()
    return await seat.until(lambda view: view.result)


def log_lapse(lapse: Lapse) -> None:
    _log.warning("%s", lapse)


class Conduct:
    """`fund` is awaited before a re-entry is paid for.

    `report` is given each move that the bot loses, on any thread. A lapse may show its role.
    `in_front` is for debugging: it runs the bot's code, with the keyboard and no time limit.
    """

    def __init__(
        self,
        seat: Seat,
        bot: BotLike = "sage",
        *,
        pace: float = 1,
        lot: Random | None = None,
        reentry: bool = True,
        fund: Callable[[], Awaitable[None]] | None = None,
        report: Callable[[Lapse], object] = log_lapse,
        in_front: InFront | None = None,
    ) -> None:
        if not pace >= 0:
            raise NightwolfError("A pace is 0 or more: 1 suits people, and 0 has no pauses.")
        kind = find_bot(bot)
        if is_house_bot(kind):
            admit_house_bot(seat.deployment, seat.view.mode)
        self.seat, self._pace, self._reentry, self._fund = seat, pace, reentry, fund
        self._hand = Hand(seat, kind, lot or SystemRandom(), report, in_front)
        self._thought = _HOUSE_THOUGHT if is_house_bot(kind) else TIME_LIMIT

    async def play(self) -> None:
        """Until the game is over, or the seat is out of it for good."""
        circle = circle_at(self.seat.view)
        circle.seats.add(self.seat.view.seat)
        try:
            while not self.seat.view.is_over:
                await self.decide()
                view = self.seat.view
                if not (view.is_alive or view.may_reenter or view.decision is Kind.REENTER):
                    return
                await self._play_phase(circle)
        finally:
            if self.seat.view.is_alive:  # A person may take it over.
                circle.seats.discard(self.seat.view.seat)

    async def take_turn(self, number: int) -> None:
        """One of this phase's `TURNS`, counted from 0, with no pause and no Ready."""
        view, hand = self.seat.view, self._hand
        for turn in TURNS.get(view.phase, ())[number : number + 1]:
            for kind in turn:
                if self.seat.view.moment != view.moment:
                    return
                if kind is not Kind.SPOKE:
                    await hand.move(kind)
                elif hand.may(kind) and (said := await hand.words()):
                    await hand.say(said)

    async def decide(self) -> None:
        """Re-enters or declines, if that choice is open."""
        view = self.seat.view
        is_awaited = view.is_hurried and len(view.bots) < len(view.avatars)  # By a person.
        is_open = view.may_reenter and self._reentry and not is_awaited
        if is_open and await self._hand.wishes_to_return():
            await self._hand.reenter(self._fund)
        await self._hand.decline()

    async def _play_phase(self, circle: Circle) -> None:
        manners = Manners(self._hand, circle, self._pace, self._thought)
        tasks = listening, playing = [
            asyncio.create_task(each) for each in (manners.listen(), manners.take_part())
        ]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if not listening.done():
                playing.result()
            await listening
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
