"""`nightwolf play`, from a name to the audit, against the house bots."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.tapping import press
from tests.running import free_port, nightwolf_play

pytestmark = pytest.mark.anyio


async def play_phase(page, moment):
    """Does what the page asks, and waits for the next phase. The eliminated skip to the end."""
    game = page.locator(".game")
    if await page.get_by_role("button", name="Skip to the end").is_visible():
        await expect(page.locator(".offer")).to_be_visible()
        await press(page, "Skip to the end", sure="Skip, and stay out?")
        await expect(game).to_have_attribute("data-moment", re.compile("settled"), timeout=60_000)
        return
    if await page.locator(".look").is_visible():
        await page.locator(".look").click()
    if await page.locator(".ready").is_visible():
        if await page.locator("#words").is_enabled():
            await page.locator("#words").fill(f"Words for {moment}")
            await page.keyboard.press("Enter")
            await expect(page.get_by_role("log")).to_contain_text(f"Words for {moment}")
        if seats := await page.locator(".seat:enabled:not(.you)").all():
            await seats[0].click()
            if await page.locator(".confirm").is_visible():
                await page.locator(".confirm").click()
        await page.locator(".ready").click()
    passing = re.compile(f"{moment}|reveal|ended")  # The bots finish their talk first.
    await expect(game).not_to_have_attribute("data-moment", passing, timeout=90_000)
    await expect(page.locator(".game .refusal")).to_be_empty()


@pytest.mark.timeout(600)
async def test_a_newcomer_plays_a_whole_game_across_a_reload_and_a_restart(page, tmp_path):
    port = free_port()
    url, game, log = f"http://127.0.0.1:{port}", page.locator(".game"), page.get_by_role("log")
    async with nightwolf_play(tmp_path, port):
        await page.goto(url)
        await expect(page.get_by_role("tabpanel")).to_contain_text("your moves become public")
        await page.get_by_label("Your name").fill("huginn THE bot")
        await page.get_by_role("button", name="Take a seat").click()
        await expect(page.get_by_text("That name is taken.")).to_be_visible()
        await page.get_by_label("Your name").fill(" Þórdís ")
        await page.keyboard.press("Enter")
        await expect(page.locator(".seat")).to_have_count(13)
        role = await page.locator(".role").text_content()
        assert re.match(r"You are \w+, (an innocent|a nightwolf|the seeress)", role)

        await play_phase(page, "1 discussion")
        await page.reload()
        await expect(page.locator(".role")).to_have_text(role)

    async with nightwolf_play(tmp_path, port):
        await page.goto(f"http://localhost:{port}")
        await expect(page.locator(".role")).to_have_text(role)
        await expect(log).to_contain_text("Words for 1 discussion")
        while not re.search("settled|finalized", moment := await game.get_attribute("data-moment")):
            await play_phase(page, moment)
        await expect(page.locator('.seat[data-role="nightwolf"]')).to_have_count(4)
        await expect(page.locator(".seat.you .note")).to_have_text("Þórdís")
        await expect(log).to_contain_text("is purged, and was")

        await page.get_by_role("link", name="Back to the hall").click()
        await expect(page.get_by_text("Welcome back, Þórdís.")).to_be_visible()
        await expect(page.get_by_role("button", name="Game 1")).to_be_visible()
        await press(page, "Saga")
        await press(page, "Play again")
        await expect(game).to_have_attribute("data-moment", "1 discussion")
