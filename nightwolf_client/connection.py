"""A seat's or a spectator's WebSocket to the server, which reconnects by itself."""

import asyncio
import itertools
from collections.abc import Callable
from contextlib import suppress

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from nightwolf_client.errors import Refused, Unreachable
from nightwolf_client.protocol import (
    FRAME,
    Action,
    Challenge,
    Dismissed,
    Hello,
    Push,
    Reply,
    Request,
)

_PATIENCE = 10
"""Seconds to wait for the server's reply, a reconnection included."""
_RETRY_AFTER = 0.5
_LOST = "The server is not answering. Your seat is kept: try again in a moment."


class Connection:
    def __init__(
        self,
        url: str,
        *,
        greet: Callable[[Challenge], Hello] | None = None,
        receive: Callable[[list[Push]], None],
        dropped: Callable[[], None] = lambda: None,
    ) -> None:
        self._url, self._greet, self._receive, self._dropped = url, greet, receive, dropped
        self._socket: ClientConnection | None = None
        self._connected = asyncio.Event()
        self._ids = itertools.count()
        self._replies: dict[int, asyncio.Future[Reply | None]] = {}

    @property
    def is_open(self) -> bool:
        return self._socket is not None

    async def run(self, may_retry: Callable[[], bool]) -> None:
        """Listens until cancelled or dismissed, or until the link drops and may not be retried."""
        while True:
            with suppress(OSError, WebSocketException):
                # No compression, which would let a frame's size depend on its secrets.
                async with connect(
                    self._url, compression=None, max_size=None, proxy=None
                ) as socket:
                    await self._listen(socket)
            self._dropped()
            if not may_retry():
                raise Unreachable(f"No answer from {self._url}. Check that it is running.")
            await asyncio.sleep(_RETRY_AFTER)

    async def request(self, action: Action) -> None:
        """Returns once the server has the action on disk and has told this seat its effect."""
        request = Request(id=next(self._ids), action=action)
        try:
            async with asyncio.timeout(_PATIENCE):
                while self._socket is None:
                    await self._connected.wait()
                answer = self._replies[request.id] = asyncio.get_running_loop().create_future()
                await self._socket.send(request.model_dump_json())
                reply = await answer
        except (TimeoutError, WebSocketException):
            reply = None
        finally:
            self._replies.pop(request.id, None)
        if reply is None:
            raise Unreachable(_LOST)
        if reply.refusal:
            raise Refused(reply.refusal)

    async def _listen(self, socket: ClientConnection) -> None:
        if self._greet:
            challenge = Challenge.model_validate_json(await socket.recv())
            await socket.send(self._greet(challenge).model_dump_json())
        try:
            async for frame in socket:
                self._socket = socket
                self._connected.set()
                pushes = FRAME.validate_json(frame)
                self._receive(pushes)
                for push in pushes:
                    if isinstance(push, Dismissed):
                        raise Refused(push.refusal)
                    if isinstance(push, Reply):
                        self._answer(push.id, push)
        finally:
            self._socket = None
            self._connected.clear()
            for number in self._replies:
                self._answer(number, None)

    def _answer(self, number: int, reply: Reply | None) -> None:
        if (answer := self._replies.get(number)) and not answer.done():
            answer.set_result(reply)
