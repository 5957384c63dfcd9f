"""The table in each role, with the other twelve seats played by the test."""

import asyncio
import re

import httpx
import pytest
from playwright.async_api import expect
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from nightwolf_client import Kind, Phase
from tests.browser.tapping import PHONE, name, say, tap, turn_card
from tests.playing import number, seat_table

pytestmark = pytest.mark.anyio


@pytest.fixture
async def cast(server, stack, new_guests):
    return await seat_table(server, stack, await new_guests(f"_Guest_ {n}" for n in range(13)))


@pytest.fixture
def sit(page, visit, cast):
    async def sit(seat):
        await visit(cast.player_of[seat])
        await expect(page.locator(".seat.you")).to_contain_text(name(seat))

    return sit


async def test_the_seeress_scans_nominates_votes_and_is_paid(page, cast, sit):
    await sit(cast.s1)
    await expect(page.locator(".role h2")).to_have_text(f"You are {name(cast.s1)}, the seeress")
    await expect(page.locator(".clock")).to_have_text(re.compile(r"9:\d\d"))
    await asyncio.gather(*(seat.ready() for seat in cast.seats.values() if seat is not cast.s1))
    await page.get_by_role("button", name="Ready").click()
    await cast.i1.until(lambda view: view.phase is Phase.DUSK)

    await cast.advance(1, Phase.COUNCIL)
    await tap(page, "Scan", cast.w1)
    await expect(page.locator(".role")).to_contain_text(f"{name(cast.w1)} is a nightwolf.")
    await cast.take(cast.w2)
    await expect(page.locator(".prompt")).to_contain_text(
        f"{name(cast.w2)} was taken in the night."
    )

    await tap(page, "Nominate", cast.w1)
    await cast.i1.until(lambda view: view.today.nominees)
    for seat in (cast.w3, cast.w4):
        await seat.nominate(number(seat))
    await cast.skip_phase()
    await page.get_by_role("button", name="Abstain").click()
    await expect(page.locator(".prompt")).to_contain_text("You abstain.")
    await tap(page, "Vote for", cast.w1)
    await expect(page.locator(".seat.chosen")).to_contain_text(name(cast.w1))
    for voter, nominee in [("w1", "w3"), ("w3", "w3"), ("w4", "w4"), ("i1", "w4")]:
        await cast.seats[voter].vote(number(cast.seats[nominee]))
    await cast.skip_phase()
    panel = page.locator(".panel")
    await expect(panel).to_contain_text(f"{name(cast.w1)} is purged, and was a nightwolf.")
    await expect(panel).to_contain_text("the top two tied, so the third falls. 2 nightwolves and 9")
    await expect(panel).to_contain_text(f"{name(cast.w1)}, 1 vote{name(cast.s1)}")

    await cast.take(cast.w3)
    await cast.take(cast.w4)
    await expect(panel).to_contain_text("The innocents wonYour 5.6875 tokens arrive when")
    await expect(page.locator(".seat.you .note")).to_contain_text("_Guest_ ")
    await cast.skip_phase()
    await expect(panel).to_contain_text("Your 5.6875 tokens have arrived. You now hold 5.6875.")
    await page.get_by_role("link", name="Back to the hall").click()
    await expect(
        page.get_by_text(re.compile(r"Welcome back, _Guest_ \d+. You hold 5.6875"))
    ).to_be_visible()
    await page.get_by_role("button", name="Game 1").click()
    await expect(panel).to_contain_text("The innocents won")


async def test_a_nightwolf_plots_and_hunts_and_a_draft_stays_in_its_channel(page, cast, sit):
    await sit(cast.w1)
    await turn_card(page)
    await expect(page.locator('.seat[data-role="nightwolf"]')).to_have_count(4)
    await cast.advance(1, Phase.COUNCIL)
    await expect(page.locator(".composer label")).to_have_text("Pack only")
    await say(page, "Take the quiet one")
    assert (await cast.w2.until(lambda view: view.messages)).messages[
        0
    ].text == "Take the quiet one"
    await page.locator("#words").fill("We are the wolves, and")

    await cast.skip_phase()
    await tap(page, "Hunt", cast.i2)
    await cast.w1.until(lambda view: view.moves == {Kind.HUNT: number(cast.i2)})
    await cast.skip_phase()
    await expect(page.locator(".seat.dead")).to_contain_text(name(cast.i2))
    await expect(page.locator(".composer label")).to_have_text("Longhouse")
    await expect(page.locator("#words")).to_have_value("")


async def test_an_innocent_on_a_phone_sees_text_as_text_and_no_role_but_their_own(page, cast, sit):
    frames = []
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame))
    )
    await page.set_viewport_size(PHONE)
    await sit(cast.i1)
    markup = '<img src="http://other.example/a.png"> ![x](http://other.example/b.png) **bold**'
    await cast.w1.say(markup)
    await expect(page.locator(".line.longhouse bdi")).to_have_text(markup)
    for control in ("#words", ".ready"):
        await expect(page.locator(control)).to_be_in_viewport(ratio=1)

    await say(page, "a" * 501)
    await expect(page.get_by_role("alert")).to_contain_text("at most 500 characters")
    await expect(page.locator("#words")).to_have_value("a" * 501)

    await cast.take(cast.i1)
    await expect(page.locator(".prompt")).to_contain_text("You were taken on night 1.")
    await expect(page.locator("#words")).to_be_disabled()
    scenes = "".join(frame for frame in frames if isinstance(frame, str))
    assert set(re.findall(r'"role":"(\w+)"', scenes)) == {"innocent"}


async def test_a_double_click_on_ready_does_not_cost_a_nightwolf_its_hunt(page, cast, sit):
    await cast.advance(1, Phase.COUNCIL)
    await sit(cast.w1)
    await asyncio.gather(*(seat.ready() for seat in cast.seats.values() if seat is not cast.w1))
    await page.locator(".ready").click()
    game = await page.locator(".game").element_handle()
    await page.wait_for_function("(game) => game.dataset.moment === '1 hunt'", arg=game)
    await page.mouse.down()
    await page.mouse.up()
    await tap(page, "Hunt", cast.i1)
    view = await cast.w1.until(lambda view: view.moves)
    assert view.ready == set()


async def test_other_sites_and_other_guests_are_turned_away(url, cast):
    async with httpx.AsyncClient(base_url=url, trust_env=False) as http:
        assert "HttpOnly" in (await http.get("/")).headers["set-cookie"]
        assert (await http.get("/", headers={"host": "other.example"})).status_code == 403
        assert (await http.get("/_stcore/metrics")).status_code == 403

    def table(token, origin):
        cookie = {"cookie": f"nightwolf_guest={token}"}
        return connect(f"ws{url[4:]}/live/1", origin=origin, additional_headers=cookie, proxy=None)

    async with table(cast.player_of[cast.w1].token, url) as socket:
        assert "a nightwolf" in await socket.recv()
    async with table("0" * 64, url) as socket:
        assert '"role":"nightwolf"' not in (watched := await socket.recv())
        assert '"seat":null' in watched
    for token, origin in [(cast.player_of[cast.w1].token, "http://other.example"), ("../x", url)]:
        with pytest.raises(InvalidStatus, match="403"):
            await table(token, origin)
