"""Browser wallets: choosing one, signing in, and all that can go wrong at a prompt."""

import asyncio
import json
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest
from playwright.async_api import expect
from siwe import SiweMessage

from nightwolf_client import KeyWallet, parse_tokens
from nightwolf_client.scenario.seating import queue_up, sign_up_table
from tests.browser.tapping import PHONE, open_tab, press, shows, use_purse
from tests.browser.wallet import LOCAL, Extension
from tests.playing import eventually

pytestmark = pytest.mark.anyio
DECLINED = {"code": 4001, "message": "User rejected the request."}


async def deposit(page, amount="1"):
    await use_purse(page, "Deposit", amount)


async def has_deposit(page, amount):
    await expect(page.get_by_test_id("stMetricValue").nth(1)).to_have_text(amount)


@pytest.fixture
async def wallet(page, sign_in):
    wallet = await sign_in(page, "Unn")
    async with wallet.player() as player:
        await player.faucet("10")
    return wallet


async def test_a_guest_picks_one_of_two_wallets_and_later_signs_out(page, url, new_guests, visit):
    (guest,), frames = await new_guests(["Guest"]), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda each: frames.append(each)))
    other = await Extension("<b>Other</b>").install(page)
    wallet = await Extension(chain=1).install(page)
    await page.set_viewport_size(PHONE)
    await visit(guest)
    await page.locator(".chip").click()
    await expect(page.locator(".providers button")).to_have_text(["<b>Other</b>", "Amulet"])
    await page.keyboard.press("Escape")

    wallet.errors = [DECLINED]
    await wallet.choose(page)
    await shows(page.locator(".wallet .refusal"), "You declined in your wallet")
    async with page.expect_event("load"):
        await wallet.choose(page)
    assert wallet.prompts == ["unlock", "unlock", "add chain", "switch", "sign in"]
    message = SiweMessage.from_message(wallet.signed[0])
    assert (message.uri, message.address, message.chain_id) == (url, wallet.wallet.address, LOCAL)
    assert other.prompts == []
    assert frames
    assert wallet.wallet.key.hex() not in str(frames)

    await page.get_by_label("Your name").fill("Aud")
    await press(page, "Take a seat")
    await shows(page.locator(".queue"), "Waiting for a table")
    await press(page, "Leave the queue")
    await expect(page.get_by_text("Welcome back, Aud.")).to_be_visible()
    assert wallet.prompts[5:] == ["SignUp", "Ticket"]
    await page.locator(".chip").click()
    await press(page, "Sign out")
    await expect(page.get_by_text("Welcome back, Guest.")).to_be_visible()


async def test_another_keys_signature_signs_nobody_in(page, url):
    wallet = await Extension().install(page)
    wallet.wallet.key = KeyWallet().key
    await page.goto(url)
    await wallet.choose(page)
    await shows(page.locator(".wallet .refusal"), "not this account's own signature")
    await page.reload()
    await expect(page.locator(".chip")).to_have_text("Connect a wallet")


async def test_each_trouble_at_a_prompt_gets_its_reason_and_costs_nothing(page, wallet):
    refusal, note = page.get_by_role("tabpanel").get_by_role("alert"), page.locator(".wallet .note")
    for error, reason in [
        (DECLINED, "You declined in your wallet"),
        ({"code": -32002}, "already showing a request"),
        ({"message": "Ledger ![x](http://other.example/x.png)"}, "failed: Ledger ![x](http://"),
    ]:
        wallet.errors = [error]
        await deposit(page)
        await shows(refusal, reason)

    wallet.chain, wallet.errors = 1, [DECLINED]
    await deposit(page)
    await shows(refusal, f"on another network. Switch it to chain {LOCAL}")

    own = wallet.wallet
    await wallet.change(KeyWallet())
    await shows(note, f"has changed to {wallet.wallet.address[:6]}")
    await deposit(page)
    await shows(refusal, f"Switch it back to {own.address[:6]}")
    await wallet.change(own)
    await expect(note).to_be_empty()

    wallet.attentive.clear()
    await deposit(page, "3")
    await shows(page.get_by_role("dialog"), "Move 3 tokens from your wallet to your deposit.")
    await press(page, "Cancel")
    await shows(refusal, "You cancelled")
    wallet.attentive.set()

    await wallet.change()
    await shows(note, "Your wallet is locked")
    wallet.prompts.clear()
    await deposit(page, "1.000000000000000001")
    await has_deposit(page, "1")
    assert wallet.prompts == ["unlock", "Permit"]
    async with wallet.player() as player:
        assert (await player.account()).deposit == 10**18 + 1


