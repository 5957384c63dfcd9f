"""`nightwolf bot`, in processes of its own."""

import asyncio
import re
import signal
from asyncio.subprocess import PIPE, STDOUT

import pytest

from nightwolf_client import ONE_TOKEN, KeyWallet, Phase, Player, Refused, house_rules, play_seat
from nightwolf_client.bots.house import House
from nightwolf_client.chain.deployment import LOCAL_CHAIN_ID
from nightwolf_client.processes import first_of, listen, local_url
from nightwolf_client.scenario.cast import Cast
from nightwolf_client.scenario.seating import queue_up, sign_up_table
from nightwolf_client.server import anvil, local, local_chain
from tests.contending import Contest, close_books
from tests.playing import refused
from tests.running import NIGHTWOLF, free_port, nightwolf_play

pytestmark = pytest.mark.anyio
MENDED = "from nightwolf_client import Lots\nclass Mended(Lots): ..."
HANGING = """
from nightwolf_client import Bot

class Hanging(Bot):
    def speak(self, view):
        print("Thinking", flush=True)
        while True:
            pass
"""


@pytest.fixture
async def start(tmp_path):
    started = []

    async def start(bot, url, *options):
        server = ("--server", url) if url else ()
        command = NIGHTWOLF, "bot", bot, *server, "--data-dir", tmp_path, "--pace", "0"
        process = await asyncio.create_subprocess_exec(
            *command, *options, cwd=tmp_path, stdout=PIPE, stderr=STDOUT
        )
        started.append(process)
        return process

    yield start
    for process in started:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def until(process, text):
    return (await process.stdout.readuntil(text.encode())).decode()


async def ending(process):
    printed, _ = await process.communicate()
    return process.returncode, printed.decode()


async def error_of(process):
    status, printed = await ending(process)
    assert (status, "Traceback" in printed) == (1, False), printed
    return printed


async def test_a_bot_stops_while_it_hangs_and_comes_back_as_itself(server, start, tmp_path):
    (tmp_path / "mine.py").write_text(HANGING)

    async def play():
        first = await start("mine.py:Hanging", server.url, "--name", "Egil")
        before = await until(first, "Thinking\n")
        first.send_signal(signal.SIGINT)
        status, last_words = await ending(first)
        assert (status, "Stopped." in last_words) == (0, True)
        (tmp_path / "mine.py").write_text(MENDED)
        again = await start("mine.py:Mended", server.url, "--name", " egil", "--games", "1")
        return before, await ending(again)

    house = House(server.url, tmp_path / "bots", pace=0, bot="lots")
    before, (status, after) = await first_of(house.run(), play())
    who, _, seat, _ = before.splitlines()
    assert re.fullmatch(r"Game 1: seated as \w+\.", seat)
    assert (status, after.splitlines()[:2]) == (0, [who, seat])
    assert re.search(r"Game 1: .*\. The bot \((innocent|seeress|nightwolf)\) ", after)
    async with Player(server.url, KeyWallet()) as reader:
        assert await reader.token_supply() <= local_chain.ORACLE_BOND + 13 * ONE_TOKEN


async def test_a_bot_plays_for_a_stake_from_the_local_faucet(server, start, tmp_path):
    server.host.bots = house = House(server.url, tmp_path / "bots", pace=0, bot="lots")
    playing = await start("naive", server.url, "--stake", "2,5", "--show-role")
    status, printed = await first_of(house.run(), ending(playing))
    assert status == 0, printed
    assert re.search(
        r"game...\nGame 1: seated as \w+, \w+\.\n(Game 1, .*\n)+Game 1: .*\n$", printed
    )
    async with Player(server.url, KeyWallet()) as reader:
        record = await reader.record(1)
    assert record.stake == 5 * ONE_TOKEN // 2
    assert re.findall(r"day (\d+):", printed) == [str(day.number) for day in record.days]
    assert printed.count("was purged") == sum(len(day.purged) for day in record.days)


async def test_a_game_that_ended_meanwhile_is_told_once_and_counted(server, stack, start):
    command = "lots", server.url, "--stake", "2"
    first = await start(*command)
    seats = await queue_up(await sign_up_table(stack, server.url, 12), 2 * ONE_TOKEN, reentry=False)
    await until(first, "seated")
    first.send_signal(signal.SIGINT)
    assert "Run this again to return to game 1.\n" in (await ending(first))[1]
    await Cast(seats, server.skip_to).advance(99, Phase.DUSK)

    status, printed = await ending(await start(*command))
    assert (status, "The bot (" in printed, "Waiting" in printed) == (0, True, False)
    assert "Game 1" not in await until(await start(*command), "Waiting")


async def test_bad_options_move_no_token_and_a_deposit_can_be_taken_back(server, start):
    node = server.chain.node
    blocks = await node.request("eth_blockNumber")
    for options in ("--pace", "nan", "--stake", "3"), ("--stake", "0.5"), ("--lobby", "rune"):
        status, printed = await ending(await start("lots", server.url, *options))
        assert (status > 0, "Error: " in printed) == (True, True)
    assert await node.request("eth_blockNumber") == blocks

    command = "lots", server.url, "--stake", "1000000000"
    assert re.search("deposit holds 1.* add --withdraw", await error_of(await start(*command)))
    assert "Notice is given" in (await ending(await start(*command, "--withdraw")))[1]
    await server.skip_to(await node.now() + 86_400)
    _, printed = await ending(await start(*command, "--withdraw"))
    async with Player(server.url, KeyWallet()) as reader:
        assert await reader.balance(re.search(r"0x\w+", printed)[0]) == 10**9 * ONE_TOKEN


