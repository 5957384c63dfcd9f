"""The Secret and Anonymous guarantees.

Two games are played that differ in every secret, and agree in all that the rules make public.
We record all that the innocent in seat 0 is sent, all that a spectator is sent, and all that
an onlooker can read from the chain, and compare the two records.

Each seat's pad in the second game is chosen to give the same masked bits as in the first. Pads
are uniform, so both are equally likely. Hashes, signatures and ciphertext are compared by size.
"""

import asyncio
import gzip
import json
import re
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from eth_utils import keccak
from websockets.asyncio.client import connect

from nightwolf_client import Channel, KeyWallet, Kind, Phase, Player, Refused, keyring
from nightwolf_client.chain import rules, signing
from nightwolf_client.chain.structs import NOBODY, Comeback, Roles, to_bits
from nightwolf_client.protocol import FRAME, Mined
from nightwolf_client.server import matchmaker
from nightwolf_client.server.local import local_server
from nightwolf_client.server.relay import Relay
from tests.playing import Table, eventually

pytestmark = [pytest.mark.anyio, pytest.mark.rule("S1", "S2", "P3", "N1", "N3", "N4", "T4", "R4")]

START = 4_000_000_000
SEAT_KEYS = sorted((keccak(text=f"seat {n}") for n in range(13)), key=signing.address_of)
WALLETS = [KeyWallet(keccak(text=f"wallet {n}")) for n in range(25)]


@dataclass
class World:
    wallets: list
    wolves: list
    seeress: int
    council: list
    hunts: list
    scans: dict
    early_ballots: dict
    returns_as_wolf: bool

    def pad(self, seat):
        """A fixed pad, flipped wherever this world has a secret to hide for this seat."""
        seen = [day for day, target in self.scans.items() if target in self.wolves]
        secret = (seat in self.wolves) + (seat == self.seeress) * (
            2 + sum(8 << day for day in seen)
        )
        secret += 8 * (seat == 1 and self.returns_as_wolf)
        return (int.from_bytes(keccak(text=f"pad {seat}")[:16]) ^ secret).to_bytes(16)


# In both, seat 7 is taken on the first night, and seat 1 is purged as a nightwolf and re-enters.
BUSY = World(
    wallets=WALLETS[:13],
    wolves=[1, 2, 3, 4],
    seeress=5,
    council=["Seat seven sees too much.", "Agreed."],
    hunts=[{1: 7, 2: 7, 3: 7, 4: 0}, {2: 0, 3: 6}],
    scans={1: 2, 2: 0},
    early_ballots={},
    returns_as_wolf=True,
)
QUIET = World(
    wallets=[WALLETS[0], *WALLETS[13:]],
    wolves=[1, 9, 10, 11],
    seeress=7,
    council=[],
    hunts=[{10: 7}, {}],
    scans={},
    early_ballots={3: 8, 9: 1},
    returns_as_wolf=False,
)


def blur(data):
    """Words of a hex string, with any that looks like a hash, signature or salt struck out."""
    words = re.findall(".{1,64}", data.removeprefix("0x"))
    return ["?" if _is_random(bytes.fromhex(word)) else word for word in words]


def _is_random(word):
    is_salt = not any(word[:16]) and sum(map(bool, word)) > 11
    return is_salt or sum(map(bool, word)) > 24


def as_seen(push):
    if isinstance(push, Mined):
        return push.now, [(log.topics, blur(log.data.hex())) for log in push.logs]
    return re.sub(r'"([0-9a-f]{64,})"', lambda opaque: str(len(opaque[1])), push.model_dump_json())


