"""Seven people with seven wallets play one Friendly, every move of it on their pages."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.tapping import PHONE, open_tab, press, say, shows, tap
from tests.playing import Table

pytestmark = pytest.mark.anyio
NAMES = ("Aud", "Egil", "Þórdís", "Unn", "Kari", "Yrsa", "Njal")


@pytest.mark.timeout(600)
async def test_each_role_plays_to_the_payout_on_one_prompt(new_page, sign_in, server, stack):
    pages = [await new_page() for _ in NAMES]
    for page in pages[1::2]:
        await page.set_viewport_size(PHONE)
    wallets = [await sign_in(page, name) for page, name in zip(pages, NAMES, strict=True)]
    host, *friends = pages
    form = await open_tab(host, "Friendly")
    await form.get_by_text("Phase lengths and other rules").click()
    rules = {"Seats": 7, "Nightwolves": 1, "Doctors": 1, "Vote": 600, "Dusk": 600, "Hunt": 600}
    for label, value in rules.items():
        await form.get_by_label(label, exact=True).fill(str(value))
    await press(host, "Open the lobby")
    await press(host, "Take 7 tokens from the faucet")
    await press(host, "Fund everyone")
    for page in friends:
        await page.goto(await host.get_by_label("Invitation link").input_value())
        await press(page, "Join")
    await press(host, "Start with 7")
    await expect(host.locator(".seat")).to_have_count(7)

    players = [await stack.enter_async_context(wallet.player()) for wallet in wallets]
    page_of = {await player.rejoin(1): page for player, page in zip(players, pages, strict=True)}
    cast = Table(list(page_of), server.skip_to)
    wolf, seeress, doctor, prey = cast.w1, cast.s1, cast.d1, cast.i1

    async def all_ready(then):
        living = (page for seat, page in page_of.items() if seat.view.is_alive)
        await asyncio.gather(*(page.locator(".ready").click() for page in living))
        for page in pages:
            await expect(page.locator(".game")).to_have_attribute("data-moment", then)

    await say(page_of[prey], "Hail, all")
    for page in pages:
        await shows(page.get_by_role("log", include_hidden=True), "Hail, all")
    await tap(page_of[doctor], "Protect", seeress)
    await all_ready("1 dusk")
    await all_ready("1 council")
    await tap(page_of[seeress], "Scan", wolf)
    assert (await seeress.until(lambda view: view.scans)).scans[0].is_nightwolf
    await all_ready("1 hunt")
    await tap(page_of[wolf], "Hunt", prey)
    await all_ready("2 discussion")
    await tap(page_of[seeress], "Nominate", wolf)
    await all_ready("2 vote")
    voters = [seat for seat in page_of if seat.view.is_alive and seat is not wolf]
    for seat in voters:
        await tap(page_of[seat], "Vote for", wolf, confirms=seat is doctor)
    await all_ready("2 settled")

    await page_of[doctor].goto(f"{host.url.partition('?')[0]}?hall")
    await expect(page_of[doctor].get_by_text("with 1.225 tokens on the way")).to_be_visible()
    await cast.finish()
    await shows(page_of[seeress].locator(".panel"), "Your 1.225 tokens have arrived.")
    await shows(page_of[wolf].locator(".panel"), "The innocents won")
    assert wallets[0].prompts == ["Order", "Ticket", "ReceiveWithAuthorization", "Start"]
    assert [wallet.prompts for wallet in wallets[1:]] == [["Ticket"]] * 6
