"""The Althing's shell, signing up, profiles and the leaderboard."""

import re

import pytest
from playwright.async_api import expect
from websockets.asyncio.client import connect

from nightwolf_client import ONE_TOKEN, KeyWallet, Mode, Outcome
from nightwolf_client.bots.names import NAMES
from nightwolf_client.scenario.seating import queue_up, sign_up_table
from tests.browser.access import barriers
from tests.browser.tapping import PHONE, follow, press, settles, shows
from tests.contending import hold_contest, win
from tests.courting import accuse, settle, swear_in
from tests.playing import seat_friendly, seat_table
from tests.telling import WALLETS, teller, verdict
from tests.winning import innocents_win

pytestmark = pytest.mark.anyio
_SCROLLED = "document.querySelector('[data-testid=stMain]').scrollTop"
_SPILLS = "(main) => main.scrollWidth > main.clientWidth"


async def is_at(page, heading):
    await expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible()
    await settles(page)


async def test_a_newcomer_signs_up_is_told_each_fault_and_loses_no_text(page, url, new_guests):
    await new_guests(["Guðrún"])
    vault = "0x52908400098527886E0F7030069857D2E4169EE7"
    await page.goto(url)
    await press(page, "To the Althing")
    await follow(page, "My profile")
    await is_at(page, "Sign up")
    name, address = page.get_by_label("Profile name"), page.get_by_label("Award address")

    for typed, pasted, reason in (
        ("GUÐRUN", "", "There is already a “Guðrún”"),
        ("Þór\N{ZERO WIDTH SPACE}dís", "", "invisible: U+200B"),
        ("Þórdís" * 50_000, vault, "2 to 24 characters"),
        ("Þórdís", vault.replace("E", "e", 1), "checksum is wrong"),
    ):
        await name.fill(typed)
        await address.fill(pasted)
        await press(page, "Sign up")
        await shows(page.get_by_role("alert"), reason)
        await is_at(page, "Sign up")
        assert (await name.input_value(), await address.input_value()) == (typed, pasted)
    assert await barriers(page) == []

    await address.fill(f" {vault.lower()} ")
    await page.get_by_role("button", name="Sign up").dblclick()
    await is_at(page, "Þórdís")
    await shows(page.locator(".facts"), vault)
    await expect(page.get_by_text("Identity attested")).to_be_visible()
    await expect(page.get_by_role("alert")).to_have_count(0)


async def test_the_owner_changes_the_award_address_and_back(page, url, new_guests, visit):
    [player], vault = await new_guests(["Aud"]), KeyWallet().address
    await visit(player)
    await page.goto(f"{url}/?althing=profile")
    await is_at(page, "Aud")

    await press(page, "Change the address")
    await shows(page.get_by_role("alert"), "Paste the new address")
    await page.get_by_label("New award address").fill(vault.upper())
    await page.get_by_role("button", name="Change the address").dblclick()
    await shows(page.locator(".facts"), vault)
    await shows(page.locator(".done"), "is changed")
    await is_at(page, "Aud")
    assert (await player.profile()).award_address == vault
    assert (
        await player._node.call(player.deployment.on_profiles("nonces", player.wallet.address)) == 1
    )

    await press(page, "Use my wallet")
    await expect(page.locator(".facts")).not_to_contain_text(vault)
    assert (await player.profile()).award_address == player.wallet.address


async def test_from_the_leaderboard_to_a_profile_and_its_saga_and_back(
    server, stack, page, url, new_guests, visit
):
    cast = await seat_table(server, stack, await new_guests(NAMES[:13]))
    await innocents_win(cast)
    own, other = cast.player_of[cast.s1], await cast.player_of[cast.w1].profile()
    await visit(own)
    await page.set_viewport_size(PHONE)
    await page.goto(f"{url}/?althing=people")
    await shows(page.locator("tr.own"), (await own.profile()).name)
    assert await barriers(page) == []
    assert not await page.get_by_test_id("stMain").evaluate(_SPILLS)

    await page.get_by_test_id("stMain").evaluate("(main) => main.scrollTo(0, 150)")
    await follow(page, other.name)
    await is_at(page, other.name)
    assert await page.evaluate(_SCROLLED) == 0
    await shows(page.locator(".people-saga"), "Lost")
    await expect(page.get_by_text("Token balance")).to_have_count(0)
    await page.reload()
    await is_at(page, other.name)

    await follow(page, "My profile")
    await shows(page.locator(".figures div", has_text="Token balance"), "5.6875")
    await shows(page.get_by_role("row", name="Seeress"), re.compile(r"1\s*1\s*0\s*0"))
    assert await barriers(page) == []
    assert not await page.get_by_test_id("stMain").evaluate(_SPILLS)
    await follow(page, "Saga 1")
    await expect(page.locator(".seat")).to_have_count(13)

    for heading in ((await own.profile()).name, other.name, "Leaderboard"):
        await page.go_back()
        await is_at(page, heading)
    await page.go_forward()
    await is_at(page, other.name)
    async with page.context.expect_page() as opened:
        await page.get_by_role("link", name="Leaderboard", exact=True).click(modifiers=["Control"])
    await is_at(await opened.value, "Leaderboard")
    await is_at(page, other.name)