async def read_chain(server):
    node, transactions, raw = server.chain.node, [], ""
    for number in range(int(await node.request("eth_blockNumber"), 16) + 1):
        for sent in (await node.request("eth_getBlockByNumber", hex(number), True))["transactions"]:
            if sent["to"] == server.deployment.nightwolf.lower() or transactions:
                receipt = await node.request("eth_getTransactionReceipt", sent["hash"])
                raw += sent["input"] + json.dumps(receipt["logs"])
                for_calldata = sum(16 if byte else 4 for byte in bytes.fromhex(sent["input"][2:]))
                work = int(receipt["gasUsed"], 16) - for_calldata
                logs = [(log["topics"], blur(log["data"])) for log in receipt["logs"]]
                transactions.append(
                    (number, sent["input"][:10], blur(sent["input"][10:]), work, logs)
                )
    state = json.loads(gzip.decompress(bytes.fromhex((await node.request("anvil_dumpState"))[2:])))
    slots = state["accounts"][server.deployment.nightwolf.lower()]["storage"]
    return (
        transactions,
        {slot: blur(value) for slot, value in slots.items()},
        raw + json.dumps(slots),
    )


def spectator_of(server):
    return connect(f"ws{server.url.removeprefix('http')}/watch/1", proxy=None)


async def all_sent_to(spectator):
    """It is dismissed for speaking, after all that it had been sent."""
    await spectator.send("")
    return [push async for frame in spectator for push in FRAME.validate_json(frame)]


async def play(world, table, seats):
    me = seats[0]

    async def probe():
        """Seat 0 tries all that it may not do, in case a refusal tells it something."""
        for target in range(13):
            for kind in (Kind.HUNT, Kind.SCAN):
                with suppress(Refused):
                    await me._relay(kind, target)
        me._memory._pack = frozenset(BUSY.wolves)  # A guess, right in one world.
        with pytest.raises(Refused):
            await me.say("Are we the pack?", channel=Channel.NIGHTWOLF)

    async def night(day):
        await table.advance(day, Phase.COUNCIL)
        for words in world.council:
            await seats[world.wolves[-1]].say(words, channel=Channel.NIGHTWOLF)
        if day in world.scans:
            await seats[world.seeress].scan(world.scans[day])
        for wolf in world.wolves[1:]:
            await seats[wolf].ready()
        await table.skip_phase()
        for wolf, prey in world.hunts[day - 1].items():
            await seats[wolf].hunt(prey)
        await probe()
        await table.skip_phase()

    await seats[6].say("Hail, all.")
    await night(1)
    await seats[2].nominate(1)
    await seats[0].nominate(8)
    await table.skip_phase()
    for voter, nominee in [*world.early_ballots.items(), *{0: 1, 2: 1, 12: 8}.items()]:
        await seats[voter].vote(nominee)
    for voter in (3, 9):
        if not world.early_ballots:
            await seats[voter].vote(None)
        await seats[voter].vote(None)
    await table.advance(2, Phase.DUSK)
    await seats[1].reenter()
    await night(2)
    await table.heard()


