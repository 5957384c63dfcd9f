"""Real Chromium, on pages that may ask nothing of any other host and raise no error."""

import asyncio
import secrets
import shutil
import sys
from contextlib import AsyncExitStack
from functools import partial

import pytest
from playwright.async_api import async_playwright, expect

from nightwolf_client import Player
from nightwolf_client.processes import child, is_serving
from nightwolf_dashboard.visits import Visitors
from scripts.benchmark.longhouse import UNUSED_FEATURES
from tests.browser.wallet import Extension
from tests.playing import eventually
from tests.running import free_port

expect.set_options(timeout=20_000)


@pytest.fixture
async def new_page():
    """Each page is another browser's, with cookies of its own."""
    faults = []

    async def refuse(route):
        faults.append(route.request.url)
        await route.abort()

    async def new_page():
        context = await browser.new_context(viewport={"width": 1366, "height": 768})
        await context.route(
            lambda url: not url.startswith(("http://127.0.0.", "http://localhost:")), refuse
        )
        page = await context.new_page()
        page.on("pageerror", faults.append)
        return page

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[UNUSED_FEATURES]
        )
        yield new_page
        await browser.close()
    assert faults == []


@pytest.fixture
async def page(new_page):
    return await new_page()


class Dashboard:
    def __init__(self, server, folder):
        self.port, self.log = free_port(), folder / "dashboard.log"
        self._arguments = server.url, str(self.port), str(folder)
        self._running = AsyncExitStack()

    async def start(self):
        command = sys.executable, "-m", "nightwolf_dashboard", *self._arguments
        with self.log.open("a") as output:
            both = child("sh", "-c", 'exec "$@" 2>&1', "sh", *command, stdout=output.fileno())
            self._process = await self._running.enter_async_context(both)

    async def kill(self):
        self._process.kill()
        await self._running.aclose()


@pytest.fixture
async def dashboard_process(server, tmp_path):
    """It is left to start while the test sets its table, and may print no traceback."""
    await (process := Dashboard(server, tmp_path)).start()
    yield process
    await process.kill()
    assert "Traceback" not in (printed := process.log.read_text()), printed


@pytest.fixture
def dashboard(dashboard_process):
    return dashboard_process.port


@pytest.fixture
async def url(dashboard):
    await eventually(lambda: is_serving(dashboard))
    return f"http://127.0.0.1:{dashboard}"


@pytest.fixture
def new_guests(server, stack, tmp_path):
    """Players whom the test can play as, and a page too: `player.token` is the cookie."""
    guests = Visitors(server.url, tmp_path)

    async def new_guests(names):
        names, players = list(names), []
        for _ in names:
            token = secrets.token_hex(32)
            players.append(player := await stack.enter_async_context(guests.player(token)))
            player.token = token
        await asyncio.gather(*map(Player.sign_up, players, names))
        return players

    return new_guests


@pytest.fixture
def sign_in(server, url, tmp_path):
    """Puts a wallet with a profile into a page's browser. `wallet.player()` has its seats too."""

    async def sign_in(page, name, wallet=None):
        wallet = await (wallet or Extension()).install(page)
        folder = tmp_path / wallet.wallet.address
        wallet.player = partial(Player, server.url, wallet.wallet, folder=folder)
        async with wallet.player() as player:
            await player.sign_up(name)
        await page.goto(url)
        await wallet.sign_in(page)
        return wallet

    return sign_in


@pytest.fixture
def visit(dashboard, page):
    async def visit(player):
        url = f"http://127.0.0.1:{dashboard}"
        await eventually(lambda: is_serving(dashboard))
        cookie = {"name": "nightwolf_guest", "value": player.token, "url": url}
        await page.context.add_cookies([cookie])
        await page.goto(url)

    return visit
