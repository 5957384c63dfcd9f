"""A Friendly before its start."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from nightwolf_client import ONE_TOKEN, KeyWallet, NightwolfError, Player, Stage, house_rules
from nightwolf_client.chain import signing
from nightwolf_client.invitations import Joining
from nightwolf_client.keyring import SeatKeys
from nightwolf_client.scenario.seating import sign_up_table
from nightwolf_client.server.local import local_server
from tests.playing import eventually, refused, seat_friendly, wallet_balances

pytestmark = [pytest.mark.anyio, pytest.mark.rule("M2")]


@pytest.fixture
async def players(server, stack):
    """The first is the host. The first two have ten tokens each."""
    players = await sign_up_table(stack, server.url, 9)
    for player in players[:2]:
        await player.faucet("10")
    return players


@pytest.fixture
async def hosted(players):
    return await players[0].host(house_rules(seats=8, doctors=1))


async def join(hosted, players):
    lobbies = [await player.lobby(hosted.invitation) for player in players]
    for lobby in lobbies:
        await lobby.join()
    await hosted.refresh()
    return lobbies


async def until_closed(server, lobby):
    await eventually(lambda: lobby.view.game not in server.host.lobbies._unfinished)
    assert (await lobby.refresh()).stage is Stage.CLOSED


@pytest.mark.rule("M3")
@pytest.mark.parametrize(
    ("changes", "name"),
    [
        ({"seats": 6}, "WrongTableSize"),
        ({"seats": 65}, "WrongTableSize"),
        ({"seats": 256 + 13}, "WrongTableSize"),
        ({"nightwolves": 0}, "NoNightwolves"),
        ({"seats": 8, "nightwolves": 4}, "TooManyNightwolves"),
        ({"seats": 7, "nightwolves": 3, "seeresses": 3, "doctors": 2}, "TooFewInnocents"),
        ({"vote": 9}, "BadLength"),
        ({"hunt": 86_401}, "BadLength"),
        ({"dusk": 10**9}, "BadLength"),
        ({"doctors": -1}, "NegativeRule"),
        ({"council": 12.5}, "WrongRuleType"),
        ({"whispers": "no"}, "WrongRuleType"),
    ],
)
def test_impossible_rules_are_refused_with_the_reason(changes, name):
    with refused(name):
        house_rules(**changes)


@pytest.mark.rule("M3")
async def test_an_invitation_shows_the_rules_however_it_is_pasted(players, hosted):
    code = hosted.invitation
    for pasted in (f" {code.upper()}\r\n", f"<http://127.0.0.1:8513/?lobby={code}&from=mail>."):
        view = (await players[1].lobby(pasted)).view
        assert (view.rules.doctors, view.host.wallet) == (1, players[0].wallet.address)
    for pasted, name in [(code[:-1], "BadInvitation"), ("0" * 32, "NoSuchLobby")]:
        with refused(name):
            await players[1].lobby(pasted)


@pytest.mark.rule("M3")
async def test_a_client_takes_no_rules_but_those_that_its_ticket_would_bind(server, hosted):
    room = server.host.lobbies._unfinished[1]
    room.books = room.books._replace(rules=room.books.rules._replace(doctors=0))
    with pytest.raises(NightwolfError, match="other rules"):
        await hosted.refresh()


@pytest.mark.rule("S3")
async def test_members_join_once_leave_and_can_be_removed(server, stack, players, hosted):
    lobbies = await join(hosted, players[:8])
    await lobbies[1].join()
    twin = await stack.enter_async_context(Player(server.url, players[1].wallet))
    stranger = await stack.enter_async_context(Player(server.url, KeyWallet()))
    for player, name in [
        (twin, "AlreadyJoined"),
        (players[8], "LobbyFull"),
        (stranger, "NoProfile"),
    ]:
        with refused(name):
            await join(hosted, [player])
    with refused("NotStarted"):
        await players[1].rejoin(hosted.view.game)
    with refused("NotTheHost"):
        await lobbies[1].remove(players[2].wallet.address)

    waiting = asyncio.create_task(lobbies[2].seat())
    await eventually(lambda: server.host.lobbies._unfinished[1].waiting)
    await hosted.remove(players[2].wallet.address.lower())
    for attempt in (waiting, lobbies[2].join()):
        with refused("Removed"):
            await attempt
    await lobbies[3].leave()
    assert len(lobbies[3].view.members) == 6
    await lobbies[3].join()
    assert lobbies[3].view.members[-1].wallet == players[3].wallet.address


async def test_a_change_reaches_those_who_are_watching(players, hosted):
    views = hosted.views()
    assert (await anext(views)).members == ()
    watching = asyncio.create_task(anext(views))
    await (lobby := await players[1].lobby(hosted.invitation)).post("2.5")
    assert (await watching).posted == await lobby.posted() == 25 * ONE_TOKEN // 10


async def test_a_start_needs_seven_whom_the_host_has_seen_and_a_token_for_each(players, hosted):
    lobbies = await join(hosted, players[:6])
    with refused("WrongTableSize"):
        await hosted.start()
    lobbies += await join(hosted, players[6:7])
    await lobbies[1].post("6.9")
    with refused("Underfunded"):
        await hosted.start()
    with refused("Overfunded"):
        await hosted.post("1.2")
    await hosted.post()
    with refused("NotTheHost"):
        await lobbies[6].start()
    await (late := await players[7].lobby(hosted.invitation)).join()
    with refused("LobbyChanged"):
        await hosted.start()
    await late.leave()

    waiting = asyncio.gather(*(lobby.seat() for lobby in lobbies[:4]))
    await hosted.start()
    seats = [*await waiting, *[await lobby.seat() for lobby in lobbies[4:]]]
    assert [seat.view.seat for seat in seats] == list(range(7))
    assert seats[0].view.avatars == tuple(member.name for member in hosted.view.members)
    assert (await players[8].record(1)).avatars == seats[0].view.avatars
    for attempt in (late.join, lobbies[1].leave, lobbies[1].take_back, hosted.cancel, hosted.start):
        with refused("WrongStage"):
            await attempt()


@pytest.mark.parametrize("ending", ["cancelled", "expired"])
async def test_the_tokens_of_a_lobby_that_never_starts_go_back(server, players, hosted, ending):
    [guest] = await join(hosted, players[1:2])
    await guest.post("3")
    await guest.take_back()
    await guest.post("2.5")
    await hosted.post()
    waiting = asyncio.create_task(guest.seat())
    await (hosted.cancel() if ending == "cancelled" else server.skip_to(hosted.view.expiry))
    await until_closed(server, hosted)
    assert await wallet_balances(players[:2]) == [10 * ONE_TOKEN] * 2
    [refusal] = await asyncio.gather(waiting, return_exceptions=True)
    assert refusal.name in ("WrongStage", "NotAMember")


async def test_a_seat_key_cannot_wait_in_two_places(server, players, hosted):
    await join(hosted, players[:1])
    other = await players[1].host()
    keys = players[0]._keyring.games[1]
    join_other = signing.sign(keys.seat_key, signing.join_digest(server.deployment, 2))
    with refused("WrongTerms"):
        await other._ask("/join", Joining(entry=keys.entry, join=join_other))
    fresh = await SeatKeys.create(server.deployment, players[1].wallet, keys.entry.terms, 2**40)
    with refused("TicketSpent"):  # A Friendly's ticket is no good in the queue.
        await players[1]._sit(fresh)


async def test_a_rematch_has_the_same_rules_and_everyone_can_find_it(server, stack):
    cast = await seat_friendly(server, stack, whispers=True)
    host, guest, *_ = cast.player_of.values()
    old, seen = await host.lobby(host.invitations[1]), await guest.lobby(guest.invitations[1])
    await cast.finish()
    await until_closed(server, old)
    with refused("NotTheHost"):
        await seen.rematch()
    new = await old.rematch()
    assert (await seen.refresh()).rematch == new.invitation == (await old.rematch()).invitation
    assert (new.view.rules, new.view.stage, new.view.members) == (old.view.rules, Stage.OPEN, ())
    with refused("NoRematchYet"):
        await new.rematch()
    with refused("NoBots"):
        await new.add_bots()


async def test_a_lobby_outlasts_a_restart(tmp_path):
    wallets = [KeyWallet() for _ in range(7)]

    async def connect(server, stack):
        players = (Player(server.url, w, folder=tmp_path / w.address) for w in wallets)
        return [await stack.enter_async_context(player) for player in players]

    async with local_server(tmp_path) as server, AsyncExitStack() as stack:
        players = await connect(server, stack)
        for player in players:
            await player.sign_up(f"P{player.wallet.address[2:20]}")
        hosted = await players[0].host(house_rules(seats=7))
        await players[0].faucet("7")
        await hosted.post()
        await join(hosted, players)
    async with local_server(tmp_path) as server, AsyncExitStack() as stack:
        lobbies = [await p.lobby(p.invitations[1]) for p in await connect(server, stack)]
        await lobbies[0].start()
        assert [(await lobby.seat()).view.day for lobby in lobbies] == [1] * 7
