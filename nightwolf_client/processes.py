"""Running the parts of a local Nightwolf side by side, so that none outlives the rest."""

import asyncio
import os
import resource
import socket
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Awaitable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Never, TypeVar

import platformdirs

from nightwolf_client.errors import NightwolfError

LOOPBACK = "127.0.0.1"
DATA_DIR = platformdirs.user_data_path("nightwolf")
"""Where `nightwolf play` keeps its chain, unless it is told otherwise."""

# The shell becomes the command, after leaving a watcher that ends it when its input closes.
# That happens however this process dies, `kill -9` included.
_WATCHED = 'exec 3<&0; (read -r _ <&3; kill 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'
_TIME_TO_STOP = 3
_OPEN_FILES = 8_192
"""A tournament's 169 bots hold both ends of their sockets here. The usual limit is 1,024."""
_T = TypeVar("_T")


@asynccontextmanager
async def child(
    *command: str, stdout: int | None = None, variables: Mapping[str, str] | None = None
) -> AsyncIterator[Process]:
    """Runs a command in its own session, so that Ctrl-C leaves the order of stopping to us."""
    process = await asyncio.create_subprocess_exec(
        *("sh", "-c", _WATCHED, "sh", *command),
        stdin=PIPE,
        stdout=stdout,
        env={**os.environ, **(variables or {})},
        start_new_session=True,
    )
    try:
        yield process
    finally:
        if process.stdin:
            process.stdin.close()
        try:
            await asyncio.wait_for(process.wait(), _TIME_TO_STOP)
        except TimeoutError:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


async def fail_on_exit(process: Process, name: str) -> Never:
    await process.wait()
    raise NightwolfError(f"{name} has stopped. Start again: nothing is lost.")


async def first_of(*work: Awaitable[_T]) -> _T:
    """The result, or the error, of whichever ends first. The others are cancelled."""
    tasks = [asyncio.ensure_future(each) for each in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def allow_open_files() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < _OPEN_FILES:  # No limit is a negative number on Linux, and a huge one on macOS.
        allowed = min(hard, _OPEN_FILES) if hard > 0 else _OPEN_FILES
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def listen(port: int = 0, address: str = LOOPBACK) -> socket.socket:
    """A listening socket: by default on loopback, at a port that the system picks."""
    listener = socket.create_server((address, port))
    # Accepted sockets inherit this. Without it, a small reply can wait 40 ms for the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def local_url(port: int) -> str:
    return f"http://{LOOPBACK}:{port}"


def is_serving(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
