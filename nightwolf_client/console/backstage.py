"""An event loop in a thread of its own, so that a table lives on between two prompts."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import AsyncExitStack
from queue import SimpleQueue
from typing import Any, TypeVar

from nightwolf_client.errors import NightwolfError

_T = TypeVar("_T")


class Backstage:
    def __init__(self) -> None:
        self.stack = AsyncExitStack()
        """What `close` closes."""
        self.is_open = True
        self._loop = asyncio.new_event_loop()
        self._errands: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="nightwolf", daemon=True)
        self._thread.start()

    def run(self, work: Coroutine[Any, Any, _T], *, whole: bool = False) -> _T:
        """Ctrl-C cancels the work. If it must be done `whole`, that takes a second Ctrl-C."""
        if not self.is_open:
            work.close()
            raise NightwolfError("This table is closed. Start another.")
        running = asyncio.run_coroutine_threadsafe(work, self._loop)
        running.add_done_callback(lambda _: self._errands.put(lambda: None))
        try:
            self._attend(running)
        except KeyboardInterrupt:
            if whole:
                self._attend(running)
            raise
        finally:
            running.cancel()
        return running.result()

    async def in_front(self, job: Callable[[], _T]) -> _T:
        """Does the job in the thread that waits in `run`, which has the keyboard and its Ctrl-C."""
        done: Future[_T] = Future()

        def errand() -> None:
            if done.set_running_or_notify_cancel():
                try:
                    done.set_result(job())
                except Exception as error:  # noqa: BLE001 - It is raised where the job is awaited.
                    done.set_exception(error)

        self._errands.put(errand)
        return await asyncio.wrap_future(done)

    def close(self) -> None:
        self.is_open = False
        self._loop.call_soon_threadsafe(self._loop.stop)
        if threading.current_thread() is not self._thread:  # Garbage is collected in any thread.
            self._thread.join()

    def _attend(self, running: Future[Any]) -> None:
        while not running.done():
            self._errands.get()()

    def _serve(self) -> None:
        self._loop.run_forever()
        try:
            self._loop.run_until_complete(self._clear())
        finally:
            self._loop.close()

    async def _clear(self) -> None:
        try:
            await self.stack.aclose()
        finally:
            left = asyncio.all_tasks() - {asyncio.current_task()}
            for task in left:
                task.cancel()
            await asyncio.gather(*left, return_exceptions=True)
