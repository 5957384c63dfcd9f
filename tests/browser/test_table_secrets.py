"""What a table's page is never sent, and what it does not show until the card is turned."""

import json
import re

import pytest
from playwright.async_api import expect
from websockets.asyncio.client import connect

from nightwolf_client import Channel, Phase
from tests.browser.tapping import name, press, reaches, shows, turn_card
from tests.playing import number, seat_friendly

pytestmark = pytest.mark.anyio


@pytest.fixture
async def cast(server, stack, new_guests):
    players = await new_guests(["Ash", "Birch", "Cedar", "Elm", "Fir", "Oak", "Yew"])
    return await seat_friendly(server, stack, players, nightwolves=2, doctors=1, whispers=True)


class Line:
    """The page's socket, with no page on it."""

    def __init__(self, socket):
        self.socket, self.frames = socket, []

    async def news(self):
        """All that has come since it was last asked. A question to the chain marks the end."""
        await self.socket.send('{"do": "clock"}')
        fresh = []
        while "answer" not in (frame := json.loads(await self.socket.recv())):
            fresh.append(frame)
        self.frames += fresh
        return fresh

    async def reaches(self, moment):
        while not any(frame["scene"].get("moment") == moment for frame in self.frames):
            await self.news()

    def roles(self):
        """Every role that any frame has given any seat."""
        faces = [
            f for each in self.frames for f in (each["scene"], each["scene"].get("turned", {}))
        ]
        seats = [seat for face in faces for seat in face.get("seats", {}).items()]
        return {(int(at), seat["role"]) for at, seat in seats if seat.get("role")}


@pytest.mark.rule("S1", "T3", "P3", "N1", "N3", "N4")
async def test_no_frame_holds_or_follows_from_another_players_secret(url, stack, cast):
    async def call(token):
        cookie = {"cookie": f"nightwolf_guest={token}"}
        address = f"ws{url[4:]}/live/1"
        socket = connect(address, origin=url, additional_headers=cookie, proxy=None)
        return Line(await stack.enter_async_context(socket))

    async def all_reach(day, phase):
        await cast.advance(day, phase)
        for line in lines.values():
            await line.reaches(f"{day} {phase.name.lower()}")
            await line.news()

    async def told(deed):
        """Who is sent anything at all when this is done."""
        await deed
        await cast.heard()
        news = {label: await line.news() for label, line in lines.items()}
        return {label for label, frames in news.items() if any(map(is_more_than_time, frames))}

    def is_more_than_time(frame):
        return frame["scene"] or frame.keys() - {"scene", "seconds"}

    await cast.take(cast.i3)
    lines = {label: await call(cast.player_of[seat].token) for label, seat in cast.seats.items()}
    lines["spectator"] = await call("0" * 64)
    await all_reach(2, Phase.DISCUSSION)
    assert await told(cast.i1.say("Aloud")) == {"w1", "w2", "s1", "d1", "i1", "i2"}
    assert await told(cast.i1.whisper(number(cast.w2), "Hush")) == {"i1", "w2"}
    assert await told(cast.d1.protect(number(cast.i1))) == {"d1"}
    await cast.i1.nominate(number(cast.i2))
    await all_reach(2, Phase.VOTE)
    assert await told(cast.w1.vote(None)) == {"w1"}
    await all_reach(2, Phase.COUNCIL)
    assert await told(cast.w1.say("Howl", channel=Channel.NIGHTWOLF)) == {"w1", "w2"}
    assert await told(cast.s1.scan(number(cast.w1))) == {"s1"}
    assert await told(cast.s1.ready()) == {"s1"}
    await all_reach(2, Phase.HUNT)
    assert await told(cast.w1.hunt(number(cast.i2))) == {"w1"}
    await all_reach(3, Phase.DISCUSSION)

    def role(label):
        return number(cast.seats[label]), cast.seats[label].view.role

    also_known = {"w1": ["w2"], "w2": ["w1"], "s1": ["w1"]}
    for label, line in lines.items():
        known = [] if label == "spectator" else [label, *also_known.get(label, [])]
        assert line.roles() == set(map(role, known)), label
        sent = json.dumps(line.frames)
        assert ("Howl" in sent) == ("Your pack" in sent) == (label in ("w1", "w2"))
        assert ("runes show" in sent) == (label == "s1")


async def test_with_the_card_face_down_every_role_has_the_same_screen(page, cast, visit):
    async def screens():
        seen = set()
        for seat in (cast.w1, cast.s1, cast.d1, cast.i1):
            await visit(cast.player_of[seat])
            await reaches(page, f"{cast.view.day} {cast.view.phase.name.lower()}")
            text = await page.locator(".game").inner_text()
            text = re.sub(rf"You are {name(seat)}|Whisper to \w+| \(you\)|\d:\d\d", "", text)
            looks = await page.locator(".seat, .aside, .composer").evaluate_all(
                "(all) => all.map((each) => [each.className.replace(' you', ''), each.disabled,"
                " each.dataset.role, each.dataset.channel,"
                " each.title.replace(' (you)', '')].join())"
            )
            log = await page.get_by_role("log").inner_text()
            seen.add((re.sub(r".*whispers", "", log), *sorted(text.split()), *sorted(looks)))
        return seen

    await cast.d1.protect(number(cast.i1))
    await cast.advance(1, Phase.COUNCIL)
    await cast.w1.say("Take the quiet one", channel=Channel.NIGHTWOLF)
    await cast.s1.scan(number(cast.w2))
    for seat in (cast.w1, cast.s1, cast.d1, cast.i1):
        await cast.i2.whisper(number(seat), "Are you awake?")
    assert len(await screens()) == 1
    await cast.skip_phase()
    await cast.w1.hunt(number(cast.i2))
    assert len(await screens()) == 1

    await visit(cast.player_of[cast.w1])
    plot = page.get_by_text("Take the quiet one")
    await press(page, "Turn your card")
    await expect(plot).to_be_visible()
    await expect(page.locator(".role")).to_contain_text(f"Your pack: {name(cast.w2)}.")
    await cast.skip_phase()
    await page.reload()
    await reaches(page, "2 discussion")
    await expect(page.locator(".trail li")).to_have_count(0)
    await expect(page.locator(".look")).to_be_hidden()
    await turn_card(page)
    await shows(page.locator(".trail"), f"Yesterday: Hunt {name(cast.i2)} hash on chain")
    await page.keyboard.press("Escape")
    await expect(plot).to_be_hidden()
    await expect(page.locator(".role")).to_be_hidden()
