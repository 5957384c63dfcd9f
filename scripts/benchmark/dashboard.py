"""The dashboard, with a real Chromium tab for every seat."""

import asyncio
import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

import psutil

from nightwolf_client import Phase, Seat, house_rules
from nightwolf_client.scenario.seating import hold_friendly, queue_up
from scripts.benchmark.client import run_out
from scripts.benchmark.longhouse import Longhouse, longhouse, play_out
from scripts.benchmark.samples import samples, timed

_LINES, _TAPS, _NOMINATIONS, _OPENINGS, _GAMES = 39, 26, 13, 5, 10
_IDLE_SECONDS = 10
_HOUR = 3_600


def bench_dashboard(folder: Path) -> None:
    asyncio.run(_bench_standard(folder))


def bench_crowd(folder: Path) -> None:
    asyncio.run(_bench_crowd(folder))


async def _bench_standard(folder: Path) -> None:
    async with longhouse(folder, 13) as house:
        await house.show(house.tabs, "hall", '[role="tab"]')
        await _idle(house.dashboard, "13 tabs: the dashboard idling in the hall")
        seats = await queue_up(house.players, None, reentry=False)
        await house.show_table(house.tabs, 1)
        await play_out(await _bench_table(house, seats))
        for game in range(1, _GAMES + 1):
            if game > 1:
                await house.play_again(game)
            for tab in house.tabs:
                await tab.get_by_role("button", name="Play again").wait_for()
            _weigh(house, f"13 tabs: the dashboard's memory after game {game}")
        await _hush(house)
        await _bench_saga(house, _GAMES)


async def _bench_crowd(folder: Path) -> None:
    async with longhouse(folder, 64) as house:
        rules = house_rules(seats=64, discussion=_HOUR, vote=_HOUR)
        seats = await hold_friendly(house.players, rules, bonds=False)
        await house.show_table(house.tabs, 1)
        seats = await _bench_table(house, seats)
        _weigh(house, "64 tabs: the dashboard's memory")
        await _hush(house)
        await play_out(seats)
        samples["64 tabs: the length of that saga (days)"].append(seats[0].view.day)
        await _bench_saga(house, 1)


async def _bench_table(house: Longhouse, seats: Sequence[Seat]) -> list[Seat]:
    """Measures the first two days. The seats are put down meanwhile, and given back anew."""
    game, label = seats[0].view.game, f"{len(seats)} tabs"
    for seat in seats[1:]:
        await seat.close()  # Or they would take the server's time, as no player's does.
    await _idle(house.dashboard, f"{label}: the dashboard idling at a table")
    await _bench_talk(house, label)
    while seats[0].view.moment < (2, Phase.DISCUSSION):
        await run_out(house.server, seats[0])
    await _bench_spectator(house, label, game)
    await run_out(house.server, seats[0])
    await _bench_taps(house, label)
    return [seats[0], *[await player.rejoin(game) for player in house.players[1:]]]


async def _hush(house: Longhouse) -> None:
    for tab in (*house.tabs, house.stranger):
        await tab.goto("about:blank")


def _weigh(house: Longhouse, name: str) -> None:
    samples[f"{name} (MB)"].append(house.dashboard.memory_info().rss / 1e6)


async def _idle(process: psutil.Process, name: str) -> None:
    await asyncio.sleep(2)
    process.cpu_percent()
    await asyncio.sleep(_IDLE_SECONDS)
    samples[f"{name} (% of a core)"].append(process.cpu_percent())


async def _keep_still(house: Longhouse) -> None:
    """Asking the tabs for their times takes the processor too, so it waits for them to finish."""
    await asyncio.sleep(0.02 * len(house.tabs))


async def _bench_talk(house: Longhouse, label: str) -> None:
    for number, speaker in enumerate(islice(cycle(house.tabs), _LINES)):
        text = f"I have mended nets all day, {number} of them, and harmed nobody."
        await speaker.locator("#words").fill(text)
        await asyncio.sleep(0.1)
        await speaker.keyboard.press("Enter")
        await _keep_still(house)
        entered = await speaker.evaluate("probe.entered")
        for tab in house.tabs:
            if tab is not speaker:
                shown = await tab.evaluate("(text) => probe.line(text)", text)
                samples[f"{label}: from Enter to the line in another tab (ms)"].append(
                    shown - entered
                )


async def _bench_spectator(house: Longhouse, label: str, game: int) -> None:
    for _ in range(_OPENINGS):
        with timed(f"{label}: a spectator's page, from its address to the table"):
            await house.show_table([house.stranger], game)
    for number, player in enumerate(house.players[:_NOMINATIONS]):
        async with await player.rejoin(game) as seat:
            names, nominee = seat.view.avatars, number % 2
            made = 1000 * time.time()
            await seat.nominate(nominee)
            await _keep_still(house)
        text = f"{names[seat.view.seat]} nominates {names[nominee]}."
        shown = await house.stranger.evaluate("(text) => probe.line(text)", text)
        samples[f"{label}: from a nomination to a spectator's page (ms)"].append(shown - made)


async def _bench_taps(house: Longhouse, label: str) -> None:
    for tab in islice(cycle(house.tabs), _TAPS):
        await tab.locator('.seat[aria-label*="Vote for"]:not(.chosen)').first.click()
        await asyncio.sleep(0.1)
        marked, receipted = await tab.evaluate("probe.tap")
        samples[f"{label}: from a tap to the frame that marks the seat (ms)"].append(marked)
        samples[f"{label}: from a tap to the frame with its receipt (ms)"].append(receipted)


async def _bench_saga(house: Longhouse, game: int) -> None:
    label, tab = f"{len(house.tabs)} tabs", house.tabs[0]
    for _ in range(_OPENINGS):
        with timed(f"{label}: reading and checking a saga, in the client"):
            await house.players[0].saga(game)
        with timed(f"{label}: a player's saga, from its address to the first leaf"):
            await house.show([tab], f"saga={game}", ".stop")
