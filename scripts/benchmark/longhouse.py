"""A dashboard in a process of its own, and a browser for each of its players."""

import asyncio
import secrets
import shutil
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.async_api import Browser, Page, async_playwright

from nightwolf_client import Player, Seat, play_seat
from nightwolf_client.bots.names import NAMES
from nightwolf_client.processes import LOOPBACK, child, is_serving, listen, local_url
from nightwolf_client.server.local import LocalServer, local_server
from nightwolf_dashboard.visits import Visit, Visitors

_PROBE = Path(__file__).with_name("probe.js")
_PATIENCE_MS = 180_000
_LOADING_AT_ONCE = 4
_FEATURES = (
    # A full Chromium draws these for each window, which costs more than our page does.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    *("InitialWebUI", "WebUIReloadButton"),
    # This list replaces Playwright's, which keeps these off the network.
    *("AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PreconnectToSearch"),
)
UNUSED_FEATURES = f"--disable-features={','.join(_FEATURES)}"
_SWITCHES = [
    UNUSED_FEATURES,
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
]


@dataclass(frozen=True)
class Longhouse:
    server: LocalServer
    url: str
    dashboard: psutil.Process
    players: Sequence[Player]
    tabs: Sequence[Page]
    """Each player's."""
    stranger: Page
    visits: Sequence[Visit]

    async def show(self, tabs: Sequence[Page], query: str, selector: str) -> None:
        """Takes the tabs to an address, and waits until each has drawn `selector`."""
        loading = asyncio.Semaphore(_LOADING_AT_ONCE)

        async def load(tab: Page) -> None:
            async with loading:
                await tab.goto(f"{self.url}/?{query}")
                await tab.locator(selector).first.wait_for()

        await asyncio.gather(*map(load, tabs))

    async def show_table(self, tabs: Sequence[Page], game: int) -> None:
        await self.show(tabs, f"game={game}", ".seat")
        for tab in tabs:
            await tab.locator(".game").evaluate(_PROBE.read_text())

    async def play_again(self, game: int) -> None:
        """Every tab goes on to `game` with no reload, as in a long evening, and it is played."""
        await asyncio.gather(
            *(tab.get_by_role("button", name="Play again").click() for tab in self.tabs)
        )
        for tab in self.tabs:
            await tab.wait_for_url(f"{self.url}/?game={game}")
            await tab.locator(".ready").wait_for()
        async with AsyncExitStack() as stack:
            # The dashboard made these seats' keys, which only a new `Player` reads.
            players = [await stack.enter_async_context(visit()) for visit in self.visits]
            await play_out([await player.rejoin(game) for player in players])


@asynccontextmanager
async def longhouse(folder: Path, size: int) -> AsyncIterator[Longhouse]:
    async with AsyncExitStack() as stack:
        server = await stack.enter_async_context(local_server(folder / "server"))
        with listen() as free:
            port = free.getsockname()[1]
        command = sys.executable, "-m", "nightwolf_dashboard", server.url, str(port), str(folder)
        process = await stack.enter_async_context(child(*command))

        visitors, tokens = (
            Visitors(server.url, folder),
            [secrets.token_hex(32) for _ in range(size)],
        )
        visits = [Visit(visitors, token) for token in tokens]
        players = [await stack.enter_async_context(visit()) for visit in visits]
        await asyncio.gather(*map(Player.sign_up, players, NAMES))

        playwright = await stack.enter_async_context(async_playwright())
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=_SWITCHES
        )
        stack.push_async_callback(browser.close)
        url = local_url(port)
        stranger, *tabs = [await _tab(browser, url, t) for t in (secrets.token_hex(32), *tokens)]
        while not is_serving(port):  # noqa: ASYNC110 - Another process has no event to wait on.
            await asyncio.sleep(0.05)
        dashboard = psutil.Process(process.pid)
        yield Longhouse(server, url, dashboard, players, tabs, stranger, visits)


async def play_out(seats: Sequence[Seat]) -> None:
    """As the house bots would, but with no pauses, until the game is settled."""
    await asyncio.gather(*(play_seat(seat, pace=0) for seat in seats))
    for seat in seats:
        await seat.close()


async def _tab(browser: Browser, url: str, token: str) -> Page:
    context = await browser.new_context(viewport={"width": 1366, "height": 768})
    context.set_default_timeout(_PATIENCE_MS)
    await context.add_cookies([{"name": "nightwolf_guest", "value": token, "url": url}])
    return await context.new_page()
