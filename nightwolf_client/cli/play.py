"""`nightwolf play`: server and bots in this process, chain and dashboard in their own."""

import asyncio
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from typing import Never

import click
from filelock import FileLock, Timeout

from nightwolf_client.errors import NightwolfError
from nightwolf_client.processes import child, fail_on_exit, first_of, is_serving, listen, local_url


async def run_play(folder: Path, port: int, *, open_browser: bool) -> Never:
    async with AsyncExitStack() as stack:
        stack.enter_context(_claim(folder))
        _check_port(port)
        listener = stack.enter_context(listen())
        url = local_url(listener.getsockname()[1])

        # The dashboard starts first, so that its imports and ours run side by side.
        _progress("Starting the dashboard")
        command = (
            sys.executable,
            "-P",
            "-m",
            "nightwolf_dashboard",
            url,
            str(port),
            str(folder / "guests"),
        )
        dashboard = await stack.enter_async_context(child(*command))
        from nightwolf_client.bots.house import House
        from nightwolf_client.server.local import local_server

        server = await stack.enter_async_context(
            local_server(folder, listener=listener, progress=_progress)
        )
        _progress("Waking twelve bots")
        server.host.bots = house = House(url, folder / "bots")
        await server.supervise(
            first_of(
                house.run(),
                fail_on_exit(dashboard, "The dashboard"),
                _announce(port, url, open_browser=open_browser),
            )
        )


@contextmanager
def _claim(folder: Path) -> Iterator[None]:
    lock = FileLock(folder / "lock", blocking=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise NightwolfError(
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


def _check_port(port: int) -> None:
    try:
        listen(port).close()
    except OSError as error:
        reason = "not open to this user" if isinstance(error, PermissionError) else "in use"
        raise NightwolfError(
            f"Port {port} is {reason}. Choose another with --port, or make play ARGS=--port=N"
        ) from None


def _progress(step: str) -> None:
    click.echo(f"  {step}...")


async def _announce(port: int, server: str, *, open_browser: bool) -> Never:
    while not is_serving(port):  # noqa: ASYNC110 - Another process has no event to wait on.
        await asyncio.sleep(0.02)
    page = local_url(port)
    click.echo(f"Nightwolf is ready at {click.style(page, bold=True)}")
    click.echo(f"Python clients connect to {server}. Ctrl-C stops everything.")
    if open_browser:
        # Some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
    await asyncio.Future[Never]()
