"""A browser wallet as strict as an extension, which keeps count of its prompts."""

import asyncio
import json
from pathlib import Path

from eth_account import Account
from eth_account.messages import encode_defunct
from playwright.async_api import expect

from nightwolf_client import KeyWallet
from tests.browser.tapping import press

ANNOUNCE = Path(__file__).with_name("wallet.js").read_text()
LOCAL = 31_337


class Rejected(Exception):
    pass


class Extension:
    def __init__(self, name="Amulet", wallet=None, chain=LOCAL):
        self.name, self.wallet, self.chain = name, wallet or KeyWallet(), chain
        self.chains = {chain}
        self.is_unlocked = False
        self.prompts, self.signed = [], []
        self.errors = []
        """Thrown at the next prompts, one each. `None` lets one pass."""
        self.attentive = asyncio.Event()
        """While it is clear, prompts go unanswered."""
        self.attentive.set()
        self._binding = f"wallet{id(self)}"

    async def install(self, page):
        self._context = page.context
        await page.context.expose_binding(self._binding, self._request)
        options = json.dumps({"name": self.name, "binding": self._binding})
        await page.context.add_init_script(f"({ANNOUNCE})({options})")
        return self

    async def choose(self, page):
        await page.locator(".chip").click()
        await press(page, self.name)

    async def sign_in(self, page):
        """Afterwards `prompts` starts from nothing."""
        async with page.expect_event("load"):
            await self.choose(page)
        await expect(page.locator(".chip")).to_contain_text(self.wallet.address[:6])
        self.prompts.clear()

    async def change(self, wallet=None):
        """To another account, or with none to locked."""
        self.wallet, self.is_unlocked = wallet or self.wallet, wallet is not None
        for page in self._context.pages:
            emit = f"(accounts) => {self._binding}Emit('accountsChanged', accounts)"
            await page.evaluate(emit, self._accounts())

    async def sign_typed_data(self, message):
        return await self.wallet.sign_typed_data(message)

    def _accounts(self):
        return [self.wallet.address.lower()] if self.is_unlocked else []

    async def _request(self, source, call):
        try:
            return {
                "result": await self._carry_out(
                    source["page"], call["method"], *call.get("params", ())
                )
            }
        except Rejected as rejected:
            return {"error": rejected.args[0]}

    async def _prompt(self, page, what):
        self.prompts.append(what)
        self.last_page = page
        await self.attentive.wait()
        if self.errors and (error := self.errors.pop(0)):
            raise Rejected(error)

    async def _carry_out(self, page, method, *params):
        match method, params:
            case "eth_accounts", ():
                return self._accounts()
            case "eth_chainId", ():
                return hex(self.chain)
            case "eth_requestAccounts", ():
                await self._prompt(page, "unlock")
                self.is_unlocked = True
                return self._accounts()
            case "wallet_switchEthereumChain", [{"chainId": chain}]:
                if int(chain, 16) not in self.chains:
                    raise Rejected({"code": 4902, "message": "Unrecognized chain"})
                await self._prompt(page, "switch")
                self.chain = int(chain, 16)
            case "wallet_addEthereumChain", [{"chainId": chain, "rpcUrls": [_]}]:
                await self._prompt(page, "add chain")
                self.chains.add(int(chain, 16))
            case "personal_sign", [text, account] if account.lower() in self._accounts():
                await self._prompt(page, "sign in")
                self.signed.append(bytes.fromhex(text[2:]).decode())
                signed = Account.sign_message(encode_defunct(hexstr=text), self.wallet.key)
                return signed.signature.to_0x_hex()
            case "eth_signTypedData_v4", [account, text] if account.lower() in self._accounts():
                message = json.loads(text, parse_int=lambda digits: int(float(digits)))  # As JS.
                if message["domain"]["chainId"] != self.chain:
                    raise Rejected({"code": -32603, "message": "Not the active chain"})
                await self._prompt(page, message["primaryType"])
                self.signed.append(message)
                return f"0x{(await self.sign_typed_data(message)).hex()}"
            case _:
                raise Rejected({"code": 4100, "message": f"Not authorized: {method}"})
        return None