async def test_a_search_finds_a_player_or_says_why_not_inside_the_shell(page, url, new_guests):
    await new_guests(["Þórdís"])
    await page.goto(f"{url}/?althing=")
    await is_at(page, "Leaderboard")
    search = page.get_by_label("Name or address")

    await search.fill(hostile := '"><img src=x> **b**')
    await search.press("Enter")
    await shows(page.get_by_role("alert"), "Character 1 is U+0022")
    await expect(search).to_have_value(hostile)
    await search.fill(" þórdís ")
    await search.press("Enter")
    await is_at(page, "Þórdís")

    for query, reason in {
        "althing=nowhere": "no such page",
        "althing=people&start=top": "no such page",
        "althing=profile&name=Þórdís&leaf=two": "no such page",
        "althing=profile&name=Nobody": "No profile has that name",
    }.items():
        await page.goto(f"{url}/?{query}")
        await shows(page.get_by_role("alert"), reason)
        await expect(page.get_by_role("button", name="Enter the next game")).to_be_visible()
    await follow(page, "Back to the hall")
    await expect(page.get_by_role("button", name="Take a seat")).to_be_visible()


@pytest.mark.rule("S2", "S4")
async def test_a_newcomer_enters_the_next_game_from_the_althing(
    server, stack, page, url, new_guests
):
    await new_guests(["Aud"])
    await page.goto(f"{url}/?althing=people")
    await expect(page.get_by_text("your name, role and moves become public")).to_be_visible()
    await press(page, "Enter the next game")
    await page.get_by_label("Your name").fill("aud")
    await press(page, "Take a seat")
    await shows(page.get_by_role("alert"), "That name is taken")
    await page.get_by_label("Your name").fill("Egil")
    await press(page, "Take a seat")
    await expect(page).to_have_url(f"{url}/?queue=")

    await page.go_back()
    await follow(page, "My profile")
    await is_at(page, "Egil")
    await page.get_by_role("button", name="Enter the next game").dblclick()
    await expect(page).to_have_url(f"{url}/?queue=")
    assert len(server.host._matchmaker._candidates) == 1

    seats = await queue_up(await sign_up_table(stack, server.url, 12), None, reentry=False)
    await expect(page).to_have_url(f"{url}/?game={seats[0].view.game}")
    await expect(page.locator(".seat.you")).to_be_attached()


async def test_long_lists_are_paged_and_a_title_stays_text(server, page, url, new_guests):
    [champion] = [each.wallet.address for each in await new_guests(["Aud"])]
    tell, cup = await teller(server), "<b>Yule</b> ![](//elsewhere.invalid/a)"
    for game in range(1, 13):
        players = [champion, *WALLETS[4 * game :][:12]]
        await tell(
            "GameSettled", game, verdict(Outcome.NIGHTWOLVES, players=players, mode=Mode.TOURNAMENT)
        )
        await tell("GamePaid", game, 0)
    await tell("TournamentCreated", 1, WALLETS[1], cup, (ONE_TOKEN, 1, 1_000, 60))
    await tell("Crowned", 1, 12, champion)

    await page.goto(f"{url}/?althing=people")
    await shows(page.locator("tbody tr").first, re.compile(r"1\s*Aud\s*1 title"))
    await follow(page, "Lower")
    await expect(page.get_by_role("link", name="Aud")).to_have_count(0)
    await follow(page, "Higher")
    await follow(page, "Aud")
    await expect(page.get_by_role("link", name=cup)).to_be_visible()
    await expect(page.locator(".people-saga")).to_have_count(10)
    assert await barriers(page) == []
    await follow(page, "Older")
    await expect(page.locator(".people-saga a")).to_have_text(["Saga 2", "Saga 1"])
    await shows(page.locator(".people-saga").first, "Tournament. Nightwolf.")


@pytest.mark.rule("G1")
async def test_the_hall_and_the_shell_tell_the_accused_of_a_case(
    server, stack, page, url, new_guests, visit
):
    await swear_in(server, await sign_up_table(stack, server.url, 5))
    cast = await settle(await seat_friendly(server, stack, await new_guests(NAMES[:7])))
    await accuse(cast, cast.w1, cast.i1)
    summons = page.locator('a[href^="?althing=case"]')

    await visit(cast.player_of[cast.i1])
    await expect(page.get_by_text("frozen by order of the Court")).to_be_visible()
    await expect(page.get_by_text("on the way")).to_have_count(0)
    await expect(summons).to_be_visible()
    await page.goto(f"{url}/?althing=people")
    await expect(summons).to_be_visible()


@pytest.mark.rule("C2", "C3")
async def test_a_champions_games_are_in_the_hall_and_the_title_on_the_profile(
    server, stack, page, url, new_guests, visit
):
    contest = await hold_contest(server, stack, players=await new_guests(NAMES[:13]))
    for _ in ("qualifying", "final"):
        [table] = await contest.seat(contest.players)
        await win(table, table.i1)
        await contest.run_out()
    champion = table.player_of[table.i1]

    await visit(champion)
    await expect(page.get_by_text(re.compile("^Tournament.*and won 26 tokens"))).to_be_visible()
    await expect(page.get_by_role("button", name="Standings")).to_have_count(2)
    await page.goto(f"{url}/?althing=profile")
    await expect(page.get_by_role("link", name="The Midwinter Cup")).to_be_visible()
    await shows(page.locator(".figures div", has_text="Tokens earned"), "26")

    [leader, *_] = (await contest.view()).standings
    await visit(next(each for each in contest.players if each.wallet.address == leader.wallet))
    await expect(page.get_by_text("and scored 13 points")).to_be_visible()


async def test_a_live_page_may_not_send_as_much_as_a_form(url, new_guests):
    [player] = await new_guests(["Aud"])
    address, cookie = f"ws{url[4:]}/live/wallet", {"Cookie": f"nightwolf_guest={player.token}"}
    async with connect(address, origin=url, additional_headers=cookie, proxy=None) as socket:
        await socket.send("x" * (64 * 1024 + 1))
        await socket.wait_closed()
    assert socket.close_code == 1009
