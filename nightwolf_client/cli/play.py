"""`nightwolf play`: server and bots in this process, chain and dashboard in their own."""

import resource
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Never

import click

from nightwolf_client.cli.dashboard import announce, check_port, claim, start_page
from nightwolf_client.processes import fail_on_exit, first_of, listen, local_url

_OPEN_FILES = 8_192
"""A tournament's 169 bots hold both ends of their sockets here. The usual limit is 1,024."""


async def run_play(
    folder: Path, port: int, *, open_browser: bool, is_party: bool, address: str | None
) -> Never:
    async with AsyncExitStack() as stack:
        stack.enter_context(claim(folder))
        check_port(port)
        _allow_open_files()
        link, poster = _hold_party(folder, port, address) if is_party else ("", "")
        listener = stack.enter_context(listen())
        url = local_url(listener.getsockname()[1])

        # The dashboard starts first, so that its imports and ours run side by side.
        _progress("Starting the dashboard")
        page = await stack.enter_async_context(start_page(url, port, folder / "guests", link))
        from nightwolf_client.bots.house import House
        from nightwolf_client.bots.jurors import Jurors
        from nightwolf_client.server.local import local_server

        server = await stack.enter_async_context(
            local_server(folder, listener=listener, progress=_progress)
        )
        _progress("Waking twelve bots")
        server.host.bots = house = House(url, folder / "bots")
        ready = announce(
            port, f"{poster}Python clients connect to {url}.", open_browser=open_browser
        )
        jurors = Jurors(url, folder / "bots")

        async def play() -> Never:
            await jurors.are_sworn.wait()  # Or the first game could have no jury.
            await house.run()

        page_fails = fail_on_exit(page, "The dashboard")
        await server.supervise(first_of(jurors.run(), play(), page_fails, ready))


def _hold_party(folder: Path, port: int, typed: str | None) -> tuple[str, str]:
    """Its link, and what the terminal shows of it."""
    from nightwolf_client.cli import party

    address = party.find_address() if typed is None else party.parse_address(typed)
    check_port(port, address)
    link = party.party_link(folder, address, port)
    return link, party.poster(link)


def _allow_open_files() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < _OPEN_FILES:  # No limit is a negative number on Linux, and a huge one on macOS.
        allowed = min(hard, _OPEN_FILES) if hard > 0 else _OPEN_FILES
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def _progress(step: str) -> None:
    click.echo(f"  {step}...")