async def test_a_change_of_account_is_followed_by_every_tab(page, url, wallet):
    second = await page.context.new_page()
    await second.goto(url)
    await deposit(second)
    await has_deposit(second, "1")
    assert (wallet.prompts, wallet.last_page) == (["Permit"], second)
    await deposit(page)
    await has_deposit(page, "2")
    assert (wallet.prompts, wallet.last_page) == (["Permit"] * 2, page)

    await wallet.change(KeyWallet())
    await wallet.sign_in(page)
    await shows(second.locator(".chip"), wallet.wallet.address[:6])
    await expect(second.get_by_label("Your name")).to_be_visible()


async def test_one_ticket_outlasts_a_reload_and_a_second_tab(page, url, server, stack, wallet):
    second = await page.context.new_page()
    await second.goto(url)
    await expect(second.get_by_text("Welcome back")).to_be_visible()
    await press(page, "Take a seat")
    await shows(page.locator(".queue"), "A Standard game starts when thirteen are waiting.")
    await press(second, "Take a seat")
    await page.goto(url)
    for each in (page, second):
        await shows(each.locator(".queue"), "Waiting for a table")

    await queue_up(await sign_up_table(stack, server.url, 12), None, reentry=False)
    you = await page.locator(".seat.you .name").text_content()
    await expect(second.locator(".seat.you .name")).to_have_text(you)
    assert wallet.prompts == ["Ticket"]


async def test_an_outside_wallet_signs_a_deposit_and_a_ticket(page, server, stack, sign_in):
    class Outside(Extension):
        async def sign_typed_data(self, message):
            params = self.wallet.address, json.dumps(message)
            call = json.dumps({"method": "eth_signTypedData_v4", "params": params})
            node.stdin.write(f"{call}\n".encode())
            return bytes.fromhex(json.loads(await node.stdout.readline())[2:])

    wallet, stake = Outside(), "1.234567890123456789"
    script = Path(__file__).with_name("outside-wallet.cjs")
    arguments = script, f"0x{wallet.wallet.key.hex()}", str(LOCAL), f"{server.url}/rpc"
    node = await asyncio.create_subprocess_exec("node", *arguments, stdin=PIPE, stdout=PIPE)
    stack.push_async_callback(node.communicate, b"")
    stack.callback(node.terminate)
    await sign_in(page, "Unn", wallet)
    async with wallet.player() as player:
        await player.faucet("2")
    await deposit(page, "2")
    await has_deposit(page, "2")
    await (await open_tab(page, "Staked")).get_by_label("Stake, in tokens").fill(stake)
    await press(page, "Stake and sit down")
    await queue_up(await sign_up_table(stack, server.url, 12), parse_tokens(stake), reentry=False)
    await expect(page.locator(".seat")).to_have_count(13)
    assert wallet.prompts == ["Permit", "Ticket"]
    assert wallet.signed[-1]["message"]["mode"] == "Staked"


async def test_another_chain_has_no_guests_and_no_faucet(page, server, url, tmp_path):
    server.host.deployment = server.deployment.model_copy(update={"chain_id": 10})
    wallet = await Extension(chain=1).install(page)
    await page.goto(url)
    await press(page, "Take a seat")
    await expect(page.get_by_text("Connect a wallet to play here.")).to_be_visible()
    purse = await open_tab(page, "Purse")
    await expect(purse.get_by_role("button")).to_have_text(["Deposit", "Give notice"])
    assert list(tmp_path.rglob("*.key")) == []
    await wallet.choose(page)
    await shows(page.locator(".wallet .refusal"), "Switch it to chain 10")
    assert "add chain" not in wallet.prompts


@pytest.mark.usefixtures("wallet")
async def test_a_ticket_gives_way_to_other_terms_and_ends_with_its_sign_in(page, url, server):
    queue = server.host._matchmaker
    await deposit(page, "5")
    await has_deposit(page, "5")
    await (await open_tab(page, "Staked")).get_by_label("Stake, in tokens").fill("5")
    await press(page, "Stake and sit down")
    await shows(page.locator(".queue"), "A Staked game at 5 tokens")
    await page.goto(f"{url}/?hall")
    await expect(page.get_by_text("You are waiting for a table.")).to_be_visible()
    await press(page, "Take a seat")
    await shows(page.locator(".queue"), "A Standard game")
    await eventually(lambda: queue.stakes == {0})
    await page.locator(".chip").click()
    await press(page, "Sign out")
    await eventually(lambda: not queue.stakes)


async def test_a_host_who_declines_the_ticket_still_gets_to_the_lobby(page, wallet):
    wallet.errors = [None, DECLINED]
    await open_tab(page, "Friendly")
    await press(page, "Open the lobby")
    await press(page, "Join")
    await expect(page.locator("li .name")).to_have_text(["Unn"])
    assert wallet.prompts == ["Order", "Ticket", "Ticket"]
