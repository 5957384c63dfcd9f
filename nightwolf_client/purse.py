"""A wallet's tokens in the Treasury and in lobbies. The wallet signs, and someone else may send."""

import secrets
from collections.abc import Awaitable, Callable

from nightwolf_client.chain import messages
from nightwolf_client.chain.contracts import Call
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.money import Account, Payment
from nightwolf_client.chain.node import Node
from nightwolf_client.chain.structs import ONE_TOKEN, Signature
from nightwolf_client.errors import Refused
from nightwolf_client.wallet import Wallet, sign

Send = Callable[[Call], Awaitable[None]]
"""Gets a call mined: through the server, or with a payer's own gas."""

_SIGNATURE_LIFETIME = 900


class Purse:
    def __init__(self, node: Node, deployment: Deployment, wallet: Wallet, send: Send) -> None:
        self.node, self.deployment, self.wallet, self.send = node, deployment, wallet, send

    async def expiry(self) -> int:
        """For a signature that is to be used at once."""
        return await self.node.now() + _SIGNATURE_LIFETIME

    async def sign(self, message: messages.TypedData) -> Signature:
        return Signature.split(await sign(self.wallet, message))

    async def payment(self, to: str, amount: int, purpose: bytes) -> Payment:
        """Tokens that only the contract at `to` can take, and only for this purpose."""
        await self._check_balance(amount)
        wallet, expiry, salt = self.wallet.address, await self.expiry(), secrets.token_bytes(32)
        message = messages.payment(
            self.deployment, wallet, to, amount, expiry, purpose=purpose, salt=salt
        )
        return Payment(wallet, expiry, salt, await self.sign(message))

    # The deposit

    async def account(self) -> Account:
        on, wallet = self.deployment, self.wallet.address
        return Account(*await self.node.call(on.on_treasury("accountOf", wallet)))

    async def deposit(self, amount: int) -> None:
        on, wallet = self.deployment, self.wallet.address
        if amount == 0:
            raise Refused("NoAmount")
        await self._check_balance(amount)
        nonce, expiry = await self.node.call(on.on_token("nonces", wallet)), await self.expiry()
        permit = await self.sign(messages.permit(on, wallet, amount, nonce, expiry))
        await self.send(on.on_treasury("deposit", wallet, amount, expiry, permit))

    async def give_notice(self, amount: int) -> None:
        on, wallet = self.deployment, self.wallet.address
        nonce, expiry = await self.node.call(on.on_treasury("nonces", wallet)), await self.expiry()
        signature = await self.sign(messages.notice(on, amount, nonce, expiry))
        await self.send(on.on_treasury("giveNotice", wallet, amount, expiry, signature))

    async def withdraw(self) -> int:
        account = await self.account()
        await self.send(self.deployment.on_treasury("withdraw", self.wallet.address))
        return min(account.noticed, account.deposit)

    # Lobbies

    async def post(self, lobby: int, terms: bytes, amount: int) -> None:
        payment = await self._to_lobby(terms, amount, is_bond=False)
        await self.send(self.deployment.on_lobbies("post", lobby, amount, payment))

    async def post_bond(self, lobby: int, terms: bytes) -> None:
        on = self.deployment
        if not await self.node.call(on.on_lobbies("hasBond", lobby, self.wallet.address)):
            payment = await self._to_lobby(terms, ONE_TOKEN, is_bond=True)
            await self.send(on.on_lobbies("postBond", lobby, payment))

    async def take_back(self, lobby: int) -> None:
        on, wallet = self.deployment, self.wallet.address
        nonce = await self.node.call(on.on_lobbies("nonces", wallet))
        signature = await self.sign(messages.take_back(on, lobby, nonce))
        await self.send(on.on_lobbies("takeBack", lobby, wallet, signature))

    async def _to_lobby(self, terms: bytes, amount: int, *, is_bond: bool) -> Payment:
        if amount == 0:
            raise Refused("NoAmount")
        purpose = messages.lobby_purpose(terms, is_bond=is_bond)
        return await self.payment(self.deployment.lobbies, amount, purpose)

    async def _check_balance(self, amount: int) -> None:
        """Before the wallet is asked to sign in vain."""
        held = await self.node.call(self.deployment.on_token("balanceOf", self.wallet.address))
        if held < amount:
            raise Refused("ERC20InsufficientBalance")
