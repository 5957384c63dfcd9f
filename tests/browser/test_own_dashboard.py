"""`nightwolf dashboard`, against a server that someone else runs."""

import pytest
from playwright.async_api import expect

from nightwolf_client import house_rules
from tests.browser.tapping import open_tab, press, shows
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
