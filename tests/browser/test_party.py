"""Friends on phones, with a second loopback address as their network."""

import pytest
import segno
from playwright.async_api import expect

from tests.browser.tapping import PHONE, press, say, shows
from tests.running import free_port, nightwolf_party

pytestmark = pytest.mark.anyio


class Pocket:
    """A locked phone's sockets die without a word to its page."""

    def __init__(self, page):
        self.page, self.alive = page, set()

    def carry(self, socket):
        self.alive.add(socket)
        socket.connect_to_server().on_message(lambda m: socket in self.alive and socket.send(m))

    async def unlock(self):
        await self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


@pytest.mark.timeout(400)
async def test_two_phones_join_by_name_and_come_back_to_their_seats(new_page, tmp_path):
    host, early, late = [await new_page() for _ in range(3)]
    port, pocket = free_port(), Pocket(late)
    await late.route_web_socket("**/live/1", pocket.carry)
    for phone in (early, late):
        await phone.set_viewport_size(PHONE)
    async with nightwolf_party(tmp_path, port) as (link, _):
        await early.goto(link)
        await expect(early.get_by_text("You are at the party.")).to_be_visible()
        await host.goto(f"http://127.0.0.1:{port}")
        await host.get_by_role("tabpanel").get_by_label("Profile name").fill("Aud")
        await host.get_by_label("Seats").fill("7")
        await press(host, "Open the lobby")
        await expect(field := host.get_by_label("Invitation link")).not_to_be_empty()
        invitation = await field.input_value()
        assert invitation.startswith(f"{link}&lobby=")
        code = segno.make(invitation).svg_data_uri(light="#fff", omitsize=True)
        await expect(host.get_by_alt_text("QR code")).to_have_attribute("src", code)
        await late.goto(link)
        for phone, name in [(early, "Egil"), (late, " Þórdís ")]:
            await phone.locator(".lobby").get_by_label("Your name").fill(name)
            await phone.keyboard.press("Enter")
            await shows(phone.locator(".prompt"), "You have a place.")
        for step in ("Fill 4 seats", "from the faucet", "Fund everyone", "Start with 7"):
            await press(host, step)
        await shows(late.locator(".seat.you"), "Þórdís")
        await expect(host.locator(".share input")).to_have_value(f"{link}&game=1")

        pocket.alive.clear()
        await say(early, "Are you there?")
        await shows(host.get_by_role("log"), "Are you there?")
        await expect(late.get_by_role("log")).not_to_contain_text("Are you there?")
        await pocket.unlock()
        await shows(late.get_by_role("log"), "Are you there?")

    async with nightwolf_party(tmp_path, port) as (again, _):
        assert again == link
        await early.goto(link)
        await shows(early.locator(".seat.you"), "Egil")
        await say(early, "Back again")
        await shows(host.get_by_role("log"), "Back again")
