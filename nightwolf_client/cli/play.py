"""`nightwolf play`: server and bots in this process, chain and dashboard in their own."""

import socket
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Never

import click

from nightwolf_client.cli.dashboard import announce, check_port, claim, start_page
from nightwolf_client.processes import allow_open_files, fail_on_exit, first_of, listen, local_url


async def run_play(
    folder: Path, port: int, *, open_browser: bool, is_party: bool, address: str | None
) -> Never:
    async with AsyncExitStack() as stack:
        stack.enter_context(claim(folder))
        check_port(port)
        allow_open_files()
        link, poster = _hold_party(folder, port, address) if is_party else ("", "")
        listener = stack.enter_context(_listen_as_before(folder, port))
        url = local_url(listener.getsockname()[1])

        # The dashboard starts first, so that its imports and ours run side by side.
        _progress("Starting the dashboard")
        page = await stack.enter_async_context(start_page(url, port, folder / "guests", link))
        from nightwolf_client.bots.house import House
        from nightwolf_client.bots.jurors import Jurors
        from nightwolf_client.server.local import local_server
        from nightwolf_client.server.signpost import Signpost

        signpost = Signpost(url=url, page=local_url(port))
        stack.enter_context(signpost.posted(folder))
        server = await stack.enter_async_context(
            local_server(
                folder, listener=listener, progress=_progress, clock_secret=signpost.secret
            )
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


def _listen_as_before(folder: Path, page_port: int) -> socket.socket:
    """At the last run's port if it is free, so that clients find the server after a restart."""
    note = folder / "server.port"
    with suppress(OSError, ValueError, OverflowError):
        if (port := int(note.read_text())) not in (0, page_port):
            return listen(port)
    listener = listen()
    note.write_text(f"{listener.getsockname()[1]}\n")
    return listener


def _hold_party(folder: Path, port: int, typed: str | None) -> tuple[str, str]:
    """Its link, and what the terminal shows of it."""
    from nightwolf_client.cli import party

    address = party.find_address() if typed is None else party.parse_address(typed)
    check_port(port, address)
    link = party.party_link(folder, address, port)
    return link, party.poster(link)


def _progress(step: str) -> None:
    click.echo(f"  {step}...")
