"""A Friendly from its rules to its rematch, in two browsers."""

import asyncio
import re
from contextlib import aclosing

import pytest
from playwright.async_api import expect

from nightwolf_client import Phase
from nightwolf_client.bots.house import House
from tests.browser.tapping import PHONE, open_tab, press, shows

pytestmark = pytest.mark.anyio


@pytest.fixture
async def bots(server, tmp_path):
    server.host.bots = house = House(server.url, tmp_path / "bots")
    running = asyncio.create_task(house.run())
    yield
    running.cancel()
    await asyncio.wait([running])


async def let_phase_pass(server, seat):
    left = seat.view
    await server.skip_to(left.deadline)
    await seat.until(lambda view: view.moment > left.moment and view.phase is not Phase.ENDED)


async def refunded(lobby):
    async with aclosing(lobby.views()) as views:
        async for view in views:
            if view.posted == 0:
                return


@pytest.mark.rule("M2", "M3")
@pytest.mark.usefixtures("bots")
async def test_a_host_gathers_a_table_and_a_newcomer_follows_to_the_rematch(
    page, new_page, url, server, new_guests
):
    host, guest = page, await new_page()
    await host.goto(url)
    form = await open_tab(host, "Friendly")
    await form.get_by_label("Profile name").fill("_Aud_ www.aud.example")
    await form.get_by_text("Phase lengths and other rules").click()
    for label, typed in {"Seats": "8", "Nightwolves": "4", "Doctors": "1", "Vote": "5430"}.items():
        await form.get_by_label(label, exact=True).fill(typed)
    await form.get_by_text("may whisper").click()
    await press(host, "Open the lobby")
    await shows(form, "The nightwolves must be fewer than half the players.")
    await form.get_by_label("Nightwolves").fill("2")
    await host.get_by_role("button", name="Open the lobby").dblclick(delay=60)
    await host.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await press(host, "Copy")
    await shows(host.locator(".invitation"), "Copied")
    link = await host.evaluate("navigator.clipboard.readText()")

    await guest.set_viewport_size(PHONE)
    await guest.goto(link)
    await expect(guest.locator("h1")).to_have_text("_Aud_ www.aud.example hosts a Friendly")
    await shows(guest.locator(".rules"), "2 nightwolves, 1 seeress, 1 doctor and 4 other innocents")
    await shows(guest.locator(".rules"), re.compile(r"vote 1\sh 30\smin 30\ss.*YesThe living may"))
    await guest.get_by_label("Your name").fill("Egil")
    await press(guest, "Join")
    members = host.locator("li .name")
    await expect(members).to_have_text(["_Aud_ www.aud.example", "Egil"])
    await press(guest, "Give up my place")
    await expect(members).to_have_count(1)
    await press(guest, "Join")

    await press(guest, "Take 8 tokens from the faucet")
    await shows(guest.locator(".pot"), "Your wallet holds 8 tokens.")
    await guest.get_by_label("Tokens to post").fill("1,000")
    await press(guest, "Post")
    await shows(guest.get_by_role("alert"), "That amount is ambiguous")
    await expect(guest.get_by_label("Tokens to post")).to_have_value("1,000")
    await guest.get_by_label("Tokens to post").fill("0.50")
    await press(guest, "Post")
    await shows(host.locator(".pot"), "0.5 posted, 1.5 missing")
    await press(guest, "Take back my 0.5 tokens")
    await press(guest, "Fund everyone: 8 tokens")
    await shows(host.locator(".pot"), "8 posted, none missing")

    await press(host, "Add a bot")
    await press(host, "Remove Huginn the bot", sure="For good?")
    await expect(members).to_have_count(2)
    players = await new_guests(f"Guest {n}" for n in range(5))
    others = [await player.lobby(link) for player in players]
    for lobby in others:
        await lobby.join()
    await press(host, "Start with 7")
    for each in (host, guest):
        await expect(each.locator(".seat")).to_have_count(7)
        await shows(each.locator(".terms"), "Friendly game · survivors share 6.125 tokens")

    seat = await others[0].seat()
    while not seat.view.result:
        await let_phase_pass(server, seat)
    await shows(guest.locator(".panel"), "Six turns passed with nobody eliminated.Every posted")
    await press(host, "Host a rematch")
    await press(guest, "Go to the rematch")
    await press(guest, "Join")
    await expect(members).to_have_text(["_Aud_ www.aud.example", "Egil"])
    await let_phase_pass(server, seat)
    await refunded(others[0])
    await press(guest, "Fund everyone: 8 tokens")
    await shows(host.locator(".pot"), "8 posted")

    await host.get_by_role("link", name="Hall").click()
    await expect(
        host.get_by_text("Friendly. The game was void. You were _Aud_ www")
    ).to_be_visible()
    await expect(host.get_by_text("Hosted by _Aud_ www.aud.example. 2 of 8")).to_be_visible()
    await press(host, "Lobby 2")
    await press(host, "Cancel the game", sure="Cancel it for everyone?")
    await shows(guest.locator(".prompt"), "This lobby was cancelled")
    rematch = await players[0].lobby(others[0].view.rematch)
    await refunded(rematch)
    await guest.goto(link[:-1])
    await expect(guest.get_by_text("That is not a whole invitation.")).to_be_visible()
    await press(guest, "Back to the hall")
    await expect(guest.get_by_text("Welcome back, Egil. You hold 8 tokens.")).to_be_visible()
