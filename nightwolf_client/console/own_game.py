"""A game on a throwaway chain, whose clock and bots move only when they are told to."""

from contextlib import AsyncExitStack, suppress
from random import SystemRandom

from nightwolf_client.bots.names import NAMES
from nightwolf_client.bots.sage.sage import Sage
from nightwolf_client.bots.steward import TURNS
from nightwolf_client.chain.rules import standard
from nightwolf_client.chain.structs import HouseRules
from nightwolf_client.console.game import Game
from nightwolf_client.errors import Refused
from nightwolf_client.names import as_bot
from nightwolf_client.processes import allow_open_files
from nightwolf_client.seat import Seat
from nightwolf_client.server.local import LocalServer, local_server
from nightwolf_client.wallet import KeyWallet, Wallet

_RATE_WINDOW = 60
"""The server's limits go by chain time, which would never lift them while it is held."""


class OwnGame(Game):
    """Bots keep a phase's last turn until it closes, so that they can answer a person."""

    is_held = True

    def __init__(
        self,
        server: LocalServer,
        stack: AsyncExitStack,
        stake: int | None,
        rules: HouseRules | None,
    ) -> None:
        super().__init__(stack, stake, rules)
        self.url, self.room = server.url, (rules or standard()).seats
        self._server = server

    @classmethod
    async def start(
        cls, stack: AsyncExitStack, stake: int | None, rules: HouseRules | None
    ) -> Game:
        allow_open_files()
        server = await stack.enter_async_context(local_server())
        await server.chain.hold_clock()
        return cls(server, stack, stake, rules)

    async def deal(self) -> None:
        await self.admit_bots(Sage, self.room - len(self.guests))
        await self.skip_to(await self.now() + _RATE_WINDOW)
        await self._server.supervise(super().deal())
        await self._open_phase()

    async def step(self, *, to_end: bool = False) -> None:  # noqa: ARG002
        await self.run_out()

    async def run_out(self) -> None:
        await self._take_last_turn()
        await self._server.supervise(super().run_out())
        await self._open_phase()

    async def listen(self, seat: Seat) -> None:  # noqa: ARG002
        await self.breathe()
        await self._take_last_turn()

    async def breathe(self) -> None:
        """A second passes, if the phase can spare it, so that talk stays within its rate limit."""
        if (soon := await self.now() + 1) < self.view.deadline:
            await self.skip_to(soon)
            await self._server.host.games.sync()

    async def skip_to(self, timestamp: int) -> None:
        await self._server.skip_to(timestamp)

    def _bot_profile(self, number: int) -> tuple[Wallet, str]:
        return KeyWallet(), as_bot(NAMES[number])

    async def _open_phase(self) -> None:
        for conduct in self._conducts:
            if conduct.seat.view.may_reenter:
                await conduct.decide()
        for number in self._turns[:-1]:
            await self._take_turn(number)

    async def _take_last_turn(self) -> None:
        for number in self._turns[-1:]:
            await self._take_turn(number)

    @property
    def _turns(self) -> range:
        return range(len(TURNS.get(self.view.phase, ())))

    async def _take_turn(self, number: int) -> None:
        """As in a simulation, the bots go in a fresh order, and each hears those before it."""
        living = [conduct for conduct in self._conducts if conduct.seat.view.is_alive]
        for conduct in SystemRandom().sample(living, len(living)):
            await _catch_up(conduct.seat)
            await conduct.take_turn(number)
        for guest in self.guests:
            await _catch_up(guest.seat)


async def _catch_up(seat: Seat) -> None:
    """Nobody here is ever ready, so this changes nothing. Its answer follows all earlier news."""
    with suppress(Refused):
        await seat.ready(False)
