"""`make bench`: time the command line, the client and the page, as their users meet them."""

import asyncio
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path

import click
import psutil
from playwright.sync_api import Page, sync_playwright

from nightwolf_client import Phase, Seat, house_rules
from nightwolf_client.cli.scenario import play_on_new_chain
from nightwolf_client.processes import listen
from nightwolf_client.scenario.cast import Cast
from nightwolf_client.scenario.script import read_scenario
from nightwolf_client.scenario.seating import sign_up_table
from nightwolf_client.server.local import local_server

NIGHTWOLF = str(Path(sys.executable).with_name("nightwolf"))
SCENARIOS = sorted((Path(__file__).parent.parent / "tests" / "scenarios").glob("*.json"))
REPEATS = 5

# Clicks a button, and gives the milliseconds until the page shows `text`.
CLICK_AND_WAIT = """(button, text) => new Promise((done) => {
  const game = button.closest(".game"), start = performance.now();
  new MutationObserver(() => game.textContent.includes(text) && done(performance.now() - start))
    .observe(game, { subtree: true, childList: true });
  button.click();
})"""

samples: dict[str, list[float]] = defaultdict(list)


@contextmanager
def timed(name: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    samples[f"{name} (ms)"].append(1000 * (time.perf_counter() - start))


def bench_commands() -> None:
    with timed("nightwolf --help"):
        subprocess.run([NIGHTWOLF, "--help"], check=True, capture_output=True)  # noqa: S603
    for path in SCENARIOS:
        with timed(f"nightwolf scenario {path.name}"):
            subprocess.run([NIGHTWOLF, "scenario", path], check=True, capture_output=True)  # noqa: S603
        with timed(f"{path.name}, after Python's imports"):
            asyncio.run(play_on_new_chain(read_scenario(path)))


async def heard_by_all(seats: list[Seat], messages: int) -> None:
    for seat in seats:
        await seat.until(lambda view: len(view.messages) == messages)


async def bench_client(folder: Path) -> None:
    async with local_server(folder) as server, AsyncExitStack() as stack:
        players = await sign_up_table(stack, server.url)
        with timed("client: 13 players from queue to deal"):
            seats = await asyncio.gather(*(player.queue() for player in players))
        for speaker in seats * 9:
            with timed("client: 500 characters to all 13 seats"):
                await speaker.say("þ" * 500)
                await heard_by_all(seats, len(speaker.view.messages))
        with timed("client: rejoin with 117 such messages"):
            await players[0].rejoin(1)
        for seat in seats[1:]:
            with timed("client: a move"):
                await seat.ready()
        with timed("client: from the last Ready to the next phase"):
            left = seats[0].view.moment
            await seats[0].ready()
            await seats[0].until(lambda view: view.moment != left)


async def bench_stakes(folder: Path) -> None:
    async with local_server(folder) as server, AsyncExitStack() as stack:
        players = await sign_up_table(stack, server.url)
        for player in players:
            await player.faucet("5")
            with timed("client: a deposit"):
                await player.deposit("5")
        with timed("client: 13 players from a Staked queue to the deal"):
            await asyncio.gather(*(player.queue(stake="5") for player in players))


async def bench_friendly(folder: Path, size: int) -> None:
    async with local_server(folder) as server, AsyncExitStack() as stack:
        players = await sign_up_table(stack, server.url, size)
        await players[0].faucet(str(size))
        with timed(f"Friendly of {size}: open the lobby and fund it"):
            hosted = await players[0].host(house_rules(seats=size))
            await hosted.post()
        lobbies = [await player.lobby(hosted.invitation) for player in players]
        for lobby in lobbies:
            with timed(f"Friendly of {size}: join"):
                await lobby.join()
        await hosted.refresh()
        with timed(f"Friendly of {size}: from the start to everyone's deal"):
            _, *seats = await asyncio.gather(hosted.start(), *(each.seat() for each in lobbies))
        cast = Cast([seat for seat in seats if seat], server.skip_to)
        for speaker in list(cast.seats.values())[:7]:
            with timed(f"Friendly of {size}: 500 characters to every seat"):
                await speaker.say("þ" * 500)
                await heard_by_all(list(cast.seats.values()), len(speaker.view.messages))
        await cast.advance(2, Phase.DISCUSSION)
        await cast.seats["w1"].nominate(0)
        await cast.skip_phase()
        for seat in cast.seats.values():
            with timed(f"Friendly of {size}: a ballot and its receipt"):
                await seat.vote(None)
        while not cast.view.result:
            await cast.skip_phase()
    with timed(f"Friendly of {size}: nightwolf verify, from the data folder"):
        command = [NIGHTWOLF, "verify", "1", f"--data-dir={folder}"]
        verifying = await asyncio.create_subprocess_exec(*command, stdout=subprocess.DEVNULL)
        if await verifying.wait():
            raise click.ClickException("The game did not verify.")


@contextmanager
def play(folder: Path, page: Page, start: str) -> Iterator[psutil.Process]:
    with listen() as free:
        port = free.getsockname()[1]
    command = [NIGHTWOLF, "play", "--no-browser", f"--port={port}", f"--data-dir={folder}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:  # noqa: S603
        try:
            with timed(f"nightwolf play: page served, {start}"):
                next(line for line in process.stdout or () if "is ready" in line)
            page.goto(f"http://127.0.0.1:{port}")
            yield psutil.Process(process.pid)
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate()


def bench_page(folder: Path, page: Page) -> None:
    with play(folder, page, "new folder") as process:
        page.get_by_label("Your name").fill("Þórdís")
        with timed("page: from the button to the table"):
            page.get_by_role("button", name="Take a seat").click()
            page.locator(".seat.you").wait_for()
        for number in range(8):
            page.locator("#words").fill(f"Hail {number}")
            shown = page.locator(".composer button").evaluate(CLICK_AND_WAIT, f"Hail {number}")
            samples["page: from Send to the message shown (ms)"].append(shown)
        shown = page.locator(".ready").evaluate(CLICK_AND_WAIT, "Ready ✓")
        samples["page: from Ready to its tick (ms)"].append(shown)
        family = [process, *process.children(recursive=True)]
        resident = sum(each.memory_info().rss for each in family)
        samples["nightwolf play: all processes, in a game (MB)"].append(resident / 1e6)
    with play(folder, page, "restart"):
        page.locator(".seat.you").wait_for()
        with timed("page: reload to the same seat"):
            page.reload()
            page.locator(".seat.you").wait_for()


@click.command()
def cli() -> None:
    """Print the median and the worst of each measure."""
    for _ in range(REPEATS):
        with tempfile.TemporaryDirectory() as folder:
            bench_commands()
            asyncio.run(bench_client(Path(folder, "client")))
            asyncio.run(bench_stakes(Path(folder, "stakes")))
            for size in (7, 64):
                asyncio.run(bench_friendly(Path(folder, f"friendly-{size}"), size))
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                bench_page(Path(folder, "page"), browser.new_page())
    click.echo("| Measure | Median | Worst |\n|---|--:|--:|")
    for name, values in samples.items():
        click.echo(f"| {name} | {statistics.median(values):,.0f} | {max(values):,.0f} |")


if __name__ == "__main__":
    cli()
