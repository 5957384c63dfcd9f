"""The server's routes, given what no client of ours would send."""

import json

import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosedError

from nightwolf_client import KeyWallet, house_rules
from nightwolf_client.invitations import Create
from nightwolf_client.scenario.seating import sign_up_table
from tests.playing import refused

pytestmark = pytest.mark.anyio


@pytest.fixture
async def http(server):
    async with httpx.AsyncClient(base_url=server.url, trust_env=False) as http:
        yield http


def seat_socket(server):
    return connect(server.url.replace("http", "ws") + "/seat", proxy=None)


async def test_the_rpc_route_has_no_method_that_rewrites_the_chain(http):
    reply = await http.post("/rpc", json={"jsonrpc": "2.0", "id": 7, "method": "eth_chainId"})
    assert reply.json() == {"jsonrpc": "2.0", "id": 7, "result": hex(31337)}
    before = (await http.post("/rpc", json={"id": 0, "method": "eth_blockNumber"})).json()
    methods = [
        "evm_mine",
        "anvil_dumpState",
        "eth_sendTransaction",
        "debug_traceCall",
        "eth_blockNumber",
    ]
    replies = (await http.post("/rpc", json=[{"id": 0, "method": m} for m in methods])).json()
    assert [reply["error"]["code"] for reply in replies if "error" in reply] == [-32601] * 4
    assert before in replies


async def test_a_call_cannot_ask_for_more_gas(http):
    give_gas_left = "0x5a5f5260205ff3"
    params = [{"data": give_gas_left, "gas": hex(6 * 10**9)}, "latest"]
    reply = await http.post("/rpc", json={"method": "eth_call", "params": params})
    assert 900_000 < int(reply.json()["result"], 16) < 1_000_000


async def test_a_call_with_no_id_is_answered(http):
    reply = await http.post("/rpc", json={"method": "eth_chainId"})
    assert reply.json()["result"] == hex(31337)


async def test_the_chain_has_no_unlocked_account_and_no_open_cors(server, http):
    node = server.chain.node
    assert await node.request("eth_accounts") == []
    asking = {"origin": "http://other.example", "access-control-request-method": "POST"}
    assert (
        "access-control-allow-origin" not in (await http.options(node.url, headers=asking)).headers
    )


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/rpc", b"{", 422),
        ("/rpc", json.dumps([{"method": "eth_chainId"}] * 101).encode(), 422),
        ("/relay", b'{"to": "0x1", "data": "\\ud83d"}', 422),
        ("/relay", b" " * 40_000, 413),
    ],
    ids=["broken", "too many", "wrong fields", "too large"],
)
async def test_a_bad_request_is_refused(http, path, body, status):
    response = await http.post(path, content=body, headers={"content-type": "application/json"})
    assert response.status_code == status


async def test_another_host_name_is_refused(http):
    assert (await http.get("/deployment", headers={"host": "other.example"})).status_code == 400


@pytest.mark.parametrize("frame", ["{}", "not JSON", b"binary"])
async def test_a_malformed_frame_is_dismissed(server, frame):
    async with seat_socket(server) as socket:
        await socket.recv()
        await socket.send(frame)
        assert json.loads(await socket.recv()) == [{"type": "dismissed", "refusal": "BadRequest"}]


async def test_an_oversized_frame_closes_the_socket(server):
    async with seat_socket(server) as socket:
        await socket.recv()
        await socket.send(" " * 40_000)
        with pytest.raises(ConnectionClosedError, match="1009"):
            await socket.recv()


async def test_a_connection_makes_a_hundred_requests_in_ten_seconds(cast):
    for _ in range(99):  # Joining was the first.
        await cast.i1.ready(False)
    with refused("TooFast"):
        await cast.i1.ready(False)


async def test_the_server_sends_no_call_that_would_use_its_own_powers(server, http):
    on, oracle = server.deployment, server.host._courier._sender.address
    calls = [
        on.on_treasury("removeBond", 1),
        on.on_token("transfer", KeyWallet().address, 0),
        on.on_lobbies("create", 9, oracle, house_rules()),
        on.on_game("open", 9, 0, bytes(260), bytes(32)),
        on.on_treasury("withdraw", oracle)._replace(address=KeyWallet().address),
    ]
    bodies = [{"to": call.address, "data": call.data.hex()} for call in calls]
    padded = on.on_treasury("withdraw", oracle).data + bytes(2_000)
    for body in (*bodies, {"to": on.treasury, "data": padded.hex()}):
        assert (await http.post("/relay", json=body)).json()["refusal"] == "NotRelayed"


@pytest.mark.rule("M3")
async def test_the_server_opens_no_lobby_with_impossible_rules(server, stack):
    [player] = await sign_up_table(stack, server.url, 1)
    for changes, name in [
        ({"nightwolves": 7}, "TooManyNightwolves"),
        ({"vote": 2**99}, "BadLength"),
    ]:
        with refused(name):
            await player._lobby("0" * 32)._order(Create(rules=house_rules()._replace(**changes)))
    assert server.host.games.store.lobbies() == []
