"""The house bots."""

import asyncio
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from nightwolf_client import (
    ONE_TOKEN,
    Channel,
    KeyWallet,
    Message,
    Outcome,
    Phase,
    Player,
    house_rules,
)
from nightwolf_client.bots.conduct import play
from nightwolf_client.bots.house import House
from nightwolf_client.bots.judgement import choose_move, named_in, suspect
from nightwolf_client.processes import first_of
from tests.playing import number

pytestmark = pytest.mark.anyio


async def test_the_house_fills_table_after_table_and_plays_legally_to_the_end(
    server, stack, tmp_path, caplog
):
    player = await stack.enter_async_context(Player(server.url, KeyWallet()))
    await player.sign_up("Aud")

    async def finish(seat):
        await play(seat, Random(), pace=0)
        return await seat.until(lambda view: view.result)

    async def two_games():
        return await asyncio.gather(finish(await player.queue()), finish(await player.queue()))

    views = await first_of(House(server.url, tmp_path, pace=0).run(), two_games())
    assert sum(len(view.messages) for view in views) > 2
    for view in views:
        assert view.result.outcome is not Outcome.VOID
        assert any(day.purge for day in view.days)
    assert [record.message for record in caplog.records if record.levelname != "INFO"] == []


@pytest.mark.parametrize("mode", ["staked", "friendly"])
async def test_the_house_plays_the_other_modes_too(server, stack, tmp_path, caplog, mode):
    player = await stack.enter_async_context(Player(server.url, KeyWallet()))
    await player.sign_up("Aud the Deep-Minded")
    await player.faucet("16")
    server.host.bots = house = House(server.url, tmp_path, pace=0)

    async def sit():
        if mode == "staked":
            await player.deposit("2.5")
            return await player.queue(stake="2.5")
        lobby = await player.host(house_rules(seats=16, doctors=2, seeresses=2))
        await lobby.join()
        await lobby.add_bots(2)
        await lobby.remove(lobby.view.members[-1].wallet)
        await lobby.add_bots()
        await lobby.post()
        await lobby.start()
        return await lobby.seat()

    async def finish():
        await play(seat := await sit(), Random(), pace=0)
        return await seat.until(lambda view: view.result)

    view = await first_of(house.run(), finish())
    pot = {"staked": 32.5, "friendly": 14}[mode]
    assert sum(view.result.awards.values()) == int(pot * 2) * ONE_TOKEN // 2
    assert [record.message for record in caplog.records if record.levelname != "INFO"] == []


def test_a_bot_knows_a_player_by_any_name_that_is_theirs_alone():
    view = SimpleNamespace(avatars=("Geri the bot", "Þórdís", "Aud the Wise"), living={0, 1, 2})
    said = Message(Channel.LONGHOUSE, 1, 9, "The wolf is GERI, or þórdís")
    assert named_in(said, view) == [0, 1]


async def test_a_bot_hunts_the_prey_last_named_in_council(cast):
    await cast.advance(1, Phase.COUNCIL)
    for prey in (cast.i1, cast.i2, cast.w3):
        name = cast.view.avatars[number(prey)].upper()
        await cast.w1.say(f"what of {name}?", channel=Channel.NIGHTWOLF)
    await cast.skip_phase()
    assert {choose_move(cast.w2.view, 0, Random(seed))[1] for seed in range(20)} == {
        number(cast.i2)
    }


async def test_a_bot_heeds_a_claimed_scan_but_trusts_its_own(cast):
    await cast.advance(1, Phase.COUNCIL)
    await cast.s1.scan(number(cast.w1))
    await cast.advance(2, Phase.DISCUSSION)
    await cast.w2.say(f"I am the seeress: {cast.view.avatars[number(cast.i3)]} is a wolf")
    await cast.heard()
    for seat, expected in [(cast.i1, cast.i3), (cast.s1, cast.w1)]:
        assert suspect(seat.view, seat.view.living, Random(0)) == number(expected)
    unmoved = replace(cast.i1.view, messages=())
    assert len({suspect(unmoved, unmoved.living, Random(seed)) for seed in range(20)}) > 1
