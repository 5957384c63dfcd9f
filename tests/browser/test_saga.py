"""The saga: a settled game, replayed for anyone."""

import json

import pytest
from playwright.async_api import expect

from nightwolf_client import Channel, KeyWallet, Kind, Payer, Phase
from nightwolf_client.bots.house import House
from nightwolf_client.bots.names import NAMES
from nightwolf_client.processes import first_of
from nightwolf_client.server.timers import Timers
from tests.browser.access import barriers
from tests.browser.tapping import PHONE, name, press, shield, shows
from tests.playing import number, seat_friendly, seat_table

pytestmark = pytest.mark.anyio

HOSTILE = "![x](http://example.com/a.png) <img src=http://example.com/b.png> **bold**"


async def open_saga(page, url, game=1):
    await page.goto(f"{url}/?saga={game}")


async def turn_to(page, title):
    await page.get_by_role("tab", name=f"{title}:").click()
    return page.get_by_role("tabpanel", name=f"{title}:")


def scenes_sent_to(page):
    frames = []

    def listen(socket):
        if "/live/saga/" in socket.url:
            socket.on("framereceived", lambda frame: frames.append(json.loads(frame)))

    page.on("websocket", listen)
    return frames


async def eventful_friendly(server, stack, players):
    cast = await seat_friendly(server, stack, players, nightwolves=2, doctors=1)
    await cast.i1.say(HOSTILE)
    await cast.d1.protect(number(cast.s1))
    await cast.advance(1, Phase.COUNCIL)
    await cast.w2.say("The seeress first.", channel=Channel.NIGHTWOLF)
    await cast.s1.scan(number(cast.w1))
    await cast.i1.pretend(Kind.SCAN, number(cast.w1))
    await cast.take(cast.s1)

    for seat, nominee in [(cast.i1, cast.w1), (cast.w1, cast.i1), (cast.i3, cast.s1)]:
        await seat.nominate(number(nominee))
    await cast.skip_phase()
    votes = {cast.w1: (cast.i1, cast.s1), cast.i1: (cast.w1, cast.d1), cast.s1: (cast.i3,)}
    for nominee, voters in votes.items():
        for voter in voters:
            await voter.vote(number(nominee))
    await cast.skip_phase()
    await cast.s1.reenter()
    await cast.purge(cast.s1)
    await cast.purge(cast.w1)
    await cast.finish(Phase.SETTLED)
    return cast


@pytest.mark.rule("T3", "P6", "R3", "V3", "E5")
async def test_a_player_replays_a_game_with_its_secrets_unmasked(
    server, stack, new_guests, visit, url, page
):
    players = await new_guests(NAMES[:7])
    cast = await eventful_friendly(server, stack, players)
    await visit(cast.player_of[cast.i1])
    await open_saga(page, url)
    await shows(page.locator("h1"), "The innocents won")
    await shows(shield(page, cast.s1), "seeress")

    await page.keyboard.press("ArrowRight")
    await shows(page.get_by_role("tabpanel", name="Day 1:"), HOSTILE)
    await press(page, "Next")
    night = page.get_by_role("tabpanel", name="Night 1:")
    await shows(night, f"{name(cast.s1)} scanned {name(cast.w1)}, and saw a nightwolf.")
    await shows(night, f"The prey was protected, and {name(cast.w2)} was caught.")
    await expect(night).not_to_contain_text("The seeress first.")
    kinds = await page.locator(".arrow").evaluate_all("all => all.map((a) => a.dataset.kind)")
    assert sorted(kinds) == ["hunt", "pretended", "protect", "scan"]
    await shield(page, cast.d1).click()
    await expect(page.locator(".arrow:not(.faint)")).to_have_attribute("data-kind", "protect")
    await shows(night.locator(".followed"), f"{name(cast.d1)} protected {name(cast.s1)}.")

    assert await barriers(page) == []

    day = await turn_to(page, "Day 2")
    await shows(day.locator("h2"), f"{name(cast.s1)} is purged")
    await shows(day.locator(".why"), "third")
    await shows(day.locator(".line", has_text="1 vote").locator(".chip"), name(cast.i3))
    await expect(page.locator('.arrow[data-kind="wolf-vote"]')).to_have_count(1)
    await turn_to(page, "Day 3")
    came_back_as = cast.view.result.returns[number(cast.s1)]
    await expect(shield(page, cast.s1)).to_have_attribute("data-role", came_back_as)

    end = await turn_to(page, "The end")
    await shows(end, "It will be paid on")
    await shows(end.locator(".line", has_text=name(cast.i1)), "2.375 tokens")
    await cast.finish()
    await shows(end, "It has been paid.")
    await page.keyboard.press("End")
    audit = page.get_by_role("tabpanel", name="The audit: All 6 checks hold.")
    await shows(audit, "Chat, and what the oracle told anyone in private.")
    assert await barriers(page) == []

    host = players[0]
    rematch = await (await host.lobby(host.invitations[1])).rematch()
    await press(page, "Go to the rematch")
    await expect(page).to_have_url(f"{url}/?lobby={rematch.invitation}")


