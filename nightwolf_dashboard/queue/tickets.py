"""Each wallet's one place in the queue, which its tabs share and a reload does not lose."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

from nightwolf_client import ONE_TOKEN, Mode, NightwolfError, Player, Refused
from nightwolf_dashboard.places import IN_QUEUE, Place, at_table, table_in_play
from nightwolf_dashboard.visits import Visit

ABSENCE = 60
"""Seconds for which a place is kept with no page open on it."""
_AT_ONCE = 1
_LEFT = "You have left the queue."


class Ticket:
    def __init__(self, visit: Visit, stake: int | None, *, reentry: bool) -> None:
        self.stake, self.reentry, self.since = stake, reentry, time.monotonic()
        self.browser = visit.token
        self._watchers = 0
        self.seating = asyncio.create_task(self._wait(visit))
        """The table, or why there is none."""
        self._absence = self._leave_later()

    @contextmanager
    def watched(self) -> Iterator[None]:
        self._watchers += 1
        self._absence.cancel()
        try:
            yield
        finally:
            self._watchers -= 1
            if not self._watchers:
                self._absence = self._leave_later()

    async def give_up(self) -> None:
        self.seating.cancel()
        await asyncio.wait([self.seating])

    def _leave_later(self) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(ABSENCE, self.seating.cancel)

    async def _wait(self, visit: Visit) -> Place | NightwolfError:
        try:
            async with visit() as player:
                return await self._sit(player)
        except asyncio.CancelledError:
            return NightwolfError(_LEFT)
        except Refused as refused:
            is_short = refused.name == "DepositTooSmall"
            return NightwolfError(f"{refused} Add to it under Purse.") if is_short else refused
        except NightwolfError as error:
            return error

    async def _sit(self, player: Player) -> Place:
        if place := await table_in_play(player, (Mode.STANDARD, Mode.STAKED)):
            return place  # Another tab has taken a seat.
        if self.stake and self.stake >= ONE_TOKEN and (await player.account()).free < self.stake:
            raise Refused("DepositTooSmall")  # Before the wallet is asked to sign in vain.
        async with await player.queue(stake=self.stake, reentry=self.reentry) as seat:
            return at_table(seat.view.game)


_tickets: dict[str, Ticket] = {}


def last_ticket(player: Player) -> Ticket | None:
    return _tickets.get(player.wallet.address)


def is_queued(player: Player) -> bool:
    ticket = last_ticket(player)
    return ticket is not None and not ticket.seating.done()


def leave_queue(visit: Visit) -> None:
    """When a browser changes hands, so that nobody is seated whom no page shows."""
    for ticket in _tickets.values():
        if ticket.browser == visit.token:
            ticket.seating.cancel()


async def enter_queue(visit: Visit, player: Player, stake: int | None, *, reentry: bool) -> Place:
    """The table if there is one at once, and otherwise the page on which to wait."""
    if (ticket := last_ticket(player)) and (ticket.stake, ticket.reentry) != (stake, reentry):
        await ticket.give_up()
    if not is_queued(player):
        _tickets[player.wallet.address] = Ticket(visit, stake, reentry=reentry)
    seating = _tickets[player.wallet.address].seating
    await asyncio.wait([seating], timeout=_AT_ONCE)
    if not seating.done():
        return IN_QUEUE
    if isinstance(outcome := seating.result(), NightwolfError):
        raise outcome
    return outcome
