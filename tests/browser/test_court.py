"""The Court's pages, with people as plaintiff, accused and juror."""

import re

import pytest
from playwright.async_api import expect

from nightwolf_client import ONE_TOKEN, Phase
from nightwolf_client.bots.names import NAMES
from nightwolf_client.scenario.seating import sign_up_table
from nightwolf_dashboard.words import tokens
from tests.browser.access import barriers
from tests.browser.tapping import PHONE, name, press, settles, shows
from tests.contending import FEE, hold_contest, win
from tests.courting import (
    BOAST,
    MARKUP,
    accuse,
    boast_in,
    end_window,
    file_nonsense,
    settle,
    swear_in,
)
from tests.playing import number, seat_friendly, seat_table

pytestmark = pytest.mark.anyio
WIDE = {"width": 1280, "height": 800}


@pytest.fixture
def open_as(new_page, url):
    async def open_as(player, query):
        page = await new_page()
        cookie = {"name": "nightwolf_guest", "value": player.token, "url": url}
        await page.context.add_cookies([cookie])
        await page.goto(f"{url}/?{query}")
        return page

    return open_as


def content(page):
    return page.locator(".st-key-page")


async def choose(page, label, words):
    await page.get_by_role("combobox", name=label).fill(words)
    await page.get_by_role("option", name=words).click()
    await page.keyboard.press("Escape")


async def check_looks(page):
    """Nothing is in the way, and nothing is wider than the page, on a desk or a phone."""
    for size in (PHONE, WIDE):
        await page.set_viewport_size(size)
        await settles(page)
        assert await barriers(page) == []
        assert await page.get_by_test_id("stMain").evaluate("m => m.scrollWidth <= m.clientWidth")


@pytest.mark.rule("G1", "G2", "G3")
async def test_a_grievance_goes_from_a_saga_to_its_redistribution(
    server, stack, new_guests, open_as, new_page, sign_in, url
):
    juror, others = await new_page(), await sign_up_table(stack, server.url, 4)
    wallet = await sign_in(juror, "Þórdís")
    await juror.goto(f"{url}/?althing=court")
    await press(juror, "Stake 5 tokens, and serve")
    await shows(content(juror), "You serve")
    await swear_in(server, others)
    cast = await seat_table(server, stack, await new_guests(NAMES[:13]))
    for wolf in (cast.w2, cast.w3, cast.w4):
        await cast.purge(wolf)
    await cast.advance(cast.view.day + 1, Phase.DISCUSSION)
    await settle(cast)
    game, award = cast.view.game, cast.view.result.awards[number(cast.i1)]
    case = game, number(cast.i2)

    plaintiff = await open_as(cast.player_of[cast.i2], f"saga={game}")
    await plaintiff.get_by_role("link", name="Bring a grievance").click()
    await shows(content(plaintiff), "the faucet will make that up")
    await expect(plaintiff.get_by_role("timer")).to_have_text(re.compile(r"[012]:\d\d"))
    await plaintiff.get_by_label("Your statement").fill(f"He was bought.\n{MARKUP}")
    await press(plaintiff, "Post the bond, and file")
    await shows(content(plaintiff), "Accuse at least one player")
    for seat in (cast.i1, cast.i3):
        await choose(plaintiff, "Whom do you accuse?", f"{name(seat)} (")
    await choose(plaintiff, "Longhouse messages", BOAST)
    await check_looks(plaintiff)
    await plaintiff.get_by_role("button", name="Post the bond, and file").dblclick()
    await shows(content(plaintiff), "Jury voting")
    await shows(content(plaintiff), f"{tokens(award)} at stake")
    assert await plaintiff.locator(".court-statement").inner_text() == f"He was bought.\n{MARKUP}"
    await shows(plaintiff.locator(".court-exhibit", has_text=BOAST), "Signature checked")

    await end_window(server, cast)
    accused = await open_as(cast.player_of[cast.i1], f"saga={game}")
    await accused.get_by_role("tab", name="The end:").click()
    await shows(accused.get_by_role("tabpanel"), f"{tokens(award)}, frozen")
    await expect(accused.get_by_role("link", name="Bring a grievance")).to_have_count(0)
    await accused.get_by_role("link", name="You are accused: reply").click()
    await accused.get_by_label("Your statement").fill("þ" * 100_000)
    await press(accused, "Send your one reply")
    await shows(content(accused), "12,000 bytes at most")
    await expect(accused.get_by_label("Your statement")).to_have_value("þ" * 100_000)
    await accused.get_by_label("Your statement").fill("It was a jest.")
    await check_looks(accused)
    await press(accused, "Send your one reply")
    await shows(accused.get_by_role("article").last, "It was a jest.")
    await shows(content(plaintiff), "It was a jest.")

    await juror.reload()
    await shows(content(juror), "Awaits your ballot")
    await check_looks(juror)
    await juror.get_by_role("link", name="Back to the hall").click()
    await shows(juror.locator(".st-key-hall .court-notice"), "You are called to a jury")
    await juror.get_by_role("link", name="Go to case 1").click()
    await press(juror, "Seal your ballot")
    await shows(content(juror), "Choose the relief first.")
    await juror.get_by_text("100%", exact=True).click()
    wallet.attentive.clear()
    await press(juror, "Seal your ballot")
    await shows(juror.get_by_role("dialog"), "Cast your sealed ballot on a grievance")
    await others[0].court.vote(*case, 25)  # News that comes meanwhile must not ask twice.
    await shows(plaintiff.locator(".court-jury"), "Sealed")
    wallet.attentive.set()
    await shows(content(juror), "Your ballot for 100% relief is sealed.")
    await check_looks(juror)
    assert wallet.prompts == ["ReceiveWithAuthorization", "JuryBallot"]
    await juror.context.close()
    await shows(plaintiff.get_by_role("listitem").filter(has_text="Þórdís"), "Sealed")
    for other, percent in zip(others, (0, 50, 75, 100), strict=True):
        await other.court.vote(*case, percent)

    await shows(content(plaintiff), "The jury granted relief of 75%")
    await shows(plaintiff.get_by_role("listitem").filter(has_text="Þórdís"), "Voted for 100%")
    kept = award - award * 75 // 100
    rows = plaintiff.get_by_role("row")
    await expect(rows.filter(has_text="Award kept")).to_contain_text([tokens(kept)] * 2)
    await expect(rows.filter(has_text="Relief")).to_have_count(11)
    await shows(rows.filter(has_text="Bond returned"), "1 token")
    await check_looks(plaintiff)
    assert await cast.player_of[cast.i1].balance() == kept
    assert await others[0].balance(wallet.wallet.address) == ONE_TOKEN // 5
    await accused.get_by_role("link", name="The saga of game").click()
    await accused.get_by_role("tab", name="The end:").click()
    await shows(accused.get_by_role("tabpanel"), f"{tokens(award)}, less 75%")


