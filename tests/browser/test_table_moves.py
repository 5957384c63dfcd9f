"""A move from the tap to the chain, play by keyboard, the clock and its alerts."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from nightwolf_client import Kind, Phase
from tests.browser.access import barriers
from tests.browser.tapping import PHONE, name, open_tab, press, reaches, shield, shows, tap
from tests.playing import number, seat_friendly

pytestmark = pytest.mark.anyio

COUNT_NOTES = """
  window.notesPlayed = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { notesPlayed++; start.call(this, at); };
"""
HIDE = """Object.defineProperty(document, "hidden", { value: true, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"))"""
WAKE = 'delete document.hidden; document.dispatchEvent(new Event("visibilitychange"))'


@pytest.fixture
async def cast(server, stack, new_guests):
    players = await new_guests(["Ash", "Birch", "Cedar", "Elm", "Fir", "Oak", "Yew"])
    return await seat_friendly(server, stack, players, nightwolves=2, discussion=600)


async def test_a_tap_shows_at_once_and_its_move_is_followed_to_the_chain(page, cast, visit):
    held = asyncio.Queue()

    def hold_commands(route):
        dashboard = route.connect_to_server()
        route.on_message(lambda frame: held.put_nowait((dashboard, json.loads(frame))))

    async def release(**changes):
        dashboard, command = await held.get()
        dashboard.send(json.dumps(command | changes))

    await page.route_web_socket(re.compile(r"/live/1$"), hold_commands)
    await cast.take(cast.i3)
    await cast.i2.nominate(number(cast.w1))
    await visit(cast.player_of[cast.i1])
    trail, chosen = page.locator(".trail li"), page.locator(".seat.chosen .name")
    await shows(page.locator(".count"), "6 alive · 1 to 2 nightwolves")
    await shows(shield(page, cast.w1), f"named by {name(cast.i2)}")
    await tap(page, "Nominate", cast.w2)
    await expect(trail).to_have_text([f"Nominate {name(cast.w2)} sealed"])
    await release()
    await expect(trail).to_have_text([f"Nominate {name(cast.w2)} received"])
    await cast.skip_phase()
    await expect(trail).to_have_text([f"Nominate {name(cast.w2)} on chain"])

    await tap(page, "Vote for", cast.w1)
    await release()
    await expect(trail.last).to_have_text(f"Vote for {name(cast.w1)} received")
    await tap(page, "Vote for", cast.w2)
    await expect(chosen).to_have_text([name(cast.w2)])
    await expect(trail.last).to_have_text(f"Vote for {name(cast.w2)} sealed")
    await release(moment="2 discussion")
    await shows(page.locator(".actions .refusal"), "This phase is over.")
    await expect(chosen).to_have_text([name(cast.w1)])

    await cast.w1.vote(None)
    await cast.skip_phase()
    await expect(trail.last).to_have_text(f"Vote for {name(cast.w1)} on chain")
    await shows(page.locator(".count"), "5 alive · 1 nightwolf")
    grid = await open_tab(page, "Ballots")
    await shows(grid.locator("thead"), f"Day 2{name(cast.w1)} purged")
    for seat, ballot in [
        (cast.i1, f"{name(cast.w1)}nominated {name(cast.w2)}"),
        (cast.w1, "abstained"),
        (cast.i3, "out"),
    ]:
        row = grid.locator("tr", has=page.get_by_role("rowheader", name=name(seat)))
        await expect(row.locator("td")).to_have_text([ballot])


async def test_a_game_is_won_by_keyboard_on_screens_that_pass_axe(page, cast, visit):
    async def reach(selector, key="Tab"):
        for _ in range(30):
            if await page.locator(f"{selector}:focus").count():
                return
            await page.keyboard.press(key)
        pytest.fail(f"{key} never reaches {selector}")

    async def enter(selector):
        await reach(selector)
        await page.keyboard.press("Enter")

    async def choose(verb, seat):
        await reach(".seat")
        await reach(f'.seat[aria-label^="{verb} {name(seat)}"]', "ArrowRight")
        await page.keyboard.press("Enter")

    async def is_accessible():
        assert await barriers(page) == []

    me = cast.s1
    await visit(cast.player_of[me])
    await reaches(page, "1 discussion")
    await is_accessible()
    await enter(".look")
    await reach("#words")
    await page.keyboard.type("Hail @")
    await is_accessible()
    await page.keyboard.press("Escape")
    await page.keyboard.press("Enter")
    await enter(".ready")
    await me.until(lambda view: view.messages and view.ready)

    await cast.advance(1, Phase.COUNCIL)
    await reaches(page, "1 council")
    await choose("Scan", cast.i1)
    await page.keyboard.press("Escape")
    await choose("Scan", cast.w1)
    await is_accessible()
    await page.keyboard.press("Enter")
    await shows(page.locator(".role"), f"{name(cast.w1)} is a nightwolf.")
    await cast.take(cast.w2)
    await reaches(page, "2 discussion")
    await choose("Nominate", cast.w1)
    await page.keyboard.press("Enter")
    await me.until(lambda view: Kind.NOMINATE in view.moves)
    await cast.skip_phase()
    await reaches(page, "2 vote")
    await choose("Vote for", cast.w1)
    await me.until(lambda view: Kind.VOTE in view.moves)
    await is_accessible()
    await cast.skip_phase()
    await shows(page.locator(".panel"), "The innocents won")

    await page.set_viewport_size(PHONE)
    await reach('[role="tab"]')
    for pane in ("table", "talk", "ballots", "notes", "more"):
        await reach(f"#tab-{pane}", "ArrowRight")
        await is_accessible()
    await enter('a[href*="saga"]')
    await expect(page).to_have_url(re.compile(r"saga=1$"))


async def test_the_clock_follows_the_chain_and_calls_a_hidden_tab(page, server, cast, visit):
    await page.add_init_script(COUNT_NOTES)
    await visit(cast.player_of[cast.i1])
    clock = page.locator(".clock")
    await expect(clock).to_have_text(re.compile(r"9:\d\d"))
    assert await page.locator(".game").evaluate("(g) => g.getAnimations({subtree: true})") == []

    # As after five minutes' sleep, in which the page's own clock stood still.
    await server.skip_to(cast.view.deadline - 300)
    await page.evaluate("const now = Date.now; Date.now = () => now() + 3_600_000; 0")
    await expect(clock).to_have_text(re.compile(r"4:[45]\d"))

    await (await open_tab(page, "More")).get_by_label("Play a sound").check()
    await page.wait_for_function("notesPlayed === 2")
    await server.skip_to(cast.view.deadline - 20)
    await page.evaluate(WAKE)
    await expect(clock).to_have_text(re.compile(r"0:[12]\d"))
    await page.evaluate(HIDE)
    await expect(page).to_have_title("● 15 seconds left · Nightwolf")
    await page.wait_for_function("notesPlayed === 5")
    await cast.skip_phase()
    await expect(page).to_have_title("● Day 1 · Dusk · Nightwolf")
    await page.evaluate(WAKE)
    await expect(page).to_have_title("Nightwolf")

    await page.get_by_label("Play a sound").uncheck()
    await page.get_by_label("Show them in this tab's title").uncheck()
    await page.evaluate(HIDE)
    await cast.skip_phase()
    await reaches(page, "1 council")
    await press(page, "Turn your card")
    assert (await page.title(), await page.evaluate("notesPlayed")) == ("Nightwolf", 7)