@pytest.mark.rule("S2")
async def test_a_stranger_on_a_phone_is_told_nothing_until_the_game_is_settled(cast, url, page):
    await page.set_viewport_size(PHONE)
    await page.clock.install()
    await open_saga(page, url, 2)
    await shows(page.locator(".reason"), "There is no game 2")

    await cast.i1.say("For the living only.")
    await cast.take(cast.s1)
    frames = scenes_sent_to(page)
    await open_saga(page, url)
    await shows(page.locator(".reason"), "still being played")
    await expect(page.get_by_role("link", name="Go to the table")).to_be_visible()
    profile = await cast.player_of[cast.s1].profile()
    assert [frame["scene"]["leaves"] for frame in frames] == [[]]
    assert not any(secret in str(frames) for secret in (profile.name, name(cast.s1), "seeress"))

    await cast.finish()
    await shows(page.get_by_role("tabpanel"), f"{name(cast.s1)} was {profile.name}")
    assert "For the living only." not in str(frames)
    await expect(page.get_by_role("button", name="Play again")).to_have_count(0)

    await page.get_by_role("button", name="Play", exact=True).click()
    await page.clock.run_for(4_500)
    await press(page, "Pause")
    selected = page.get_by_role("tab", selected=True)
    paused_at = await selected.get_attribute("id")
    assert paused_at not in ("stop-0", "stop-1")
    await page.clock.run_for(9_000)
    await expect(selected).to_have_id(paused_at)
    await shows(await turn_to(page, "The end"), "Six turns passed")
    await expect(page.get_by_role("link", name="Play a game")).to_be_in_viewport(ratio=1)


async def test_a_game_that_was_never_audited_shows_its_public_record_alone(
    server, cast, url, page, monkeypatch
):
    await cast.take(cast.i1)
    monkeypatch.setattr(Timers, "_is_due", lambda *_: False)
    await server.skip_to(cast.view.deadline + 900)
    await server.chain.node.request("anvil_setBalance", (gas := KeyWallet()).address, hex(10**18))
    async with Payer(server.chain.node.url, gas) as payer:
        await payer.sender.send(server.deployment.on_game("voidSilent", 1))

    await open_saga(page, url)
    await shows(await turn_to(page, "Night 1"), f"{name(cast.i1)} was taken.")
    await expect(page.locator('.seat[data-role=""]')).to_have_count(13)
    await shows(await turn_to(page, "The end"), "The oracle fell silent")
    await shows(await turn_to(page, "The audit"), "This game was never audited.")


async def test_play_again_leads_to_a_new_table(
    server, stack, new_guests, visit, url, page, tmp_path
):
    cast = await seat_table(server, stack, await new_guests(NAMES[12:25]))
    await cast.finish()
    await visit(cast.player_of[cast.i1])
    await open_saga(page, url)

    async def play_again():
        await press(page, "Play again")
        await expect(page).to_have_url(f"{url}/?game=2")

    await first_of(House(server.url, tmp_path / "bots").run(), play_again())
