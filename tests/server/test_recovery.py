"""The Solvent guarantee, with the server gone for good or the oracle caught out."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from nightwolf_client import (
    ONE_TOKEN,
    Fault,
    KeyWallet,
    Kind,
    NightwolfError,
    Payer,
    Phase,
    Player,
    house_rules,
    recover,
)
from nightwolf_client.processes import first_of
from nightwolf_client.protocol import Drawn
from nightwolf_client.scenario.seating import hold_friendly, queue_up
from nightwolf_client.server.local import serve_on
from nightwolf_client.server.local_chain import local_chain
from nightwolf_client.server.oracle import Oracle
from nightwolf_client.server.timers import Timers
from tests.playing import Table, eventually, number
from tests.running import nightwolf

pytestmark = pytest.mark.anyio
STAKE = 25 * ONE_TOKEN // 10
GAS = KeyWallet()


class Club:
    """Players who keep their folders, on a chain that outlives its server."""

    def __init__(self, chain, folder, mode):
        self.chain, self.folder, self.mode = chain, folder, mode
        self.wallets = [KeyWallet() for _ in range(13 if mode == "staked" else 7)]
        self.share = STAKE if mode == "staked" else ONE_TOKEN
        # Each can afford one re-entry, and a Friendly's host pays for all.
        self.owned = (
            [ONE_TOKEN + STAKE] * 13 if mode == "staked" else [8 * ONE_TOKEN] + [ONE_TOKEN] * 6
        )

    async def sign_up(self, server, stack):
        players = [Player(server.url, w, folder=self.folder / w.address) for w in self.wallets]
        for player in players:
            await stack.enter_async_context(player)
            await player.sign_up(f"P{player.wallet.address[2:20]}")
        self.players = players

    async def sit(self, server):
        if self.mode == "staked":
            seats = await queue_up(self.players, STAKE, reentry=True)
        else:
            seats = await hold_friendly(self.players, house_rules(seats=7), bonds=True)
        cast = Table(seats, server.skip_to)
        cast.player_of = dict(zip(seats, self.players, strict=True))
        self.places = {label: seats.index(seat) for label, seat in cast.seats.items()}
        return cast

    async def recover_all(self):
        """Everyone recovers until nothing waits. Gives what each has gained or lost."""
        anvil, game = self.chain.anvil, self.chain.deployment.nightwolf
        async with Payer(anvil.node.url, GAS) as payer:
            for _ in range(4):
                reports = [
                    await recover(payer, wallet, game, folder=self.folder / wallet.address)
                    for wallet in self.wallets
                ]
                if not (times := [time for each in reports for time in each.waiting.values()]):
                    break
                await anvil.skip_to(max(times))
        assert not times
        held = [self.chain.deployment.on_token("balanceOf", each.address) for each in self.wallets]
        return [
            now - was for now, was in zip(await anvil.node.calls(held), self.owned, strict=True)
        ]


@pytest.fixture(params=["staked", "friendly"])
async def club(request, tmp_path):
    async with local_chain() as chain:
        await chain.anvil.node.request("anvil_setBalance", GAS.address, hex(10**20))
        yield Club(chain, tmp_path, request.param)


@pytest.mark.rule("E2", "M2")
@pytest.mark.parametrize("phase", list(Phase)[:-1], ids=lambda phase: phase.name.lower())
async def test_with_the_server_gone_in_any_phase_every_wei_comes_back(club, phase, monkeypatch):
    is_due, stopped = Timers._is_due, []

    def stop_in_phase(timers, relay):
        record = relay.record
        # On the second day a re-entry bond is out as well.
        if record.phase is phase and (record.day > 1 or phase <= Phase.DEAL):
            stopped.append(record)
        return not stopped and is_due(timers, relay)

    async def play(server):
        cast = await club.sit(server)
        await cast.s1.say("Hail")
        await cast.take(cast.i1)
        await cast.i1.reenter()
        await cast.purge(cast.i2)
        await cast.advance(2, Phase.HUNT)
        for seat in (cast.i1, *(s for label, s in cast.seats.items() if label[0] == "w")):
            await cast.purge(seat)
        await asyncio.Future()

    monkeypatch.setattr(Timers, "_is_due", stop_in_phase)
    async with serve_on(club.chain) as server, AsyncExitStack() as stack:
        await club.sign_up(server, stack)
        await first_of(play(server), eventually(lambda: stopped))
    status = await club.chain.anvil.node.call(club.chain.deployment.on_game("status", 1))
    assert status[0] == phase or phase.is_night  # The clock alone leads to those, with no block.

    gains = await club.recover_all()
    if phase is Phase.UNOPENED:
        assert gains == [0] * len(gains)
    elif phase is not Phase.SETTLED:
        assert gains == [club.share] * len(gains)  # From the oracle's bond.
    else:
        staked = club.mode == "staked"
        expected = [-STAKE] * 13 if staked else [-7 * ONE_TOKEN] + [0] * 6
        expected[club.places["i1"]] -= ONE_TOKEN
        expected[club.places["s1"]] += ONE_TOKEN + (13 * STAKE if staked else 49 * ONE_TOKEN // 8)
        assert gains == expected


@pytest.mark.parametrize("kind", [Kind.SCAN, Kind.VOTE])
async def test_a_receipted_move_that_was_left_out_voids_the_game_at_the_oracles_cost(
    club, kind, monkeypatch
):
    hold = Oracle.hold
    async with serve_on(club.chain) as server, AsyncExitStack() as stack:
        await club.sign_up(server, stack)
        cast = await club.sit(server)
        lost = kind, number(cast.s1)
        monkeypatch.setattr(Oracle, "hold", lambda o, m: (m.kind, m.seat) == lost or hold(o, m))
        await cast.s1.say("Hail")
        await cast.advance(1, Phase.COUNCIL)
        await cast.s1.scan(number(cast.i1))
        await cast.advance(2, Phase.DISCUSSION)
        await cast.s1.nominate(number(cast.i1))
        await cast.skip_phase()
        await cast.s1.vote(None)
        for wolf in [seat for label, seat in cast.seats.items() if label[0] == "w"]:
            await cast.purge(wolf)
        assert [move.kind for move in await cast.player_of[cast.s1].omissions(1)] == [kind]

        assert await club.recover_all() == [club.share] * len(club.wallets)
        view = await cast.i1.until(lambda view: view.phase is Phase.FINALIZED)
        assert (view.result.fault, view.result.awards) == (Fault.OMISSION, {})


async def test_the_command_says_what_it_did_and_when_to_come_back(tmp_path):
    async with local_chain() as chain:
        node, key = chain.anvil.node, tmp_path / "wallet.key"
        wallet = KeyWallet.from_file(key)
        key.write_text(f"0x{wallet.key.hex().upper()}\r\n")
        async with serve_on(chain) as server, Player(server.url, wallet, folder=tmp_path) as player:
            await player.sign_up("Aud")
            await player.faucet("5", with_gas=True)
            await player.deposit("2")
            await (await player.host()).post("3")

        async def run(*options):
            command = "recover", "--node", node.url, "--wallet", key, *options
            return await asyncio.to_thread(nightwolf, *command)

        assert "--contract" in (await run()).stderr
        assert "no game contract" in (await run("--contract", chain.deployment.token)).stderr
        first = (await run("--folder", tmp_path)).stdout.splitlines()
        assert first[:2] == [
            "Done: take back the unused tokens of lobby 1.",
            "Done: give notice for 2.",
        ]
        assert first[2].endswith(" UTC: withdraw 2 from the deposit.")
        await chain.anvil.skip_to(await node.now() + 86_400)
        last = await run("--contract", chain.deployment.nightwolf.lower())
        assert last.stdout.endswith(" holds 5 tokens. Nothing more is owed to it.\n")


@pytest.mark.parametrize("club", ["staked"], indirect=True)
async def test_an_award_comes_home_without_the_folder(club):
    async with serve_on(club.chain) as server, AsyncExitStack() as stack:
        await club.sign_up(server, stack)
        cast = await club.sit(server)
        await cast.s1.say("Hail")
        for wolf in (cast.w1, cast.w2, cast.w3, cast.w4):
            await cast.purge(wolf)
    club.folder /= "lost"
    assert (await club.recover_all())[club.places["s1"]] == 12 * STAKE


@pytest.mark.parametrize("club", ["friendly"], indirect=True)
async def test_a_server_that_repeats_an_id_cannot_destroy_a_seats_key(club):
    async with serve_on(club.chain) as server, AsyncExitStack() as stack:
        await club.sign_up(server, stack)
        await club.sit(server)
        player = club.players[1]
        queueing = asyncio.create_task(player.queue())
        await eventually(lambda: server.host._matchmaker._candidates)
        next(iter(server.host._matchmaker._candidates)).send(Drawn(game=1))
        await eventually(lambda: len(player._keyring._keys) == 2)
        queueing.cancel()
    assert await club.recover_all() == [ONE_TOKEN] * 7


@pytest.mark.parametrize("club", ["friendly"], indirect=True)
async def test_an_opening_that_is_mined_after_a_restart_is_played(club):
    node = club.chain.anvil.node
    async with serve_on(club.chain) as server, AsyncExitStack() as stack:
        await club.sign_up(server, stack)
        lobby = await club.players[0].host(house_rules(seats=7))
        await club.players[0].faucet("7")
        await lobby.post()
        for player in club.players:
            await (await player.lobby(lobby.invitation)).join()
        await lobby.refresh()
        await node.request("evm_setAutomine", False)
        starting = asyncio.create_task(lobby.start())
        while (await node.request("txpool_status"))["pending"] == "0x0":  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        starting.cancel()
    async with serve_on(club.chain) as server:
        record = server.host.games.relays[1].record
        await asyncio.sleep(0.5)
        await node.batch(("evm_mine",), ("evm_setAutomine", True))
        await eventually(lambda: record.phase is Phase.DISCUSSION)


@pytest.mark.parametrize("content", [b"", b"\n", b"abcd", b"\xff" * 64])
def test_a_key_file_with_no_key_is_refused_and_left_alone(tmp_path, content):
    (path := tmp_path / "wallet.key").write_bytes(content)
    with pytest.raises(NightwolfError, match="64 hexadecimal digits"):
        KeyWallet.from_file(path)
    assert path.read_bytes() == content
