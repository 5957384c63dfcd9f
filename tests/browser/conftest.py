"""Real Chromium, on pages that may ask nothing of any other host and raise no error."""

import asyncio
import secrets
import shutil
import sys

import pytest
from playwright.async_api import async_playwright, expect

from nightwolf_client import Player
from nightwolf_client.processes import child, is_serving
from nightwolf_dashboard.guests import Guests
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
            lambda url: not url.startswith(("http://127.0.0.1:", "http://localhost:")), refuse
        )
        page = await context.new_page()
        page.on("pageerror", faults.append)
        return page

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield new_page
        await browser.close()
    assert faults == []


@pytest.fixture
async def page(new_page):
    return await new_page()


@pytest.fixture
async def dashboard(server, tmp_path):
    """Its port. It is left to start while the test sets its table, and may print no traceback."""
    port, log = free_port(), tmp_path / "dashboard.log"
    command = sys.executable, "-m", "nightwolf_dashboard", server.url, str(port), str(tmp_path)
    with log.open("w") as output:
        async with child("sh", "-c", 'exec "$@" 2>&1', "sh", *command, stdout=output.fileno()):
            yield port
            printed = log.read_text()
    assert "Traceback" not in printed, printed


@pytest.fixture
async def url(dashboard):
    await eventually(lambda: is_serving(dashboard))
    return f"http://127.0.0.1:{dashboard}"


@pytest.fixture
def new_guests(server, stack, tmp_path):
    """Players whom the test can play as, and a page too: `player.token` is the cookie."""
    guests = Guests(server.url, tmp_path)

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
def visit(dashboard, page):
    async def visit(player):
        url = f"http://127.0.0.1:{dashboard}"
        await eventually(lambda: is_serving(dashboard))
        cookie = {"name": "nightwolf_guest", "value": player.token, "url": url}
        await page.context.add_cookies([cookie])
        await page.goto(url)

    return visit