@pytest.mark.rule("G1")
async def test_forgeries_bad_links_and_a_late_filing_are_each_named(
    server, stack, new_guests, open_as, url
):
    players = await new_guests(NAMES[:7])
    cast = await settle(await seat_friendly(server, stack, players, reentry=False))
    game, wolf = cast.view.game, number(cast.w1)
    true = boast_in(cast.w1)[0].exhibit
    await file_nonsense(cast.player_of[cast.w1], game, wolf, number(cast.i1), true)

    page = await open_as(cast.player_of[cast.i2], f"althing=file&game={game}")
    await page.get_by_label("Your statement").fill("I am slow to anger.")
    await page.wait_for_function("sessionStorage['complaint 1']")
    await page.reload()
    await expect(page.get_by_label("Your statement")).to_have_value("I am slow to anger.")
    await choose(page, "Whom do you accuse?", name(cast.i3))
    await check_looks(page)
    await end_window(server, cast)
    await press(page, "Post the bond, and file")
    await shows(content(page), "The time for grievances about that game is over.")
    await shows(content(page), "I am slow to anger.")

    await page.get_by_role("link", name="Cases about this game").click()
    await page.get_by_role("link", name=" against ").click()
    await shows(content(page), "The case lapsed, with no jury to be had.")
    await expect(page.locator(".court-exhibit .tag")).to_have_text(
        ["Signature checked"] + ["Forged"] * 7
    )
    await shows(page.locator(".court-statement"), f"\ufffd\ufffd {MARKUP}")
    await check_looks(page)

    for query, reason in [
        (f"case&game={game}&seat=999999999999", "No such case"),
        (f"case&game={game}", "“seat” must be a whole number"),
        ("file&game=77", "No game has opened with that number"),
        ("court&show=sealed", "The Court's lists are"),
    ]:
        await page.goto(f"{url}/?althing={query}")
        await shows(content(page), reason)


@pytest.mark.rule("G1", "C2")
async def test_a_tournaments_sagas_tell_of_points_and_of_a_frozen_prize(
    server, stack, new_guests, open_as
):
    contest = await hold_contest(server, stack, players=await new_guests(NAMES[:13]))
    [table] = await contest.seat(contest.players)
    await win(table, table.i1, table.i2)
    await contest.run_out()
    page = await open_as(contest.players[0], f"saga={table.view.game}")
    await page.get_by_role("tab", name="The end:").click()
    await shows(page.get_by_role("tabpanel"), "They have been counted.")
    await expect(page.get_by_role("tabpanel").locator(".remark").first).to_have_text("6.5")
    await expect(page.get_by_role("link", name="Back to the tournament")).to_be_visible()

    [final] = await contest.seat(contest.players)
    await win(final, final.i1, final.i2)
    await accuse(final, final.w1, final.i1)
    await page.goto(page.url.replace(f"saga={table.view.game}", f"saga={final.view.game}"))
    await page.get_by_role("tab", name="The end:").click()
    await shows(page.get_by_role("tabpanel"), f"{tokens(13 * FEE // 2)}, frozen")
    await contest.run_out()
    await shows(page.get_by_role("tabpanel"), "Lapsed")
    await expect(page.get_by_role("tabpanel")).not_to_contain_text("frozen")
    assert await final.player_of[final.i1].balance() == 13 * FEE // 2
