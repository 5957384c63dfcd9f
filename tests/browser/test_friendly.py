"""The table under a Friendly's rules, with the other seats played by the test."""

import json

import pytest
from playwright.async_api import expect

from nightwolf_client import Kind, Payer, Phase, house_rules, recover
from nightwolf_client.scenario.seating import hold_friendly
from tests.browser.tapping import PHONE, name, open_tab, press, say, shield, shows, tap, turn_card
from tests.playing import Table, number

pytestmark = pytest.mark.anyio

SPILLING = """(seats) => seats
  .filter((seat) => seat.scrollWidth > seat.clientWidth || seat.scrollHeight > seat.clientHeight)
  .map((seat) => seat.title)"""


@pytest.fixture
def friendly(server, new_guests):
    async def friendly(seats, **rules):
        players = await new_guests(f"Hallgerðr Höskuldsdót {n:02}" for n in range(seats))
        seated = await hold_friendly(players, house_rules(seats=seats, **rules), bonds=False)
        cast = Table(seated, server.skip_to)
        cast.player_of = dict(zip(seated, players, strict=True))
        return cast

    return friendly


async def hunt(cast, hunter, prey):
    await cast.advance(cast.view.day, Phase.HUNT)
    await hunter.hunt(number(prey))
    await cast.skip_phase()


@pytest.mark.rule("V3", "V7", "R1", "R4")
async def test_a_doctor_catches_a_nightwolf_who_comes_back_unknown(page, friendly, visit):
    cast = await friendly(7, doctors=1, seeresses=2, whispers=True, reentry=True)
    doctor, frames, log = cast.d1, [], page.get_by_role("log")
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    await visit(cast.player_of[doctor])
    await shows(page.locator(".role h2"), "the doctor")
    await page.locator("#words").fill("For everyone")
    await page.get_by_label("Who hears you").select_option(label=f"Whisper to {name(cast.i1)}")
    await say(page, "I am the doctor")
    (heard,) = (await cast.i1.until(lambda view: view.messages)).messages
    assert (heard.text, heard.to) == ("I am the doctor", number(cast.i1))
    await cast.w1.whisper(number(cast.w2), "Not for the doctor")
    await cast.i1.whisper(number(doctor), "**So** you say")
    await shows(log, f"{name(cast.i1)} whispers to you**So** you say")
    await page.get_by_label("Who hears you").select_option(label="Longhouse")
    await expect(page.locator("#words")).to_have_value("For everyone")

    await cast.advance(2, Phase.DISCUSSION)
    await shows(page.locator(".title"), "Day 2")
    await tap(page, "Protect", doctor)
    await shows(page.locator(".prompt"), "You protect yourself tonight.")
    await tap(page, "Nominate", cast.i1)
    await doctor.until(lambda view: view.today.nominees)
    await cast.skip_phase()
    await tap(page, "Vote for", cast.i1, confirms=True)
    await tap(page, "Protect", cast.s1)
    await shows(shield(page, cast.s1), "your ward")
    await shows(shield(page, cast.i1), "your vote")
    await cast.skip_phase()
    await cast.i1.decline()
    await hunt(cast, cast.w1, cast.s1)
    await shows(log, f"{name(cast.w1)} attacked a protected player, and is caught: a nightwolf.")
    await shows(shield(page, cast.w1), "nightwolf")

    await cast.player_of[cast.w1].faucet("1")
    await cast.w1.reenter()
    await cast.advance(3, Phase.COUNCIL)
    await shows(log, f"{name(cast.w1)} returns to the fire")
    sent = [json.loads(frame) for frame in frames if isinstance(frame, str)]
    await expect(page.locator('.seat:not([data-role=""])')).to_have_count(2)
    await expect(shield(page, doctor)).to_have_attribute("data-role", "doctor")
    await expect(shield(page, cast.i1)).to_have_attribute("data-role", "innocent")
    assert "Not for the doctor" not in json.dumps(sent)


