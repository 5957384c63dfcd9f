"""Any bot at a real table: its moves, its faults and its return."""

import asyncio
import threading
from collections import Counter

import pytest

from nightwolf_client import ONE_TOKEN, Bot, Kind, Lots, Phase, Whisper, house_rules, play_seat
from nightwolf_client.bots import study
from nightwolf_client.bots.conduct import Conduct
from nightwolf_client.bots.house import House
from nightwolf_client.processes import first_of
from nightwolf_client.scenario.seating import hold_friendly, sign_up_table
from tests.playing import eventually, number, seat_friendly, wallet_balances

pytestmark = pytest.mark.anyio


@pytest.fixture
async def table(server, stack):
    return await seat_friendly(server, stack)


def warnings(caplog):
    return [record.message for record in caplog.records if record.levelname != "INFO"]


async def test_a_bot_loses_each_bad_move_with_one_line_and_is_asked_again(
    table, caplog, monkeypatch
):
    monkeypatch.setattr(study, "TIME_LIMIT", 0.5)
    woken, stopped = threading.Event(), []

    def loop():
        try:
            while True:
                pass
        finally:
            stopped.append("loop")

    def block():
        try:
            woken.wait()
            return "Too late"
        finally:
            stopped.append("block")

    def interrupt():
        raise KeyboardInterrupt("\x1b[2J")

    answers = iter([loop, block, interrupt, lambda: 7, lambda: Whisper(0, "Hush"), lambda: "Hail"])

    class Faulty(Bot):
        def speak(self, _):
            return next(answers)()

    conduct = Conduct(table.i1, Faulty)
    for _ in range(6):
        await conduct.take_turn(0)
    woken.set()
    await eventually(lambda: len(stopped) == 2)
    problems = ["ran out of time"] * 2 + ["raised KeyboardInterrupt: [2J", "gave 7", "was refused"]
    for line, problem in zip(warnings(caplog), problems, strict=True):
        assert line.startswith(f"Faulty.speak {problem}")
        assert line.endswith(f"loses that move in seat {number(table.i1)} on day 1.")
    assert [message.text for message in table.i1.view.messages] == ["Hail"]


async def test_a_bot_that_blocks_keeps_no_other_from_thinking(table, monkeypatch, caplog):
    monkeypatch.setattr(study, "TIME_LIMIT", 600)
    asked, woken = threading.Event(), threading.Event()

    class Sleeper(Bot):
        def speak(self, view):
            if view.seat == number(table.i1):
                asked.set()
                woken.wait()
            return "Hail"

    sleeping = asyncio.create_task(Conduct(table.i1, Sleeper).take_turn(0))
    await eventually(asked.is_set)
    await Conduct(table.i2, Sleeper).take_turn(0)
    woken.set()
    await sleeping
    speakers = [message.sender for message in table.i1.view.messages]
    assert (speakers, warnings(caplog)) == ([number(table.i2), number(table.i1)], [])


async def test_a_game_goes_on_past_a_bot_whose_every_move_is_illegal(table, caplog):
    class Lawless(Bot):
        def nominate(self, *_):
            return 99

        vote = hunt = scan = nominate

    bots = {seat: Lawless if seat is table.s1 else "lots" for seat in table.seats.values()}
    view, *_ = await asyncio.gather(*(play_seat(seat, bot, pace=0) for seat, bot in bots.items()))
    assert view.result.awards
    assert "Lawless.scan gave 99, which is not among its choices" in warnings(caplog)[0]


async def test_a_bot_that_rejoins_repeats_no_move(table, caplog):
    asked = Counter()

    class Counting(Lots):
        def nominate(self, view, choices):
            asked["nominate"] += 1
            return super().nominate(view, choices)

        def scan(self, _, choices):
            asked["scan"] += 1
            return choices[0]

    for day, phase in (1, Phase.COUNCIL), (2, Phase.DISCUSSION):
        await table.advance(day, phase)
        await Conduct(table.s1, Counting).take_turn(1)
        again = await table.player_of[table.s1].rejoin(table.view.game)
        await first_of(
            Conduct(again, Counting, pace=0).play(), again.until(lambda v: v.seat in v.ready)
        )
    assert (asked, warnings(caplog)) == ({"scan": 1, "nominate": 1}, [])


class Returning(Lots):
    def speak(self, view):
        return "I am back" if view.seat in view.returned else None

    def reenter(self, _):
        return True


@pytest.mark.rule("R1", "T4")
async def test_a_bot_decides_as_it_falls_and_plays_on_after_its_return(table):
    async def fall_and_return():
        await table.take(table.i1)
        await table.i1.until(lambda view: view.decision is Kind.REENTER)
        await table.advance(3, Phase.DISCUSSION)
        return await table.i2.until(lambda view: view.day == 3 and view.messages)

    class Mute(Returning):
        nominate, vote, hunt = Bot.nominate, Bot.vote, Bot.hunt

    view = await first_of(Conduct(table.i1, Mute, pace=0).play(), fall_and_return())
    assert (view.messages[0].sender, view.messages[0].text) == (number(table.i1), "I am back")


async def test_a_bot_declines_if_it_may_not_spend_or_cannot_pay(table, caplog):
    await table.player_of[table.i2].deposit("1")
    await table.take(table.i1)
    await Conduct(table.i1, Returning, reentry=False).decide()
    await table.purge(table.i2)
    await Conduct(table.i2, Returning).decide()
    assert table.i1.view.decision is table.i2.view.decision is Kind.DECLINE
    assert await wallet_balances([table.player_of[table.i1]]) == [ONE_TOKEN]
    [line] = warnings(caplog)
    assert "Returning.reenter was refused (Your wallet does not hold that many tokens)" in line


async def test_the_house_is_marked_reenters_and_keeps_its_lapses_until_the_end(
    server, stack, tmp_path, caplog
):
    class Clumsy(Returning):
        def speak(self, _):
            raise ValueError

    server.host.bots = house = House(server.url, tmp_path, pace=0, bot=Clumsy)
    [player] = await sign_up_table(stack, server.url, 1)

    async def play():
        rules = house_rules(seats=7, nightwolves=2)
        [seat] = await hold_friendly([player], rules, bonds=False, with_bots=True)
        lobby = await player.lobby(player.invitations[seat.view.game])
        assert [member.is_bot for member in lobby.view.members] == [False, *[True] * 6]
        assert seat.view.bots == set(range(1, 7))
        await seat.until(lambda view: view.ready == view.bots)
        assert warnings(caplog) == []
        view = await play_seat(seat, "lots", pace=0)
        await eventually(lambda: warnings(caplog))
        return view

    view = await first_of(house.run(), play())
    assert view.returned
    assert (await player.saga(view.game)).view.bots == view.bots
    assert warnings(caplog)[0].startswith("Clumsy.speak raised ValueError")
