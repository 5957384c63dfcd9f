"""Each wallet's one wait for a table, which its tabs share and a reload does not lose."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from nightwolf_client import ONE_TOKEN, Mode, NightwolfError, Player, Record, Refused
from nightwolf_dashboard.places import Place, at_table, in_queue, table_in_play
from nightwolf_dashboard.visits import Visit

ABSENCE = 60
"""Seconds for which a place is kept with no page open on it."""
_AT_ONCE = 1
_LEFT = "You have left the queue."


class Wish(NamedTuple):
    """A Standard game, a Staked one, or a tournament's next round."""

    stake: int | None = None
    reentry: bool = False
    tournament: int | None = None

    def is_met_by(self, record: Record) -> bool:
        if self.tournament is None:
            return record.mode is not Mode.FRIENDLY
        return record.fixture is not None and record.fixture.tournament == self.tournament


class Ticket:
    def __init__(self, visit: Visit, wish: Wish) -> None:
        self.wish, self.since = wish, time.monotonic()
        self.browser = visit.token
        self.has_arrived = False
        """Whether a page has shown its table."""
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

    @property
    def place(self) -> Place:
        return in_queue(self.wish.tournament)

    def keep(self) -> None:
        """From any thread: a page that will lead to the table is still open."""

        def look_in() -> None:
            with self.watched():
                pass

        self.seating.get_loop().call_soon_threadsafe(look_in)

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
        if place := await table_in_play(player, self.wish.is_met_by):
            return place  # Another tab has taken a seat.
        stake, reentry, tournament = self.wish
        if stake and stake >= ONE_TOKEN and (await player.account()).free < stake:
            raise Refused("DepositTooSmall")  # Before the wallet is asked to sign in vain.
        if tournament is None:
            seat = await player.queue(stake=stake, reentry=reentry)
        else:
            seat = await player.tournaments.turn_up(tournament)
        async with seat:
            return at_table(seat.view.game)


_tickets: dict[str, Ticket] = {}


def last_ticket(player: Player) -> Ticket | None:
    return _tickets.get(player.wallet.address)


def waiting_ticket(player: Player) -> Ticket | None:
    ticket = last_ticket(player)
    return None if ticket is None or ticket.seating.done() else ticket


def open_ticket(player: Player) -> Ticket | None:
    """One that is waiting, or has a table that its player has yet to see."""
    ticket = last_ticket(player)
    is_seated = ticket and ticket.seating.done() and isinstance(ticket.seating.result(), dict)
    return ticket if ticket and is_seated and not ticket.has_arrived else waiting_ticket(player)


def note_arrival(player: Player, place: Place) -> None:
    if (ticket := last_ticket(player)) and ticket.seating.done():
        ticket.has_arrived |= ticket.seating.result() == place


def leave_queue(visit: Visit) -> None:
    """When a browser changes hands, so that nobody is seated whom no page shows."""
    for ticket in _tickets.values():
        if ticket.browser == visit.token:
            ticket.seating.cancel()


async def enter_queue(visit: Visit, player: Player, stake: int | None, *, reentry: bool) -> Place:
    return await wait_for(visit, player, Wish(stake, reentry))


async def turn_up(visit: Visit, player: Player, tournament: int) -> Place:
    return await wait_for(visit, player, Wish(tournament=tournament))


async def wait_for(visit: Visit, player: Player, wish: Wish) -> Place:
    """The table if there is one at once, and otherwise the page on which to wait."""
    if (ticket := last_ticket(player)) and ticket.wish != wish:
        await ticket.give_up()
    if not waiting_ticket(player):
        _tickets[player.wallet.address] = Ticket(visit, wish)
    seating = _tickets[player.wallet.address].seating
    await asyncio.wait([seating], timeout=_AT_ONCE)
    if not seating.done():
        return in_queue(wish.tournament)
    if isinstance(outcome := seating.result(), NightwolfError):
        raise outcome
    return outcome
