"""The queue and the drawing of tables."""

import asyncio
from collections import Counter
from functools import partial
from itertools import count
from types import SimpleNamespace

import pytest

from nightwolf_client import KeyWallet, Phase, Player, Seat
from nightwolf_client.chain import signing
from nightwolf_client.chain.messages import Terms
from nightwolf_client.keyring import SeatKeys
from nightwolf_client.protocol import ChatKey, Dismissed, Drawn, Seated
from nightwolf_client.scenario.seating import sign_up_table
from nightwolf_client.server import local_chain
from nightwolf_client.server.link import Link
from nightwolf_client.server.matchmaker import Candidate, Matchmaker, draw
from tests.playing import eventually, refused, seat_table

pytestmark = pytest.mark.anyio


async def newcomer(server, stack, name="Newcomer"):
    player = await stack.enter_async_context(Player(server.url, KeyWallet()))
    await player.sign_up(name)
    return player


def waiting(server):
    return list(server.host._matchmaker._candidates.values())


@pytest.mark.rule("S4")
def test_nobody_is_passed_over_more_than_twice():
    queue, passes = [], Counter()
    for arrivals in [25, *[13] * 300, 14, 40, 3, 12]:
        queue += [Candidate(None, None, None) for _ in range(arrivals)]
        tables = draw(queue, 13)
        assert [len(table) for table in tables] == [13] * (len(queue) // 13)
        queue = [each for each in queue if not any(each in table for table in tables)]
        passes.update(queue if tables else ())
    assert max(passes.values()) == 2


@pytest.mark.rule("S4")
def test_a_place_in_the_queue_does_not_decide_who_is_drawn():
    left_out = set()
    for _ in range(500):
        queue = [Candidate(None, str(place), None) for place in range(14)]
        [table] = draw(queue, 13)
        left_out |= {each.holder for each in queue if each not in table}
    assert len(left_out) == 14


@pytest.mark.rule("S3")
async def test_a_player_needs_a_profile_and_waits_in_the_queue_once(server, stack):
    player = await stack.enter_async_context(Player(server.url, KeyWallet()))
    with refused("NoProfile"):
        await player.queue()
    await player.sign_up("Aud")
    first = asyncio.create_task(player.queue())
    await eventually(lambda: waiting(server))
    with refused("AlreadyQueued"):
        await player.queue()
    first.cancel()
    await eventually(lambda: not waiting(server))


@pytest.mark.rule("S4")
async def test_twenty_six_players_make_two_games(server, stack):
    players = [*await sign_up_table(stack, server.url), *await sign_up_table(stack, server.url)]
    seats = await asyncio.gather(*(player.queue() for player in players))
    assert sorted((s.view.game, s.view.seat) for s in seats) == [
        (g, n) for g in (1, 2) for n in range(13)
    ]


async def test_a_client_that_does_not_answer_gives_its_place_to_the_next(
    server, stack, monkeypatch
):
    absentee, *others = await sign_up_table(stack, server.url)
    join = Seat._join

    async def join_unless_absent(seat):
        if seat._keyring is not absentee._keyring:
            await join(seat)

    monkeypatch.setattr(Seat, "_join", join_unless_absent)
    absent = asyncio.create_task(absentee.queue())
    seated = asyncio.gather(*(player.queue() for player in others))
    await eventually(lambda: sum(bool(each.join) for each in waiting(server)) == 12)
    with refused("AlreadyQueued"):  # A second tab must not make the player give up its keys.
        await others[0].rejoin(1)
    assert others[0].games == [1]
    late = asyncio.create_task((await newcomer(server, stack)).queue())
    await server.skip_to(server.host.games.now + 11)
    with refused("Absent"):
        await absent
    assert {seat.view.game for seat in [*await seated, await late]} == {1}
    with refused("TicketSpent"):
        await absentee.rejoin(1)
    assert absentee.games == []


@pytest.mark.parametrize("push", [Drawn(game=2), Seated(game=2, seat=0, chat_keys=(), names=())])
async def test_a_client_never_signs_its_ticket_over_to_a_second_game(cast, server, push):
    [link] = [link for link, (_, seat) in server.host._seats.items() if seat == cast.i1.view.seat]
    link.send(push)
    with refused("TicketSpent"):
        await cast.i1.until(lambda _: False)


async def test_two_short_tables_do_not_wait_for_each_other(server):
    matchmaker, links = (
        Matchmaker(server.deployment, count(1).__next__, None),
        [Link() for _ in range(26)],
    )
    for place, link in enumerate(links):
        matchmaker.enter(
            SimpleNamespace(seat_address=place, expiry=3600, terms=Terms()), str(place), link
        )
    matchmaker.tick(now=0)
    for game in (1, 2):
        matchmaker.leave(matchmaker._table(0, game)[0].link)
    matchmaker.tick(now=1)
    last_words = Counter([(await link.next_frame())[-1] for link in links])
    assert (last_words[Drawn(game=1)], last_words[Dismissed(refusal="TicketSpent")]) == (13, 12)


async def test_a_ticket_leaves_the_queue_before_it_expires(server, stack):
    queueing = asyncio.create_task((await newcomer(server, stack)).queue())
    await eventually(lambda: waiting(server))
    await server.skip_to(waiting(server)[0].entry.expiry - 200)
    with refused("TicketExpired"):
        await queueing


@pytest.mark.parametrize("name", ["BadChatKey", "BadSignature"])
async def test_a_chat_key_that_would_break_the_tables_chat_is_refused(server, stack, name):
    player = await newcomer(server, stack)
    keys = await SeatKeys.create(
        server.deployment, player.wallet, Terms(), server.host.games.now + 3600
    )
    digest = signing.statement_digest(server.deployment, "chat key", bytes(32))
    signature = (
        signing.sign(keys.seat_key, digest)
        if name == "BadChatKey"
        else keys.entry.chat_key.signature
    )
    entry = keys.entry.model_copy(update={"chat_key": ChatKey(key=bytes(32), signature=signature)})
    with refused(name):
        await player._sit(keys.model_copy(update={"entry": entry}))


async def test_a_seat_is_given_only_to_its_key(cast):
    stolen = cast.w1._keys.model_copy(update={"seat_key": cast.i1._keys.seat_key})
    with refused("BadSignature"):
        await cast.player_of[cast.i1]._sit(stolen)


@pytest.fixture
def cap_of_one(monkeypatch):
    monkeypatch.setattr(local_chain, "plan", partial(local_chain.plan, daily_cap=1))


@pytest.mark.rule("M1")
@pytest.mark.usefixtures("cap_of_one")
async def test_players_are_told_when_the_days_games_are_used_up(server, stack):
    await server.skip_to((server.host.games.now // 86_400 + 1) * 86_400)
    players = await sign_up_table(stack, server.url)
    first = await seat_table(server, stack, players)
    refusals = await asyncio.gather(*(player.queue() for player in players), return_exceptions=True)
    assert {refusal.name for refusal in refusals} == {"DailyCapReached"}
    await first.skip_phase()
    assert first.view.phase is Phase.DUSK
    assert (server.host._store.last_game(), server.host._store.unfinished_games()) == (2, [1])
