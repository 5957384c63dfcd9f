"""The server's end of one client's socket."""

import asyncio
from collections import deque

from nightwolf_client.errors import Refused
from nightwolf_client.protocol import Dismissed, Push

_MAX_BACKLOG = 50_000


class Link:
    """Pushes wait here for the socket, so that a slow reader holds up nobody else."""

    def __init__(self) -> None:
        self._waiting: list[Push] = []
        self._has_mail = asyncio.Event()
        self._closing = False

    def send(self, *pushes: Push) -> None:
        if self._closing:
            return
        self._waiting.extend(pushes)
        if len(self._waiting) > _MAX_BACKLOG:
            # It is told everything again when it reconnects.
            self._waiting, self._closing = [], True
        self._has_mail.set()

    def dismiss(self, refusal: str) -> None:
        self.send(Dismissed(refusal=refusal))
        self._closing = True

    async def next_frame(self) -> list[Push]:
        """All that waits, or nothing when the link is to be closed."""
        while not (self._waiting or self._closing):
            self._has_mail.clear()
            await self._has_mail.wait()
        frame, self._waiting = self._waiting, []
        return frame


class RateLimit:
    """At most `count` uses in any `seconds`."""

    def __init__(self, count: int, seconds: int) -> None:
        self._seconds = seconds
        self._uses: deque[int] = deque(maxlen=count)

    def spend(self, now: int) -> None:
        if len(self._uses) == self._uses.maxlen and now - self._uses[0] < self._seconds:
            raise Refused("TooFast")
        self._uses.append(now)
