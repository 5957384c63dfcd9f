"""The pages around a game: the hall, the queue and a lobby, and the ways between them."""

import asyncio
import re
from urllib.parse import urlencode

import pytest
from playwright.async_api import expect

from nightwolf_client import Phase, house_rules
from nightwolf_client.scenario.seating import queue_up, sign_up_table
from tests.browser.access import barriers
from tests.browser.tapping import PHONE, open_tab, press, shows
from tests.playing import Table, number, seat_friendly

pytestmark = pytest.mark.anyio
HOSTILE = (
    "![x](http://other.example/a.png)",
    '<img src="http://other.example/b.png">',
    "Aud\N{RIGHT-TO-LEFT OVERRIDE}gnp.exe",
    "🐺" * 500,
)


async def test_a_newcomer_on_a_phone_is_seated_by_one_press(page, url, server, stack):
    others = asyncio.create_task(
        queue_up(await sign_up_table(stack, server.url, 12), None, reentry=False)
    )
    await page.set_viewport_size(PHONE)
    await page.goto(url)
    await expect(page.get_by_role("button", name="Take a seat")).to_be_in_viewport(ratio=1)
    offered = await page.get_by_label("Your name").get_attribute("placeholder")
    await press(page, "Take a seat")
    await expect(page.locator(".seat")).to_have_count(13)
    await others
    await page.get_by_role("link", name="Hall").click()
    await expect(page.get_by_text(f"Welcome back, {offered.partition(',')[0]}.")).to_be_visible()


async def test_markup_in_any_field_or_address_gets_a_reason_and_fetches_nothing(page, url):
    await page.goto(url)
    for text in HOSTILE:
        await page.reload()
        await page.get_by_label("Your name").fill(text)
        await press(page, "Take a seat")
        await shows(page.get_by_role("tabpanel").get_by_role("alert"), "A name ")
        await expect(page.get_by_label("Your name")).to_have_value(text)
    for place, words in [("lobby", "not a whole invitation"), ("game", "The rules in a minute")]:
        await page.goto(f"{url}/?{urlencode({place: HOSTILE[1]})}")
        await expect(page.get_by_text(words)).to_be_visible()


async def test_each_page_passes_axe_and_a_host_removes_without_a_prompt(page, sign_in, new_guests):
    wallet, (guest,) = await sign_in(page, "Aud"), await new_guests(["_Egil_"])
    for tab in ("Staked", "Purse", "Friendly", "Standard"):
        await expect(await open_tab(page, tab)).to_be_visible()
        assert await barriers(page) == []
    await press(page, "Take a seat")
    await shows(page.locator(".queue"), "Waiting for a table")
    assert await barriers(page) == []
    await press(page, "Leave the queue")

    await open_tab(page, "Friendly")
    await press(page, "Open the lobby")
    await expect(link := page.get_by_label("Invitation link")).not_to_be_empty()
    await (await guest.lobby(await link.input_value())).join()
    await expect(page.locator("li .name")).to_have_text(["Aud", "_Egil_"])
    assert await barriers(page) == []
    await press(page, "Remove _Egil_", sure="For good?")
    await expect(page.locator("li .name")).to_have_count(1)
    assert wallet.prompts == ["Ticket", "Order", "Ticket"]
    await page.locator(".chip").click()
    assert await barriers(page) == []

    await page.keyboard.press("Escape")
    await page.evaluate("document.body.append(document.createElement('button'))")
    assert any(each.startswith("button-name") for each in await barriers(page))


async def test_a_host_who_does_not_play_watches_and_calls_the_rematch(
    page, new_page, url, server, stack, new_guests, visit
):
    (host, leaver), players = (
        await new_guests(["Aud", "Egil"]),
        await sign_up_table(stack, server.url, 7),
    )
    await host.faucet("7")
    await (hosted := await host.host(house_rules(seats=7))).post()
    await (left := await leaver.lobby(hosted.invitation)).join()
    await left.leave()
    lobbies = [await player.lobby(hosted.invitation) for player in players]
    for lobby in lobbies:
        await lobby.join()
    await (early := await new_page()).goto(f"{url}/?game=1")
    await shows(early.locator(".prompt"), "There is no game 1.")
    await hosted.refresh()
    await hosted.start()
    cast = Table([await lobby.seat() for lobby in lobbies], server.skip_to)
    await expect(early.locator(".seat")).to_have_count(7)

    for player in (leaver, host):
        await visit(player)
        await press(page, "Lobby 1")
        await page.get_by_role("link", name="Watch the game").click()
        await shows(page.locator(".aside"), "You are watching")
    await cast.finish()
    await expect(page.get_by_role("button", name="Host a rematch")).to_be_visible()
    await page.get_by_role("link", name="Back to the hall").click()
    await press(page, "Saga")
    await press(page, "Host a rematch")
    await shows(page.locator(".count"), "0 of 7")


async def test_a_table_keeps_its_order_on_waking_and_lets_the_back_button_out(
    page, url, server, stack, new_guests, visit
):
    cast = await seat_friendly(server, stack, await new_guests(f"Guest {n}" for n in range(7)))
    await cast.advance(2, Phase.DISCUSSION)
    await visit(cast.player_of[cast.i1])
    await expect(page).to_have_url(f"{url}/?game=1")
    await expect(page.locator(".seat")).to_have_count(7)
    await cast.w1.nominate(number(cast.i2))
    await shows(log := page.get_by_role("log"), "nominates")
    await cast.i2.say("Why me?")
    await shows(log, "Why me?")
    async with page.expect_websocket():
        await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await cast.i2.say("Why me?")
    await expect(log.locator(".longhouse")).to_have_count(2)
    await shows(log, re.compile(r"nominates.*Why me\?.*Why me\?$"))
    await page.go_back()
    assert page.url == "about:blank"
