"""An Ape account as a wallet. It is taken by its shape, so that nothing here imports Ape."""

from contextlib import suppress
from typing import Any, Protocol, runtime_checkable

import click
from eth_account.messages import SignableMessage, encode_typed_data

from nightwolf_client.chain.messages import TypedData
from nightwolf_client.console.backstage import Backstage
from nightwolf_client.errors import NightwolfError


@runtime_checkable
class ApeAccount(Protocol):
    @property
    def address(self) -> str: ...

    def sign_message(self, msg: SignableMessage) -> Any:
        """A signature with `encode_rsv`, or `None` if the account's owner says no."""


class ApeWallet:
    def __init__(self, account: ApeAccount, backstage: Backstage) -> None:
        if not isinstance(account, ApeAccount):
            raise NightwolfError("Give an Ape account, such as accounts.test_accounts[0].")
        self.address = str(account.address)
        self._account, self._backstage = account, backstage

    async def sign_typed_data(self, message: TypedData) -> bytes:
        return await self._backstage.in_front(lambda: self._sign(message))

    def _sign(self, message: TypedData) -> bytes:
        if hasattr(self._account, "keyfile"):  # Ape's own prompt shows only the message's hashes.
            fields = (f"  {name}: {value!r}" for name, value in message["message"].items())
            click.echo(
                "\n".join([f"Nightwolf asks you to sign: {message['primaryType']}", *fields])
            )
        with suppress(click.Abort):
            if signature := self._account.sign_message(encode_typed_data(full_message=message)):
                return bytes(signature.encode_rsv())
        raise NightwolfError("The account did not sign. Try again when you are ready.")