async def test_a_bot_finds_nightwolf_play_and_outlasts_its_restart(start, tmp_path):
    assert "No `nightwolf play` is running" in await error_of(await start("lots", None))
    async with nightwolf_play(tmp_path, port := free_port()):
        playing = await start("lots", None, "--games", "1")
        who = (await until(playing, "seated")).splitlines()[0]
    await until(playing, "not answering")
    async with nightwolf_play(tmp_path, port):
        await until(playing, "the server is back")
        playing.send_signal(signal.SIGINT)
        await ending(playing)
        again = await start("lots", f"LOCALHOST:{port}/")
        assert (await until(again, "seated")).splitlines()[0] == who


async def test_a_bot_enters_a_tournament_and_plays_every_round(server, stack, start, tmp_path):
    [organiser] = await sign_up_table(stack, server.url, 1)
    tournaments = organiser.tournaments
    number = await tournaments.create("Thing", fee="1", rounds=1, starts_in=3_600, pause=600)
    server.host.bots = house = House(server.url, tmp_path / "bots", pace=0, bot="lots")

    async def hold():
        await tournaments.fill(number, 13)
        await close_books(server, Contest(server, [organiser], number))
        await asyncio.Future()

    playing = await start("lots", server.url, "--tournament", str(number))
    await until(playing, "each round...\n")
    status, printed = await first_of(house.run(), hold(), ending(playing))
    assert (status, printed.count("The bot (")) == (0, 2), printed


async def test_copies_run_at_once_and_house_bots_are_marked(server, stack, start, tmp_path):
    [host] = await sign_up_table(stack, server.url, 1)
    lobby = await host.host(house_rules(seats=7))
    joining = server.url, "--lobby", f"http://localhost/?lobby={lobby.invitation}"
    for options in (), (), ("--name", "Njáll"):
        await until(last := await start("lots", *joining, *options), "to start...")
    members = {member.name: member.is_bot for member in (await lobby.refresh()).members}
    assert members == {"Lots the bot": True, "Lots 2 the bot": True, "Njáll the bot": True}

    assert "already playing" in await error_of(await start("lots", *joining, "--name", "njáll"))
    assert "name is taken" in await error_of(await start("lots", *joining, "--name", "Njall"))
    (tmp_path / "person.key").write_text(host.wallet.key.hex())
    assert "must end in" in await error_of(await start("lots", *joining, "--key", "person.key"))
    last.send_signal(signal.SIGINT)
    assert "return to the lobby" in (await ending(last))[1]


async def test_a_bad_address_or_a_dead_server_is_named(start):
    assert "Give the server's address" in await error_of(await start("lots", "ht tp:/x"))
    with listen() as listener:
        url = local_url(listener.getsockname()[1])
    assert f"No Nightwolf server answers at {url}" in await error_of(await start("lots", url))


@pytest.fixture
async def public_server(monkeypatch):
    """The same server and contracts, on an anvil with another chain's id."""
    chain_id, run_anvil = LOCAL_CHAIN_ID + 1, anvil.child
    monkeypatch.setattr(
        anvil, "child", lambda *args, **more: run_anvil(*args, "--chain-id", str(chain_id), **more)
    )
    for module in local, local_chain:
        monkeypatch.setattr(module, "LOCAL_CHAIN_ID", chain_id)
    with monkeypatch.context() as deploying:  # There is no faucet, and so no bond.
        deploying.setattr(local_chain.Sender, "send", lambda *_: asyncio.sleep(0))
        async with local.local_server() as server:
            deploying.undo()
            yield server


async def test_house_bots_stay_out_of_a_public_chains_anonymous_games(
    public_server, start, tmp_path
):
    url, node = public_server.url, public_server.chain.node
    blocks = await node.request("eth_blockNumber")
    for options in (), ("--stake", "1"), ("--tournament", "1"):
        assert "Friendly games only" in await error_of(await start("lots", url, *options))
    with pytest.raises(ExceptionGroup) as caught:
        await House(url, tmp_path / "bots", bot="lots").run()
    assert caught.group_contains(Refused, match="Friendly games only")
    assert await node.request("eth_blockNumber") == blocks

    (tmp_path / "mine.py").write_text(HANGING)
    assert "identity attestation" in await error_of(await start("mine.py", url))
    assert "needs 3 more" in await error_of(await start("mine.py", url, "--stake", "3"))
    async with Player(url, KeyWallet()) as host:
        await host.sign_up("Aud")
        lobby = await host.host()
        await until(await start("lots", url, "--lobby", lobby.invitation), "to start...")


async def test_a_house_bot_takes_over_no_anonymous_seat_on_a_public_chain(cast):
    assert cast.view.bots == set()
    cast.i1._deployment = cast.i1.deployment.model_copy(update={"chain_id": 1})
    with refused("HouseBotOnPublicChain"):
        await play_seat(cast.i1, "lots")
