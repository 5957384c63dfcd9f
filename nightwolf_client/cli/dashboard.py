"""`nightwolf dashboard`, and the page's process, which `nightwolf play` runs too."""

import asyncio
import errno
import sys
import threading
import webbrowser
from asyncio.subprocess import Process
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from pathlib import Path
from typing import Never
from urllib.parse import quote

import click
from filelock import FileLock, Timeout

from nightwolf_client.errors import NightwolfError
from nightwolf_client.processes import (
    LOOPBACK,
    child,
    fail_on_exit,
    first_of,
    is_serving,
    listen,
    local_url,
)
from nightwolf_client.servers import check_server, parse_server
from nightwolf_dashboard.party import PARTY_LINK


class AlreadyRunning(NightwolfError):
    """Another process has claimed the folder."""


async def run_dashboard(typed: str, data: Path, port: int, *, open_browser: bool) -> Never:
    server, host = parse_server(typed)
    # A seat tells its server its secrets, so no server is offered another's seats.
    with claim(folder := data / "dashboards" / f"at-{quote(host, safe='')}"):
        check_port(port)
        async with start_page(server, port, folder) as page:
            await check_server(server)
            ready = announce(port, f"It plays on {server}.", open_browser=open_browser)
            await first_of(fail_on_exit(page, "The dashboard"), ready)


def start_page(
    server: str, port: int, folder: Path, party_link: str = ""
) -> AbstractAsyncContextManager[Process]:
    command = sys.executable, "-P", "-m", "nightwolf_dashboard", server, str(port), str(folder)
    return child(*command, variables={PARTY_LINK: party_link})


async def announce(port: int, more: str, *, open_browser: bool) -> Never:
    while not is_serving(port):  # noqa: ASYNC110 - Another process has no event to wait on.
        await asyncio.sleep(0.02)
    page = local_url(port)
    click.echo(f"Nightwolf is ready at {click.style(page, bold=True)}")
    click.echo(f"{more} Ctrl-C stops everything.")
    if open_browser:
        # Some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
    await asyncio.Future[Never]()


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    lock = FileLock(folder / "lock", blocking=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise AlreadyRunning(
            f"Nightwolf is already running in {folder}. Stop it, or use another --data-dir."
        ) from None
    except OSError as error:
        raise NightwolfError(
            f"{folder} cannot be used ({error.strerror}). Choose another --data-dir."
        ) from None
    try:
        yield
    finally:
        lock.release()


def check_port(port: int, address: str = LOOPBACK) -> None:
    try:
        listen(port, address).close()
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise NightwolfError(f"This machine does not have the address {address}.") from None
        reason = "not open to this user" if isinstance(error, PermissionError) else "in use"
        raise NightwolfError(
            f"Port {port} is {reason}. Choose another with --port, or make play ARGS=--port=N"
        ) from None
