"""Spectators, and how far a seat's own moves have come."""

import asyncio
from contextlib import AsyncExitStack, aclosing
from dataclasses import fields, replace

import pytest

from nightwolf_client import KeyWallet, Kind, Payer, Phase, Player, PublicView, Unreachable
from nightwolf_client.processes import listen
from nightwolf_client.server import gallery, link
from nightwolf_client.server.local import local_server
from nightwolf_client.server.timers import Timers
from tests.playing import eventually, number, refused, seat_friendly, seat_table

pytestmark = pytest.mark.anyio


async def stranger(url, stack):
    return await stack.enter_async_context(Player(url, KeyWallet()))


async def watching(url, stack, game=1):
    return await stack.enter_async_context(aclosing((await stranger(url, stack)).watch(game)))


async def until(views, condition):
    async with asyncio.timeout(20):
        return await anext(view async for view in views if condition(view))


def public(view):
    shared = {field.name: getattr(view, field.name) for field in fields(PublicView)}
    return replace(PublicView(**shared), clock_offset=0)


@pytest.mark.rule("T3", "P1", "T4")
async def test_a_spectator_sees_the_public_record_as_it_is_made(server, stack, cast):
    views = await watching(server.url, stack)
    first = await anext(views)
    assert type(first) is PublicView
    assert first.seconds_left == pytest.approx(cast.view.seconds_left, abs=3)

    await cast.advance(1, Phase.COUNCIL)
    await cast.w1.ready()
    assert (await anext(await watching(server.url, stack))).ready == set()

    await cast.advance(2, Phase.DISCUSSION)
    await cast.i1.nominate(number(cast.w1))
    await cast.i2.ready()
    seen = await until(views, lambda view: view.ready)
    assert seen.today.nominations == {number(cast.i1): number(cast.w1)}
    assert public(seen) == public(cast.i2.view)
    assert public(await anext(await watching(server.url, stack))) == public(seen)

    await cast.finish()
    *_, last = [view async for view in views]
    assert public(last) == public(cast.view)


async def test_a_finished_friendly_is_one_view_with_its_names(server, stack):
    table = await seat_friendly(server, stack)
    await table.finish()
    for seat in table.seats.values():
        await seat.close()
    await eventually(lambda: not server.host.games.relays)
    [view] = [view async for view in await watching(server.url, stack, table.view.game)]
    assert public(view) == public(table.view)
    await eventually(lambda: not server.host.games.relays)


async def test_a_spectator_waits_through_the_deal(server, stack, monkeypatch):
    is_due = Timers._is_due
    monkeypatch.setattr(Timers, "_is_due", lambda _, relay: relay.record.phase is Phase.UNOPENED)
    seating = asyncio.create_task(seat_table(server, stack))
    relays = server.host.games.relays
    await eventually(lambda: relays and relays[1].record.phase is Phase.DEAL)
    first = asyncio.ensure_future(anext(await watching(server.url, stack)))
    await eventually(lambda: server.host.gallery._watched)
    assert not first.done()
    monkeypatch.setattr(Timers, "_is_due", is_due)
    assert (await first).avatars == (await seating).view.avatars


async def test_a_game_that_has_not_opened_cannot_be_watched(server, stack):
    player = await stranger(server.url, stack)
    await player.sign_up("Aud")
    lobby = await player.host()
    for game in (lobby.view.game, 2, 0, -1, 10**30):
        with refused("NoSuchGame"):
            await anext(player.watch(game))


async def test_a_spectator_reconnects_by_itself(tmp_path):
    async with AsyncExitStack() as stack:
        with listen() as listener:
            port = listener.getsockname()[1]
            async with local_server(tmp_path, listener=listener) as server:
                cast = await seat_table(server, stack)
                await anext(views := await watching(server.url, stack))
                player = await stranger(server.url, stack)
        with pytest.raises(Unreachable):
            await anext(player.watch(1))
        with listen(port) as listener:
            async with local_server(tmp_path, listener=listener):
                await cast.i1.ready()
                assert (await until(views, lambda view: view.ready)).ready == {number(cast.i1)}


@pytest.mark.parametrize("limit", ["MOST_FOR_A_GAME", "MOST_IN_ALL"])
@pytest.mark.usefixtures("cast")
async def test_there_is_room_for_so_many_spectators(server, stack, monkeypatch, limit):
    monkeypatch.setattr(gallery, limit, 2)
    first, second, third, fourth = [await watching(server.url, stack) for _ in range(4)]
    await anext(first), await anext(second)
    with refused("TooManyWatchers"):
        await anext(third)
    await first.aclose()
    await eventually(lambda: len(server.host.gallery._watched) == 1)
    assert (await anext(fourth)).day == 1


async def test_a_spectator_that_reads_nothing_is_dropped_and_delays_nobody(
    server, cast, monkeypatch
):
    monkeypatch.setattr(link, "_MAX_BACKLOG", 10)
    await server.host.gallery.admit(stalled := link.Link(), 1)
    for seat in list(cast.seats.values())[1:]:
        await seat.ready()
    await cast.w1.until(lambda view: len(view.ready) == 12)
    assert await stalled.next_frame() == []


async def test_a_move_is_receipted_first_and_on_chain_later(server, stack, cast):
    await cast.player_of[cast.i2].faucet(0, with_gas=True)
    payer = Payer(f"{server.url}/rpc", cast.player_of[cast.i2].wallet)
    await stack.enter_async_context(payer)
    prey = number(cast.w1)

    await cast.advance(2, Phase.DISCUSSION)
    await cast.i1.nominate(prey)
    assert (cast.i1.view.moves, cast.i1.view.on_chain) == ({Kind.NOMINATE: prey}, set())
    await cast.skip_phase()
    await cast.i1.vote(None)
    assert cast.i1.view.on_chain == {Kind.NOMINATE}

    await cast.i2.submit(Kind.VOTE, prey, payer, accept_hint=True)
    await cast.i2.until(lambda view: view.on_chain == {Kind.VOTE})
    await cast.i2.vote(None)
    assert cast.i2.view.on_chain == set()

    await cast.advance(2, Phase.HUNT)
    await cast.w1.hunt(None)
    assert cast.i1.view.on_chain == {Kind.NOMINATE, Kind.VOTE}
    assert cast.i2.view.on_chain == {Kind.VOTE}
    assert cast.w1.view.on_chain == set()
