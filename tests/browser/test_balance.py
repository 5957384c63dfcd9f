"""What a Friendly's host is told of the balance of their rules."""

import asyncio
import re

import psutil
import pytest
from playwright.async_api import expect

from nightwolf_client import Outcome, house_rules, simulate
from tests.browser.access import barriers
from tests.browser.tapping import PHONE, open_tab, press, shows
from tests.playing import eventually

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("usual_priority")]
SOME_GAMES = re.compile(r"From [1-9]\d* games?")


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def workers(dashboard_process):
    """The shell that watches over the dashboard is its child too."""
    children = psutil.Process(dashboard_process._process.pid).children()
    return [child for child in children if is_running(child) and child.name() != "sh"]


async def test_a_lobby_shows_how_bots_fare_with_the_players_who_would_start(
    page, url, new_guests, dashboard_process
):
    host, *guests = await new_guests(f"Guest {n}" for n in range(8))
    lobby = await host.host(house_rules(seats=20, seeresses=0, doctors=1, reentry=False))
    await page.goto(f"{url}/?lobby={lobby.invitation}")
    card = page.locator(".balance")
    await shows(card, "with 20 players")
    await shows(card, "This is bots' play")

    for guest in guests:
        await (await guest.lobby(lobby.invitation)).join()
    await shows(card, "with 7 players")
    await expect(card).to_contain_text(SOME_GAMES, timeout=90_000)
    shown = " ".join((await card.inner_text()).split())
    games = int(re.search(r"From (\d+)", shown)[1])
    rules = house_rules(seats=7, seeresses=0, doctors=1, reentry=False)
    same_games = await asyncio.to_thread(simulate, games=games, seed=0, rules=rules, time_limit=600)
    share, low, high = same_games.rate(Outcome.NIGHTWOLVES)
    assert f"Nightwolves win {share:.0%} {100 * low:.0f} to {high:.0%}" in shown

    await page.set_viewport_size(PHONE)
    assert await barriers(page) == []
    await lobby.cancel()
    await expect(card).to_be_hidden()
    await eventually(lambda: not workers(dashboard_process))


async def test_rules_can_be_tried_before_hosting_and_no_bot_outlives_the_dashboard(
    page, url, dashboard_process
):
    await page.goto(url)
    form = await open_tab(page, "Friendly")
    await form.get_by_label("Seats").fill("20")
    await form.get_by_label("Nightwolves").fill("10")
    await press(page, "See how bots fare")
    await shows(form, "The nightwolves must be fewer than half the players.")
    await form.get_by_label("Nightwolves").fill("3")
    await press(page, "See how bots fare")
    await shows(form, "At a full table of 3 nightwolves, 1 seeress and 16 other innocents")
    await expect(form).to_contain_text(SOME_GAMES, timeout=90_000)

    seen = []
    await eventually(lambda: seen.extend(workers(dashboard_process)) or seen)
    await dashboard_process.kill()
    await eventually(lambda: not any(map(is_running, seen)))
    await dashboard_process.start()
