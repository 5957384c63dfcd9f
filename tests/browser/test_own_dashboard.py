"""`nightwolf dashboard`, against a server that someone else runs."""

from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from nightwolf_client import house_rules
from nightwolf_client.processes import listen
from nightwolf_client.scenario.seating import sign_up_table
from nightwolf_client.server.local import serve_on
from nightwolf_client.server.local_chain import local_chain
from nightwolf_dashboard.visits import Visitors
from tests.browser.tapping import open_tab, press, say, shows
from tests.playing import seat_friendly
from tests.running import free_port, nightwolf, running

pytestmark = pytest.mark.anyio


async def test_a_player_joins_a_friends_lobby_from_their_own_page(
    page, server, new_guests, tmp_path
):
    (host,), port = await new_guests(["Aud"]), free_port()
    lobby = await host.host(house_rules(seats=7))
    options = "--no-browser", "--port", str(port), "--data-dir", tmp_path / "own"
    async with running("dashboard", "--server", f" {server.url.upper()}/ ", *options):
        await page.goto(f"http://127.0.0.1:{port}")
        form = await open_tab(page, "Friendly")
        link = f"http://elsewhere.example/?party={'a' * 32}&lobby={lobby.invitation}"
        await form.get_by_label("Invited?").fill(link)
        await press(page, "Go to the lobby")
        await page.get_by_label("Your name").fill("Egil")
        await press(page, "Join")
        await shows(page.locator(".prompt"), "You have a place.")
    assert [member.name for member in (await lobby.refresh()).members] == ["Egil"]
    await shows(page.locator(".lobby .refusal"), "Nightwolf is not answering")
    async with running("dashboard", "--server", server.url.removeprefix("http://"), *options):
        await expect(page.locator(".lobby .refusal")).to_be_empty()
        await press(page, "Give up my place")
        await shows(page.locator(".count"), "0 of 7")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("127.0.0.1:{}", "No Nightwolf server answers at http://"), ("a b", "Give the server's")],
)
def test_a_wrong_server_gets_one_line(tmp_path, typed, reason):
    options = "--no-browser", "--port", str(free_port()), "--data-dir", tmp_path
    done = nightwolf("dashboard", "--server", typed.format(free_port()), *options)
    [line] = done.stderr.splitlines()
    assert (done.returncode, reason in line) == (1, True)


async def test_a_table_says_when_its_server_is_down_and_comes_back_with_it(page, tmp_path):
    port, server_port, token = free_port(), free_port(), "a" * 64
    url, own = f"http://127.0.0.1:{port}", tmp_path / "dashboards" / "at-127.0.0.1"
    options = "--no-browser", "--port", str(port), "--data-dir", tmp_path
    await page.context.add_cookies([{"name": "nightwolf_guest", "value": token, "url": url}])
    second = await page.context.new_page()
    async with local_chain(None, lambda _: None) as chain, AsyncExitStack() as dashboard:
        async with serve_on(chain, listen(server_port)) as server, AsyncExitStack() as stack:
            me = await stack.enter_async_context(Visitors(server.url, own).player(token))
            await me.sign_up("Unn")
            await seat_friendly(server, stack, [me, *await sign_up_table(stack, server.url, 6)])
            await dashboard.enter_async_context(
                running("dashboard", "--server", server.url, *options)
            )
            await page.goto(url)
            await shows(page.locator(".seat.you"), "Unn")
        await second.goto(url)
        for tab in (page, second):
            await expect(tab.get_by_text("server is not answering").first).to_be_visible()
        async with serve_on(chain, listen(server_port)):
            await expect(page.locator(".game .refusal")).to_be_empty()
            await say(page, "Still here")
            await shows(second.get_by_role("log"), "Still here")
