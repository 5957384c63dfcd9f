"""When bots speak, answer and are ready. Each test bounds a time from below only."""

import asyncio
import time
from collections import Counter
from contextlib import asynccontextmanager

import pytest

from nightwolf_client import Bot, Kind, Lots, Phase
from nightwolf_client.bots import circle, manners
from nightwolf_client.bots.conduct import Conduct
from tests.playing import eventually, number, seat_friendly

pytestmark = pytest.mark.anyio


@pytest.fixture
async def table(server, stack, monkeypatch):
    """`i1` is a person. However busy the machine, no bot loses the floor for being slow."""
    monkeypatch.setattr(manners, "_HOLDING_THE_FLOOR", 60)
    monkeypatch.setattr(circle, "_TIME_TO_HEAR", 60)
    return await seat_friendly(server, stack)


@asynccontextmanager
async def bots_at(table, bot, pace):
    seats = [seat for seat in table.seats.values() if seat is not table.i1]
    async with asyncio.TaskGroup() as tasks:
        playing = [tasks.create_task(Conduct(seat, bot, pace=pace).play()) for seat in seats]
        yield set(map(number, seats))
        for task in playing:
            task.cancel()


async def test_with_no_pauses_each_bot_has_heard_all_before_it(table):
    heard = []

    class Counting(Bot):
        def speak(self, view):
            if all(message.sender != view.seat for message in view.messages):
                return str(len(view.messages))
            return None

        def nominate(self, view, choices):
            heard.append(len(view.today.nominations))
            return choices[0]

    await table.advance(2, Phase.DISCUSSION)
    async with bots_at(table, Counting, 0) as bots:
        view = await table.i1.until(lambda view: view.ready == bots)
    assert [int(message.text) for message in view.messages] == heard == list(range(6))


async def test_bots_that_always_talk_fall_silent_and_still_answer_a_person(table, caplog):
    class Chatterer(Bot):
        def speak(self, view):
            is_asked = any(message.text == "Well?" for message in view.messages)
            return "Aye" if is_asked else "Hail"

    def speakers(view, text):
        return Counter(message.sender for message in view.messages if message.text == text)

    async with bots_at(table, Chatterer, 0) as bots:
        view = await table.i1.until(lambda view: view.ready == bots)
        assert all(count >= 3 for count in speakers(view, "Hail").values())
        await table.i1.say("Well?")
        await table.i1.until(lambda view: speakers(view, "Aye").keys() == bots)
        view = await table.i1.until(lambda view: view.ready == bots)
    turns, answers_to_bots = 3, 2 * 5
    assert len(view.messages) <= 1 + 6 * (turns + answers_to_bots + 1)
    assert [record for record in caplog.records if record.levelname != "INFO"] == []


async def test_a_message_waits_until_the_one_before_could_be_read(table):
    asked = []

    class Wordy(Bot):
        def speak(self, _):
            asked.append(time.monotonic())
            return "word " * 22

    async with bots_at(table, Wordy, 0.2):
        await table.i1.until(lambda view: len(view.messages) >= 3)
        assert time.monotonic() - asked[0] >= 2 * 5 * 0.2


async def test_a_person_who_is_ready_and_then_nominated_has_time_to_reply(table):
    asked = []

    class Accuser(Bot):
        def nominate(self, *_):
            asked.append(time.monotonic())
            return number(table.i1)

    await table.advance(2, Phase.DISCUSSION)
    await table.i1.ready()
    await table.heard()
    async with bots_at(table, Accuser, 0.25):
        await table.i1.until(lambda view: view.phase is Phase.VOTE)
        assert time.monotonic() - asked[0] >= 8 * 0.25


@pytest.mark.rule("N4", "T4")
async def test_a_bot_with_no_move_is_not_ready_at_night_before_one_that_thinks(table):
    class Slow(Bot):
        def hunt(self, _, choices):
            time.sleep(1)
            return choices[0]

    await table.advance(1, Phase.HUNT)
    since = time.monotonic()
    async with bots_at(table, Slow, 1):
        idle = [seat for label, seat in table.seats.items() if label not in ("i1", "w1")]
        await eventually(lambda: any(seat.view.ready for seat in idle))
        assert time.monotonic() - since >= 2
        assert Kind.HUNT in (await table.w1.until(lambda view: view.ready)).moves


async def test_talk_gives_way_to_the_moves_at_half_time(table):
    class Windbag(Lots):
        def speak(self, _):
            return "word " * 99

    await table.advance(2, Phase.DISCUSSION)
    for seat in table.seats.values():  # To them, ten seconds are left. Talk would take minutes.
        seat._memory.set_clock(seat.view.deadline - 10)
        seat._memory._view = None
    async with bots_at(table, Windbag, 1) as bots:
        view = await table.i1.until(lambda view: view.today.nominations.keys() == bots)
    assert len(view.messages) <= 3
