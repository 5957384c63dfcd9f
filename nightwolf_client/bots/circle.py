"""The bots that one process has at one table. They share a floor, and nothing that they know."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from nightwolf_client import Seat, View

_TIME_TO_HEAR = 1


class Circle:
    def __init__(self) -> None:
        self.seats: set[int] = set()
        """Any other seat may be a person's."""
        self._floor = asyncio.Lock()
        self._heard: tuple[int, ...] = ()

    @asynccontextmanager
    async def floor(self, seat: Seat) -> AsyncIterator[None]:
        """Bots hold it in turn, and each has heard those before it, as in a simulation."""
        async with self._floor:
            with suppress(TimeoutError):
                async with asyncio.timeout(_TIME_TO_HEAR):
                    await seat.until(lambda view: _heard(view) >= self._heard)
            try:
                yield
            finally:
                self._heard = _heard(seat.view)


_circles = WeakValueDictionary[object, Circle]()


def circle_at(view: View) -> Circle:
    return _circles.setdefault((asyncio.get_running_loop(), view.game, view.avatars), Circle())


def _heard(view: View) -> tuple[int, ...]:
    said = sum(each.day == view.day and each.channel is view.channel for each in view.messages)
    return *view.moment, said, len(view.today.nominations)
