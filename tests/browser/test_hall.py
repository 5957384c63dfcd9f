"""The pages around a game: the hall, the queue and a lobby."""

import asyncio
from urllib.parse import urlencode

import pytest
from playwright.async_api import expect

from nightwolf_client.scenario.seating import queue_up, sign_up_table
from tests.browser.access import barriers
from tests.browser.tapping import PHONE, open_tab, press, shows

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
