"""The house bots."""

import asyncio

import pytest

from nightwolf_client import (
    ONE_TOKEN,
    KeyWallet,
    Outcome,
    Player,
    house_rules,
    play_seat,
)
from nightwolf_client.bots.house import House
from nightwolf_client.processes import first_of

pytestmark = pytest.mark.anyio


async def test_the_house_fills_table_after_table_and_plays_legally_to_the_end(
    server, stack, tmp_path, caplog
):
    player = await stack.enter_async_context(Player(server.url, KeyWallet()))
    await player.sign_up("Aud")

    async def finish(seat):
        return await play_seat(seat, pace=0)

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
        lobby = await player.host(house_rules(seats=16, doctors=2, seeresses=2, reentry=False))
        await lobby.join()
        await lobby.add_bots(2)
        await lobby.remove(lobby.view.members[-1].wallet)
        await lobby.add_bots()
        await lobby.post()
        await lobby.start()
        return await lobby.seat()

    async def finish():
        return await play_seat(await sit(), pace=0)

    view = await first_of(house.run(), finish())
    pot = {"staked": 32.5, "friendly": 14}[mode]
    assert sum(view.result.awards.values()) == int(pot * 2) * ONE_TOKEN // 2
    assert [record.message for record in caplog.records if record.levelname != "INFO"] == []
