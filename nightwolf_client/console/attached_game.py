"""A game on a running `nightwolf play`, whose house bots and clock go at their own pace."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from datetime import timedelta
from pathlib import Path

import aiohttp

from nightwolf_client.bots.names import NAMES
from nightwolf_client.chain.node import fetch
from nightwolf_client.chain.structs import HouseRules, Phase
from nightwolf_client.console.game import Game
from nightwolf_client.errors import NightwolfError, Refused, Unreachable
from nightwolf_client.names import as_bot
from nightwolf_client.scenario.cast import has_left
from nightwolf_client.seat import Seat
from nightwolf_client.server.signpost import Signpost, TimeSkip, find_server
from nightwolf_client.servers import check_server
from nightwolf_client.view import View
from nightwolf_client.wallet import KeyWallet, Wallet

_TIME_TO_LISTEN = 5
_SILENT = "The server has stopped answering. Check that it is running."


class AttachedGame(Game):
    is_held = False

    def __init__(
        self,
        url: str | None,
        folder: Path,
        stack: AsyncExitStack,
        stake: int | None,
        rules: HouseRules | None,
    ) -> None:
        super().__init__(stack, stake, rules)
        self._folder, self.url = folder, find_server(None if url is None else str(url), folder)
        # A queue's tables are drawn at random (S4), and would part any two who came together.
        self.room = rules.seats if rules else 1

    async def check(self) -> None:
        if not (await check_server(self.url)).is_local:
            raise NightwolfError("The console plays on a local chain only. Use `nightwolf bot`.")

    async def deal(self) -> None:
        if not self.guests:
            raise NightwolfError("Take a seat or seat a bot first.")
        await super().deal()
        for conduct in self._conducts:
            self._stack.callback(asyncio.create_task(conduct.play()).cancel)

    async def step(self, *, to_end: bool = False) -> None:
        left = self.view.moment
        for guest in self.guests:
            seat = guest.seat
            if not seat.is_connected:
                raise Unreachable(_SILENT)
            with suppress(Refused):  # The phase may end first.
                if to_end and seat.view.may_skip and not (guest.bot and seat.view.may_reenter):
                    await seat.skip_to_end()
                elif not guest.bot and seat.view.moment == left:
                    await _make_way(seat)

        def has_moved_on(view: View) -> bool:
            return bool(view.result) or has_left(left, view)

        for guest in self.guests:
            await _until(guest.seat, has_moved_on)

    async def listen(self, seat: Seat) -> None:
        heard = len(seat.view.messages)
        with suppress(TimeoutError):
            async with asyncio.timeout(_TIME_TO_LISTEN):
                await _until(seat, lambda view: len(view.messages) > heard)

    def check_clock(self) -> None:
        self._secret()

    async def skip(self, seconds: int) -> None:
        """The house bots are not ours to wait for, so no phase may pass unseen."""
        if self.view.phase < Phase.SETTLED and await self.now() + seconds > self.view.deadline:
            raise Refused("SkipPastPhase")
        await super().skip(seconds)

    async def skip_to(self, timestamp: int) -> None:
        order = TimeSkip(secret=self._secret(), game=self.view.game, to=timestamp)
        try:
            async with aiohttp.ClientSession() as http:
                await fetch(http, f"{self.url}/clock", order.model_dump(mode="json"))
        except Refused as refused:
            if refused.name != "SkipWouldSpoil":
                raise
            wait = timedelta(seconds=max(0, timestamp - await self.now()))
            raise Refused(refused.name, detail=f"Or wait {wait}, with no skip.") from None

    def _secret(self) -> bytes:
        """Read each time, since `nightwolf play` has a new one after a restart."""
        signpost = Signpost.read(self._folder)
        if signpost is None or signpost.url != self.url:
            raise Refused("NotTheOperator")
        return signpost.secret

    def _bot_profile(self, number: int) -> tuple[Wallet, str]:
        """The same profiles every time. The house takes its names from the list's other end."""
        name = NAMES[-1 - number]
        wallet = KeyWallet.from_file(self._folder / "console" / f"{name.lower()}.key")
        return wallet, as_bot(f"{name} {wallet.address[2:5]}")


async def _make_way(seat: Seat) -> None:
    """A phase ends early only when the living are ready and the fallen have decided (T4)."""
    if seat.view.may_ready:
        await seat.ready()
    elif seat.view.early_end and seat.view.may_reenter:
        await seat.decline()


async def _until(seat: Seat, condition: Callable[[View], bool]) -> None:
    if not condition(await seat.until(lambda view: condition(view) or not seat.is_connected)):
        raise Unreachable(_SILENT)