async def observe(world, folder, monkeypatch, stake=None):
    folder.mkdir()
    for name in ("oracle", "developers"):
        (folder / f"{name}.key").write_text(keccak(text=name).hex())
    secrets = (x for seat, key in enumerate(SEAT_KEYS) for x in (key, keccak(key), world.pad(seat)))
    monkeypatch.setattr(keyring, "secrets", SimpleNamespace(token_bytes=lambda _: next(secrets)))
    monkeypatch.setattr(
        rules, "deal", lambda *_: Roles(to_bits(world.wolves), to_bits([world.seeress]))
    )
    dawn = rules.dawn

    def dawn_with_this_worlds_lot(hidden, *rest):
        told, active = dawn(hidden, *rest)
        if told.comeback.seats:
            told = told._replace(comeback=Comeback(0b10, 0b10 * bool(BUSY.pad(1)[-1] & 8 ^ 8)))
        return told, active

    monkeypatch.setattr(rules, "dawn", dawn_with_this_worlds_lot)
    monkeypatch.setattr(
        matchmaker._lot, "shuffle", lambda table: table.sort(key=lambda c: c.entry.seat_address)
    )

    async with local_server(folder) as server, AsyncExitStack() as stack:

        async def skip_to(timestamp):
            await server.chain.node.request("evm_mine", timestamp)
            server.host.wake()

        await server.chain.node.request("anvil_setBlockTimestampInterval", 0)
        await skip_to(START)
        players = {w: await stack.enter_async_context(Player(server.url, w)) for w in WALLETS}
        for number, player in enumerate(players.values()):
            await player.sign_up(f"Player {number}")
            await player.faucet("6")
            await player.deposit("6")
        queueing = []
        for wallet in world.wallets:
            queueing.append(asyncio.create_task(players[wallet].queue(stake=stake, reentry=True)))
            await eventually(
                lambda: len(queueing) in (13, len(server.host._matchmaker._candidates))
            )
        seats = await asyncio.gather(*queueing)
        assert [seat.view.seat for seat in seats] == list(range(13))

        received = []
        receive = seats[0]._connection._receive
        seats[0]._connection._receive = lambda pushes: (received.extend(pushes), receive(pushes))
        spectator = await stack.enter_async_context(spectator_of(server))
        watched = FRAME.validate_json(await spectator.recv())
        await play(world, Table(seats, skip_to), seats)
        assert seats[0].view.moment == (3, Phase.DISCUSSION)
        assert (1 in seats[world.wolves[-1]].view.pack) == world.returns_as_wolf

        # A new connection is told the whole story again, from the deal on.
        again = await players[WALLETS[0]].rejoin(1)
        [link] = [link for link, (_, seat) in server.host._seats.items() if seat == 0][-1:]
        monkeypatch.setattr(link, "send", lambda *pushes: received.extend(pushes))
        server.host.games.relays[1].attach(link, again.view.seat, server.host.games.now)

        latecomer = await stack.enter_async_context(spectator_of(server))
        watched += await all_sent_to(spectator) + await all_sent_to(latecomer)

        transactions, storage, raw = await read_chain(server)
        raw = (raw + "".join(push.model_dump_json() for push in received + watched)).lower()
        secret = server.host.games.relays[1].game.secret
        hidden = [secret, *(f(seat._keys.entry.pad) for seat in seats for f in (bytes, keccak))]
        for needle in [each.hex() for each in hidden] + [w.address[2:].lower() for w in WALLETS]:
            assert needle not in raw
        return {
            "client": list(map(as_seen, received)),
            "spectator": [(as_seen(push), len(push.model_dump_json())) for push in watched],
            "transactions": transactions,
            "storage": storage,
        }


@pytest.mark.parametrize("stake", [None, "5"])
async def test_games_with_other_roles_and_players_look_the_same(tmp_path, monkeypatch, stake):
    busy = await observe(BUSY, tmp_path / "busy", monkeypatch, stake)
    quiet = await observe(QUIET, tmp_path / "quiet", monkeypatch, stake)
    assert len(busy["transactions"]) == 8
    for part in busy:
        assert busy[part] == quiet[part]


@pytest.mark.parametrize("part", ["client", "spectator", "transactions"])
async def test_the_comparison_notices_a_leak(tmp_path, monkeypatch, part):
    if part == "client":
        monkeypatch.setattr(
            Relay, "_tell_readiness", lambda r, s: r._tell(range(13), r._readiness(s))
        )
    elif part == "spectator":
        monkeypatch.setattr(Relay, "_audience", lambda _, move: [move.seat, NOBODY])
    else:
        dawn = rules.dawn
        monkeypatch.setattr(
            rules, "dawn", lambda hidden, *rest: dawn(hidden._replace(pads=[bytes(32)] * 26), *rest)
        )
    busy = await observe(BUSY, tmp_path / "busy", monkeypatch)
    quiet = await observe(QUIET, tmp_path / "quiet", monkeypatch)
    assert busy[part] != quiet[part]
