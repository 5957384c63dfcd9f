"""Those who are not playing: spectators and the eliminated."""

import re

import pytest
from playwright.async_api import expect

from nightwolf_client import Phase
from nightwolf_client.bots.house import House
from nightwolf_client.processes import first_of
from tests.browser.tapping import name, open_tab, press, reaches, shield, shows, turn_card
from tests.playing import Table, number, seat_friendly

pytestmark = pytest.mark.anyio


@pytest.mark.rule("T3", "R3")
async def test_a_fallen_nightwolf_weighs_the_offer_and_a_friend_watches(
    page, new_page, url, server, stack, new_guests, visit
):
    players = await new_guests(["Ash", "Birch", "Cedar", "Elm", "Fir", "Oak", "Yew"])
    rules = {"nightwolves": 2, "reentry": True, "discussion": 600, "dusk": 120}
    cast = await seat_friendly(server, stack, players, **rules)
    await cast.take(cast.w1)
    await visit(cast.player_of[cast.w1])
    offer = page.locator(".offer")
    await shows(offer, "The odds of a nightwolf, for now: 1 to 2 in 6 (17 to 33%).")
    await shows(offer, re.compile(r"The offer stands for at least 11:\d\d\."))
    await turn_card(page)
    await shows(offer, "The odds of a nightwolf, for now: 1 in 6 (17%).")

    await open_tab(page, "More")
    await page.evaluate("delete Navigator.prototype.clipboard")
    await press(page, "Copy")
    await open_tab(page, "Notes")
    await (note := page.get_by_label("Note on").first).press("ControlOrMeta+V")
    friend = await new_page()
    await friend.goto(await note.input_value())
    await shows(friend.locator(".aside"), "You are watching")
    await cast.i1.say("Not for onlookers")
    await cast.i1.nominate(number(cast.w2))
    await shows(shield(friend, cast.w2), f"named by {name(cast.i1)}")
    await expect(
        friend.locator("#words, .ready, .seat:enabled, .tag").filter(visible=True)
    ).to_have_count(0)
    await cast.skip_phase()
    await cast.i1.vote(number(cast.w2))
    await cast.finish(Phase.FINALIZED)
    await reaches(friend, "2 finalized")
    await friend.reload()
    await shows(friend.locator(".panel"), "The innocents wonThe award goes to 1 survivor.")
    await expect(friend.locator('.seat[data-role="nightwolf"]')).to_have_count(2)
    await expect(friend.get_by_role("log")).not_to_contain_text("Not for onlookers")

    await friend.goto(f"{url}/?game=99")
    await shows(friend.locator(".prompt"), "There is no game 99.")
    await friend.get_by_role("link", name="Back to the hall").click()
    await expect(friend.get_by_label("Your name")).to_be_visible()


async def test_the_eliminated_skips_a_game_of_bots_and_plays_again(
    page, server, new_guests, visit, tmp_path
):
    (player,) = await new_guests(["Unn"])
    # At this pace no bot does anything until it is hurried.
    server.host.bots = house = House(server.url, tmp_path / "bots", pace=10_000)

    async def fall_and_skip():
        alone = Table([seat := await player.queue()], server.skip_to)
        alone.seats = {"i1": seat}
        await alone.purge(seat)
        await visit(player)
        await press(page, "Game 1")
        await press(page, "Skip to the end")
        await seat.until(lambda view: view.result)
        await press(page, "Play again")
        await expect(page).to_have_url(re.compile(r"game=2$"))
        await reaches(page, "1 discussion")

    await first_of(house.run(), fall_and_skip())
