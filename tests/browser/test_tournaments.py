"""Tournaments in the page: one of bots to its champion, and a person's way to their table."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from nightwolf_client import ONE_TOKEN
from nightwolf_client.bots.house import House
from nightwolf_client.processes import first_of
from nightwolf_client.scenario.seating import sign_up_table
from tests.browser.access import barriers
from tests.browser.tapping import PHONE, press, shows
from tests.contending import FEE, Contest, close_books, hold_contest, win
from tests.playing import eventually

pytestmark = pytest.mark.anyio
NAME = "The <b>Yule</b> **Cup** $x$"


async def follow(page, link):
    await page.get_by_role("link", name=link).first.click()


@pytest.mark.rule("C1", "C2", "C3")
@pytest.mark.timeout(600)
async def test_twenty_six_bots_play_to_a_champion(page, server, stack, url, tmp_path):
    server.host.bots = house = House(server.url, tmp_path / "bots", pace=0.01)
    contest = Contest(server, await sign_up_table(stack, server.url, 1), 1)

    async def organise():
        await page.goto(f"{url}/?althing=tournaments")
        await follow(page, "New tournament")
        await page.get_by_label("Tournament name").fill(NAME)
        await page.get_by_label("Entry fee, in tokens").fill("0.5")
        await page.get_by_label("Starts in", exact=True).fill("90")
        await press(page, "Create the tournament")
        await shows(page.get_by_role("alert"), "An entry fee is at least one token.")
        await expect(page.get_by_label("Tournament name")).to_have_value(NAME)
        await expect(page.get_by_label("Profile name")).to_be_visible()  # Nobody has signed up.
        assert await barriers(page) == []
        await page.get_by_label("Entry fee, in tokens").fill(" 1,5 ")
        await page.get_by_role("button", name="Create the tournament").dblclick()
        await expect(page.get_by_role("heading", level=2)).to_have_text(NAME)
        await expect(page.get_by_text(re.compile(r"Round 1 is due in 1\sh"))).to_be_visible()
        await press(page, "Add bots")
        await expect(page.locator(".tournament-entrants li")).to_have_count(26, timeout=60_000)
        assert await barriers(page) == []
        await close_books(server, contest)

    await server.supervise(first_of(house.run(), organise()))
    view = await contest.view(lambda view: view.champion)
    assert [table.round for table in view.tables] == [1, 1, 2, 2, 3]
    assert sum(each.points for each in view.standings) == 2 * 26
    await shows(page.locator(".tournament-champion"), view.champion.name)  # With no reload.
    await shows(page.locator(".tournament-champion"), "shared 39 tokens")
    await expect(page.locator("tbody tr")).to_have_count(26)
    assert await barriers(page) == []

    final = (await contest.players[0].record(view.tables[-1].game)).result
    survivors = {final.players[seat] for seat in final.awards}
    best = max(each.points for each in view.standings if each.wallet in survivors)
    [crowned] = (each for each in view.standings if each.wallet == view.champion.wallet)
    assert (crowned.wallet in survivors, crowned.points) == (True, best)
    paid = [await contest.players[0].balance(wallet) for wallet in survivors]
    assert sum(paid) == 39 * ONE_TOKEN

    await follow(page, f"Game {view.tables[-1].game}")
    await follow(page, "Back to the tournament")
    await expect(page.get_by_role("heading", level=2)).to_have_text(NAME)
    await follow(page, "Tournaments")
    await expect(page.locator(".tournament-list li")).to_have_count(1)
    await shows(page.locator(".tournament-list"), f"Champion: {view.champion.name}")
    assert await barriers(page) == []


@pytest.mark.rule("C1", "C2")
async def test_a_person_enters_waits_and_is_led_to_the_table_and_back(
    page, server, stack, sign_in, url, dashboard_process
):
    contest = await hold_contest(server, stack)
    await page.set_viewport_size(PHONE)
    wallet = await sign_in(page, "Unn")
    await page.goto(f"{url}/?althing=tournament&id=x")
    await shows(page.get_by_role("alert"), "No tournament has that number.")
    await page.goto(f"{url}/?althing=tournament&id=1")
    await press(page, "Enter for 2 tokens")
    await press(page, "Leave the tournament")
    await press(page, "Enter for 2 tokens")
    await expect(page.locator(".tournament-entrants li")).to_have_count(14)
    player = await stack.enter_async_context(wallet.player())
    assert await player.balance(server.deployment.tournaments) == 14 * FEE
    assert await player.balance() == 0

    await page.goto(f"{url}/?hall")
    await shows(page.locator(".tournament-notice"), "The Midwinter Cup: Round 1 is due in")
    await follow(page, "Go to the tournament")
    await expect(page.get_by_role("button", name="Take your seat")).to_be_visible()
    await press(page, "Take your seat")
    await shows(page.locator(".queue"), "Waiting for round 1")
    assert await barriers(page) == []
    await press(page, "Stop waiting")
    await eventually(lambda: contest.present == 0)
    await press(page, "Take your seat")
    await shows(page.locator(".queue"), "Waiting for round 1")
    await eventually(lambda: contest.present == 1)
    await page.reload()
    await shows(page.locator(".queue"), "Waiting for round 1")
    await dashboard_process.kill()
    await eventually(lambda: contest.present == 0)
    await dashboard_process.start()
    await eventually(lambda: contest.present == 1)

    await page.goto(f"{url}/?althing=boards")
    await expect(page.get_by_text("You are waiting for a tournament's round.")).to_be_visible()
    await press(page, "Enter the next game")
    await shows(page.get_by_role("alert"), "Stop waiting first.")
    assert await barriers(page) == []

    waits = await contest.turn_up(contest.players[:6])
    await contest.skip_to_round()
    seats = await asyncio.gather(*waits)
    await shows(page.locator(".game"), "Tournament, round 1 · survivors share 7 points")
    player = await stack.enter_async_context(wallet.player())
    own = await player.rejoin(1)
    [table] = contest.tables([*contest.players[:6], player], [*seats, own])
    await win(table, table.i1, table.i2)
    await shows(page.locator(".panel"), "The table's 7 points are split among its survivors.")
    await shows(page.locator(".panel"), "3.5 points")
    await expect(page.get_by_role("link", name="Back to the tournament")).to_be_visible()
    await press(page, "Wait for the next round")
    await shows(page.locator(".queue"), "Waiting for the final")
    await contest.run_out()
    await shows(page.locator(".queue"), "It is due when the clock runs out.")
    payment = "ReceiveWithAuthorization"
    assert wallet.prompts == [payment, "Leave", payment, "Ticket", "Ticket"]