@pytest.mark.rule("M3", "R1", "R2")
async def test_the_fallen_listen_and_one_returns_while_another_declines(page, friendly, visit):
    cast = await friendly(7, nightwolves=1, reentry=True, dead_listen=True)
    actions = page.locator(".actions")
    await page.set_viewport_size(PHONE)
    await hunt(cast, cast.w1, cast.i2)
    await visit(cast.player_of[cast.i2])
    await shows(actions, "Your wallet is 1 token short.")
    for part in (actions, page.locator(".log .line").last):
        await expect(part).to_be_in_viewport(ratio=1)
    await press(page, "Take 1 token from the faucet")
    await press(page, "Return for 1 token")
    await shows(actions, "Your bond is pledged")
    await hunt(cast, cast.w1, cast.i3)

    await visit(cast.player_of[cast.i3])
    await press(page, "Stay out", sure="Stay out for good?")
    await shows(actions, "listen to the Longhouse, but not speak")
    await cast.i1.say("Can you hear me?")
    await shows(page.get_by_role("log"), "Can you hear me?")
    await expect(page.locator("#words")).to_be_disabled()

    while wolves := [seat for seat in cast.seats.values() if seat.view.pack and seat.view.is_alive]:
        await hunt(cast, wolves[0], wolves[0])
    await shows(
        page.locator(".panel"),
        "The award is 7.125 tokens: seven eighths of the 7 posted, and 1 re-entry bond.",
    )
    await shows(
        await open_tab(page, "Talk"), f"{name(cast.i2)} began as an innocent, and came back as"
    )


async def test_a_seeress_is_told_of_a_false_answer_and_of_a_move_left_out(
    page, server, friendly, visit
):
    cast = await friendly(7, nightwolves=1, seeresses=2)
    oracle, player = server.host.games.relays[1].oracle, cast.player_of[cast.s1]
    await visit(player)
    await turn_card(page)
    await shows(page.locator(".role h2"), "a seeress")
    await cast.advance(1, Phase.COUNCIL)
    await cast.s1.scan(number(cast.w1))
    oracle.moves(Kind.SCAN, 1).clear()
    await cast.advance(2, Phase.DISCUSSION)
    await cast.i1.say("Hail")
    await hunt(cast, cast.w1, cast.w1)
    warnings = page.locator(".warnings")
    await shows(warnings, "The oracle put another answer to your scan of night 1 on chain.")
    await shows(warnings, "The oracle left out your scan of night 1")

    await player.faucet("1", with_gas=True)
    async with Payer(server.chain.node.url, player.wallet) as payer:
        await recover(payer, player.wallet, server.deployment.nightwolf, folder=player._folder)
    await shows(page.locator(".panel"), "The game was voidThe oracle was proved to have left out")


async def test_64_long_names_fit_and_a_silent_oracle_leaves_the_roles_secret(
    page, server, friendly, visit, monkeypatch
):
    cast = await friendly(64)
    seat, host = next(iter(cast.player_of.items()))
    await visit(host)
    await expect(page.locator(".seat")).to_have_count(64)
    await expect(page.locator(".seat").last).to_be_in_viewport()
    await page.set_viewport_size(PHONE)
    for control in ("#words", ".ready"):
        await expect(page.locator(control)).to_be_in_viewport(ratio=1)
    await page.locator(".seat").last.scroll_into_view_if_needed()
    await expect(page.locator(".seat .name").last).to_be_in_viewport()
    assert await page.locator(".seat").evaluate_all(SPILLING) == []

    monkeypatch.setattr(server.host._timers, "start_due", lambda _: None)
    await server.skip_to(cast.view.deadline + 600)
    await host.faucet("1", with_gas=True)
    async with Payer(server.chain.node.url, host.wallet) as payer:
        await payer.sender.send(server.deployment.on_game("voidSilent", 1))
    await shows(page.locator(".panel"), "The oracle fell silent, and forfeits its bond.")
    await expect(page.locator(".seat .tag:visible")).to_have_count(0)
    await turn_card(page)
    await expect(page.locator(".seat .tag:visible")).to_have_count(len(seat.view.pack) or 1)
    await page.get_by_role("link", name="Back to the hall").click()
    await expect(page.get_by_text("The game was void, at the oracle's cost.")).to_be_visible()
    await press(page, "Game 1")
    await press(page, "Host a rematch")
    await expect(page.locator("li .name")).to_have_text(["Hallgerðr Höskuldsdót 00"])
