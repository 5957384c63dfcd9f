"""The seats that a console holds in one game, wherever it is played."""

import asyncio
import logging
from abc import ABC, abstractmethod
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

from nightwolf_client.bots.bot import Bot
from nightwolf_client.bots.conduct import Conduct
from nightwolf_client.bots.steward import Lapse
from nightwolf_client.bots.study import InFront
from nightwolf_client.chain.structs import HouseRules, Phase
from nightwolf_client.console.picture import Text
from nightwolf_client.player import Player
from nightwolf_client.scenario.cast import Cast
from nightwolf_client.scenario.seating import hold_friendly, queue_up
from nightwolf_client.seat import Seat
from nightwolf_client.view import View
from nightwolf_client.wallet import Wallet

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Guest:
    player: Player
    bot: type[Bot] | None = None
    """`None` for one who plays by hand."""
    seat: Seat = field(init=False)
    """Not there until the deal."""


class Game(ABC):
    url: str
    room: int
    """How many seats the console may take."""
    is_held: bool
    """Whether nothing happens until the console asks."""
    in_front: InFront | None = None
    """Set if the bots are being debugged."""

    def __init__(self, stack: AsyncExitStack, stake: int | None, rules: HouseRules | None) -> None:
        self.guests: list[Guest] = []
        self.is_dealt = False
        self._stack, self._stake, self._rules = stack, stake, rules

    @property
    def view(self) -> View:
        """Any seat's, for what they all know."""
        return self.guests[0].seat.view

    async def now(self) -> int:
        return await self.guests[0].player.now()

    async def admit(self, wallet: Wallet, name: str, bot: type[Bot] | None = None) -> Guest:
        """A wallet that has a profile keeps its name."""
        player = await self._stack.enter_async_context(Player(self.url, wallet))
        if await player.profile() is None:
            await player.sign_up(name)
        self.guests.append(guest := Guest(player, bot))
        return guest

    async def admit_bots(self, bot: type[Bot], count: int) -> None:
        numbers = range(len(self.guests), len(self.guests) + count)
        await asyncio.gather(*(self.admit(*self._bot_profile(number), bot) for number in numbers))

    async def deal(self) -> None:
        # A Friendly's first player is its host, who has the most to sign.
        guests = sorted(self.guests, key=lambda guest: guest.bot is None)
        seats = await self._seat([guest.player for guest in guests])
        for guest, seat in zip(guests, seats, strict=True):
            guest.seat = seat
        self._conducts = [
            Conduct(guest.seat, guest.bot, report=self._log_lapse, in_front=self.in_front)
            for guest in guests
            if guest.bot
        ]
        self._cast, self.is_dealt = Cast(seats, self.skip_to), True

    async def run_out(self) -> None:
        """Skips to the end of this phase, and waits for the next."""
        if self.view.phase is not Phase.FINALIZED:
            await self._cast.skip_phase()

    async def skip(self, seconds: int) -> None:
        """Phase by phase, since each one's clock starts only when the last has closed."""
        end = await self.now() + seconds
        while self.view.phase is not Phase.FINALIZED and self.view.deadline <= end:
            await self.run_out()
        await self.skip_to(end)

    async def breathe(self) -> None:  # noqa: B027
        """Called before each move by hand."""

    def check_clock(self) -> None:  # noqa: B027
        """Refuses if this console may not move the clock."""

    @abstractmethod
    async def skip_to(self, timestamp: int) -> None: ...

    @abstractmethod
    async def listen(self, seat: Seat) -> None:
        """Gives the others a chance to speak to this seat, and leaves the phase open."""

    @abstractmethod
    async def step(self, *, to_end: bool = False) -> None:
        """Plays into the next phase. `to_end` says that nobody is waiting to see it."""

    @abstractmethod
    def _bot_profile(self, number: int) -> tuple[Wallet, str]: ...

    def _log_lapse(self, lapse: Lapse) -> None:
        """Whoever plays by hand is not told the seat, since the move could give away its role."""
        line = str(lapse)
        if any(guest.bot is None for guest in self.guests):
            line = f"{lapse.bot}.{lapse.method} {lapse.problem}, and loses that move."
        _log.warning("%s", Text.of([line]))

    async def _seat(self, players: list[Player]) -> list[Seat]:
        if rules := self._rules:
            is_short = len(players) < rules.seats
            return await hold_friendly(players, rules, bonds=rules.reentry, with_bots=is_short)
        queueing = [asyncio.create_task(queue_up([p], self._stake, reentry=True)) for p in players]
        try:
            return [seat for [seat] in await asyncio.gather(*queueing)]
        finally:
            for each in queueing:  # If one would not sign, the rest must leave the queue.
                each.cancel()
