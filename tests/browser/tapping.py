"""What a player does on a page, in a word."""

import re

from playwright.async_api import expect

from tests.playing import number

PHONE = {"width": 390, "height": 844}


def name(seat):
    return seat.view.avatars[number(seat)]


def shield(page, seat):
    return page.locator(".seat", has=page.locator(".name", has_text=name(seat)))


async def press(page, label, *, sure=None):
    """With `sure`, also answers the question that the button then asks."""
    await page.get_by_role("button", name=label).click()
    if sure:
        await page.locator("button", has_text=sure).click()


async def follow(page, label, within=None):
    """It waits for the old page to go, whose fields may have the same labels as the new one's."""
    link = (within or page).get_by_role("link", name=label, exact=True)
    address = await link.evaluate("link => link.href")
    await link.click()
    await expect(page).to_have_url(address)
    await settles(page)


async def settles(page):
    app = page.get_by_test_id("stApp")
    await expect(app).to_have_attribute("data-test-script-state", "notRunning")


async def turn_card(page):
    """Leaves the role card face up."""
    await expect(page.locator(".seat.you")).to_be_attached()
    if await page.locator(".role").is_hidden():
        await press(page, "Show role")


async def tap(page, verb, seat, *, confirms=False):
    if verb in ("Hunt", "Scan", "Protect"):
        await turn_card(page)
    await page.locator(f'.seat[aria-label*="{verb} {name(seat)}"]').click()
    if confirms or verb in ("Nominate", "Scan", "Protect"):
        await page.locator(".confirm", has_text=f"{verb} {name(seat)}").click()


async def say(page, text):
    await page.locator("#words").fill(text)
    await page.keyboard.press("Enter")


async def open_tab(page, label):
    await page.get_by_role("tab", name=label).click()
    return page.get_by_role("tabpanel", name=label)


async def use_purse(page, errand, amount):
    """It waits for the page to settle, since the last errand's end brings a new field."""
    purse = await open_tab(page, "Purse")
    await settles(page)
    await purse.get_by_label("Amount").fill(amount)
    await press(page, re.compile(f"^{errand}$"))


async def shows(part, text):
    await expect(part).to_contain_text(text)


async def reaches(page, moment):
    await expect(page.locator(".game")).to_have_attribute("data-moment", moment)


def overhear(page):
    """The frames that the table's socket gives this page from now on."""
    frames = []

    def listen(socket):
        if re.search(r"/live/\d+$", socket.url):
            socket.on("framereceived", lambda frame: frames.append(frame))

    page.on("websocket", listen)
    return frames
