"""What `nightwolf play --party` opens to the network, with a second loopback address as that."""

from types import SimpleNamespace

import httpx
import psutil
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from nightwolf_client import NightwolfError
from nightwolf_client.cli import party
from tests.running import PARTY, free_port, nightwolf, nightwolf_party

pytestmark = pytest.mark.anyio
CLOSED = (
    *("/_stcore/metrics", "//_stcore/metrics", "/static/../_stcore/metrics", "/auth/login"),
    *("/_stcore/script-health-check", "/media/a.png", "/app/static/a", "/rpc", "/deployment"),
)


async def test_only_the_page_is_on_the_network_and_only_for_the_invited(tmp_path):
    port = free_port()
    origin, home = f"http://{PARTY}:{port}", f"127.0.0.1:{port}"
    async with (
        nightwolf_party(tmp_path, port) as (link, family),
        httpx.AsyncClient(base_url=origin, trust_env=False) as phone,
    ):
        sockets = [each for process in family for each in process.net_connections()]
        listening = [each.laddr for each in sockets if each.status == psutil.CONN_LISTEN]
        assert [each for each in listening if each.ip != "127.0.0.1"] == [(PARTY, port)]
        assert all(link[-32:] not in " ".join(process.cmdline()) for process in family)

        for path in ("/", "/?party=", "/?party=é", link[:-1], "/_stcore/health", "/art/icon.svg"):
            assert "by invitation" in (await phone.get(path)).text
        assert (await phone.get("/", headers={"host": home})).status_code == 403
        assert not phone.cookies

        page = await phone.get(link, follow_redirects=True)
        assert (page.status_code, page.url) == (200, f"{origin}/")
        for path in CLOSED:
            assert (await phone.get(origin + path)).status_code == 403, path
        for header in ({"host": "other.example"}, {"origin": "http://other.example"}):
            assert (await phone.get("/", headers=header)).status_code == 403

        def live(path, cookies, origin=origin):
            cookie = {"cookie": "; ".join(f"{name}={phone.cookies[name]}" for name in cookies)}
            url = f"ws://{PARTY}:{port}{path}"
            return connect(url, origin=origin, additional_headers=cookie, proxy=None)

        async with live("/live/wallet", phone.cookies) as socket:
            assert "Connect a wallet" in await socket.recv()
            await socket.send(b"not text")
            assert "did not understand" in await socket.recv()
        for path in ("/live/wallet", "/live/1", "/_stcore/stream"):
            for stranger in (["nightwolf_guest"],), (phone.cookies, "http://other.example"):
                with pytest.raises(InvalidStatus, match="403"):
                    await live(path, *stranger)


def interfaces(monkeypatch, **addresses):
    adapters = [
        SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()
    ]
    monkeypatch.setattr(party.ifaddr, "get_adapters", lambda: adapters)


def test_the_address_is_on_the_home_network_and_never_a_public_one(monkeypatch):
    others = {"lo": "127.0.0.1", "eth0": "203.0.113.5", "eth1": ("fe80::1", 0, 2)}
    interfaces(
        monkeypatch, **others, virbr0="192.168.122.1", wlan0="10.0.0.7", docker0="172.17.0.1"
    )
    assert party.find_address() == "10.0.0.7"
    interfaces(monkeypatch, **others)
    with pytest.raises(NightwolfError, match="on no local network"):
        party.find_address()


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("0.0.0.0", "not this machine's address on a local network"),
        ("127.0.0.1", "not this machine's address on a local network"),
        ("my laptop", "as four numbers"),
        (" 192.0.2.77 ", "does not have the address 192.0.2.77."),
    ],
)
def test_an_address_that_cannot_be_used_gets_one_line(tmp_path, typed, reason):
    options = "--no-browser", "--port", str(free_port()), "--data-dir", tmp_path
    done = nightwolf("play", "--party", "--address", typed, *options)
    [line] = done.stderr.splitlines()
    assert reason in line
