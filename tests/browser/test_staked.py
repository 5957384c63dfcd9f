"""The purse, and a Staked game with a re-entry."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from nightwolf_client import ONE_TOKEN, Phase, Role
from nightwolf_client.scenario.seating import queue_up, sign_up_table
from tests.browser.tapping import name, open_tab, press, shows, turn_card, use_purse
from tests.playing import Table, number

pytestmark = pytest.mark.anyio


async def holds(page, wallet, deposit):
    await expect(page.get_by_test_id("stMetricValue")).to_have_text([wallet, deposit, "0"])


async def test_a_deposit_comes_back_after_a_days_notice(page, server, new_guests, visit):
    (player,) = await new_guests(["Unn"])
    await visit(player)
    await use_purse(page, "Take from the faucet", "3")
    await holds(page, "3", "0")
    await use_purse(page, "Deposit", "2.50")
    await holds(page, "0.5", "2.5")

    purse = await open_tab(page, "Purse")
    await use_purse(page, "Give notice", "1")
    await shows(purse, re.compile(r"notice for 1 token falls due in (24\sh|23\sh 59\smin)"))
    await press(page, "Withdraw")
    await shows(purse, "The 24 hours of notice have not run out.")
    await press(page, "Cancel the notice")
    await expect(purse).not_to_contain_text("Your notice")

    await use_purse(page, "Give notice", "2")
    await shows(purse, "notice for 2 tokens")
    await server.skip_to((await player.account()).due_at)
    await press(page, "Withdraw")
    await holds(page, "2.5", "0.5")


@pytest.mark.rule("R1", "R2", "R4")
async def test_a_wallet_stakes_falls_and_buys_its_way_back(page, server, stack, sign_in):
    stake, wallet = 5 * ONE_TOKEN // 2, await sign_in(page, "Unn")
    await use_purse(page, "Take from the faucet", "2.5")
    await holds(page, "2.5", "0")
    await use_purse(page, "Deposit", "2.5")
    await holds(page, "0", "2.5")
    others = await sign_up_table(stack, server.url, 12)
    waiting = asyncio.create_task(queue_up(others, stake, reentry=False))
    ticket = await open_tab(page, "Staked")
    for typed, reason in [("1,000", "its comma could group"), ("3", "Add to it under Purse.")]:
        await ticket.get_by_label("Stake, in tokens").fill(typed)
        await press(page, "Stake and sit down")
        await shows(ticket, reason)
        await expect(ticket.get_by_label("Stake, in tokens")).to_have_value(typed)
    await ticket.get_by_label("Stake, in tokens").fill(" 2.5 ")
    await press(page, "Stake and sit down")
    await shows(page.locator(".terms"), "Staked game · survivors share 32.5 tokens")

    player = await stack.enter_async_context(wallet.player())
    me = await player.rejoin(1)
    cast, actions = Table([me, *await waiting], server.skip_to), page.locator(".actions")
    await cast.take(me)
    await shows(actions, "Your deposit is 1 token short. Moving tokens is public")
    await press(page, "Take 1 token from the faucet")
    await press(page, "Deposit 1 token and return")
    await shows(actions, "return at nightfall")
    await shows(actions, "Your bond is pledged")

    await cast.advance(2, Phase.COUNCIL)
    role = "a nightwolf" if me.view.role is Role.NIGHTWOLF else "an innocent"
    await shows(actions, "You are back, as your card says.")
    await turn_card(page)
    await shows(actions, f"You are back, as {role}.")
    await shows(page.locator(".terms"), "survivors share 33.5 tokens")
    await expect(page.locator('.seat[data-role="nightwolf"]')).to_have_count(len(me.view.pack))

    await cast.advance(3, Phase.DISCUSSION)
    wolves = [seat for seat in (cast.w1, cast.w2, cast.w3, cast.w4) if seat is not me]
    await me.nominate(number(wolves[0]))
    await cast.skip_phase()
    await me.vote(number(wolves[0]))
    await cast.skip_phase()
    left = len(wolves) - 1
    await shows(
        page.locator(".panel"),
        f"{left} nightwolves and {11 - left} innocents remain. "
        f"Returned, and of unknown faction: {name(me)}.",
    )
    await shows(page.locator(".seat.you"), "returned")
    assert wallet.prompts == ["Permit", "Ticket", "Permit"]

    await page.get_by_role("link", name="Hall").click()
    await player.faucet("2")
    await use_purse(page, "Deposit", "2")
    await shows(page.get_by_role("tabpanel"), "hints that you are in a running game")
    await holds(page, "2", "3.5")
    await press(page, "Accept, and deposit 2 tokens")
    await holds(page, "0", "5.5")


async def test_a_double_click_of_any_speed_deposits_once(page, new_guests, visit):
    (player,) = await new_guests(["Unn"])
    await player.faucet("10")
    await visit(player)
    for count, pause in enumerate((0, 30, 120, 350, 700), 1):
        await use_purse(page, "Deposit", "1")
        await page.wait_for_timeout(pause)
        await page.mouse.down()
        await page.mouse.up()
        await holds(page, str(10 - count), str(count))
        await page.reload()
    assert (await player.account()).deposit == 5 * ONE_TOKEN
