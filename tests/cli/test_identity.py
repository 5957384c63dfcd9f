"""`nightwolf identity`, and what a player with no valid attestation meets."""

import asyncio
import re
from contextlib import AsyncExitStack

import pytest
from eth_utils import to_checksum_address
from hexbytes import HexBytes

from nightwolf_client import KeyWallet, Player
from nightwolf_client.chain import messages
from nightwolf_client.chain.attestations import Registry, compiled
from nightwolf_client.chain.contracts import IDENTITY
from nightwolf_client.chain.sender import Sender
from nightwolf_client.chain.structs import Signature
from nightwolf_client.scenario.seating import sign_up_table
from nightwolf_client.server.local import local_server
from nightwolf_client.wallet import load_key, sign
from tests.playing import eventually, refused
from tests.running import nightwolf

pytestmark = [pytest.mark.anyio, pytest.mark.rule("S3")]


@pytest.fixture
async def server(tmp_path):
    async with local_server(tmp_path) as server:
        yield server


@pytest.fixture
def identity(server, tmp_path):
    """Runs the command, and gives its status and all that it printed."""

    async def identity(verb, *arguments, key=tmp_path / "oracle.key", at=("--server", server.url)):
        as_issuer = () if verb == "show" else ("--key", key)
        done = await asyncio.to_thread(nightwolf, "identity", *at, verb, *arguments, *as_issuer)
        return done.returncode, done.stdout + done.stderr

    return identity


async def newcomer(server, stack, name):
    player = await stack.enter_async_context(Player(server.url, KeyWallet()))
    await player.sign_up(name)
    return player


async def test_an_issuer_revokes_and_issues(server, stack, identity):
    aud = await newcomer(server, stack, "Aud")
    wallet = aud.wallet.address
    assert await aud.is_attested()
    status, said = await identity("revoke", f" {wallet.upper()} ")
    assert (status, said.startswith(f"Revoked the attestation of {wallet}: 0x")) == (0, True)
    assert not await aud.is_attested()
    with refused("NotAttested"):
        await aud.queue()
    status, said = await identity("show", wallet)
    assert (status, "was revoked at" in said) == (1, True)

    at_node = "--node", server.chain.node.url, "--contract", server.deployment.nightwolf
    status, said = await identity("issue", wallet, "--person", "IS 123", "--days", "2", at=at_node)
    assert (status, bool(re.match(rf"Attested {wallet} until .* UTC: 0x", said))) == (0, True)
    assert (await aud.is_attested(), (await identity("show", wallet))[0]) == (True, 0)

    await server.skip_to(await aud.now() + 48 * 3600 - 1800)
    with refused("AttestationEnding"):
        await aud.queue()
    await server.skip_to(await aud.now() + 1800)
    assert not await aud.is_attested()
    assert "expired at" in (await identity("show", wallet))[1]


async def test_a_person_is_known_however_their_reference_is_typed(server, stack, identity):
    first, second = [(await newcomer(server, stack, n)).wallet.address for n in ("Aud", "Unn")]
    assert (await identity("issue", first, "--person", "Þórdís 010190-1234"))[0] == 0
    status, said = await identity("issue", second, "--person", " ÞO\u0301RDÍS0101901234\r")
    assert (status, f"Revoke that one first. Its wallet is {first}." in said) == (1, True)


async def test_each_mistake_is_named(server, stack, identity, tmp_path):
    aud = await newcomer(server, stack, "Aud")
    wallet, other = aud.wallet.address, KeyWallet.from_file(key := tmp_path / "other.key")
    async with Player(server.url, other) as stranger:
        await stranger.faucet(1, with_gas=True)
    for expected, arguments, options in [
        ("not one of this deployment's issuers", ("issue", wallet, "--person", "a"), {"key": key}),
        ("Only the issuer", ("revoke", wallet), {"key": key}),
        ("must sign up first", ("issue", other.address, "--person", "a"), {}),
        ("has no attestation", ("revoke", other.address), {}),
        ("Say which person", ("issue", wallet, "--person", " - "), {}),
        ("checksum", ("show", wallet.swapcase()), {}),
        ("--server, or --node with --contract", ("show", wallet), {"at": ()}),
    ]:
        status, said = await identity(*arguments, **options)
        assert status
        assert expected in said
    assert await aud.is_attested()


async def test_a_player_revoked_while_queueing_is_not_seated(server, stack, identity):
    revoked, *others = await sign_up_table(stack, server.url, 14)
    waiting = asyncio.create_task(revoked.queue())
    await eventually(lambda: server.host._matchmaker.stakes)
    assert (await identity("revoke", revoked.wallet.address))[0] == 0
    seats = await asyncio.gather(*(player.queue() for player in others))
    assert {seat.view.game for seat in seats} == {1}
    with refused("NotAttested"):
        await waiting


async def test_the_local_chain_attests_one_who_signed_up_at_the_contract(server, stack, tmp_path):
    on, wallet = server.deployment, KeyWallet()
    signature = Signature.split(await sign(wallet, messages.sign_up(on, "Aud", wallet.address)))
    sender = Sender(server.chain.node, load_key(tmp_path / "oracle.key"), on.chain_id)
    await sender.send(on.on_profiles("signUp", wallet.address, "Aud", wallet.address, signature))
    player = await stack.enter_async_context(Player(server.url, wallet))
    assert not await player.is_attested()
    table = [player, *await sign_up_table(stack, server.url, 12)]
    await asyncio.gather(*(each.queue() for each in table))
    assert await player.is_attested()


async def test_under_anothers_schema_a_refused_attestation_is_not_left_alive(server):
    node, chain_id = server.chain.node, server.deployment.chain_id
    await node.request("anvil_setBalance", (key := KeyWallet()).address, hex(10**20))
    issuer, eas = Sender(node, key.key, chain_id), compiled("EAS")
    service = await node.call(server.deployment.on_identity("EAS"))
    schemas = await node.call(eas.at(service, "getSchemaRegistry"))
    register = compiled("SchemaRegistry").encode("register", "bytes32 id", f"0x{0:040}", True)
    [log] = (await issuer.transact(to_checksum_address(schemas), register))["logs"]
    arguments = server.deployment.profiles, service, HexBytes(log["topics"][1]), [key.address]
    made = await issuer.transact(None, IDENTITY.creation(*arguments))
    moved = {"identity": to_checksum_address(made["contractAddress"])}
    registry = await Registry.read(node, server.deployment.model_copy(update=moved))

    async with AsyncExitStack() as stack:
        first, second = [(await newcomer(server, stack, n)).wallet.address for n in ("Aud", "Unn")]
    uid = await registry.issue(issuer, first, person := b"\1" * 32)
    assert (await registry.latest(first)).uid == uid
    with refused("PersonHasProfile"):
        await registry.issue(issuer, second, person)
    attested = await node.logs(service, game=int(second, 16), topic=eas.topic("Attested"))
    await registry.revoke(issuer, first)
    with refused("AttestationLapsed"):
        await issuer.send(IDENTITY.at(moved["identity"], "present", attested[-1].data))
