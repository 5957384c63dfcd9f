"""One open page, through which Python calls that browser's wallets (EIP-1193)."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from pydantic import BaseModel

from nightwolf_client import NightwolfError

PATIENCE = 300
"""Seconds that a person has to answer their wallet."""
DECLINED = 4001
_REASONS = {
    DECLINED: "You declined in your wallet, so nothing was signed. Try again when you are ready.",
    4100: "Your wallet is locked, or not connected to this page. Unlock it, and try again.",
    4900: "Your wallet is offline. Check it, and try again.",
    -32002: "Your wallet is already showing a request. Answer that, and try again.",
}


class Failure(BaseModel):
    """Not every wallet gives a code."""

    code: int | None = None
    message: str = ""


class WalletError(NightwolfError):
    def __init__(self, failure: Failure) -> None:
        self.code = failure.code
        said = " ".join(failure.message.split())[:120].rstrip(".") or "no reason given"
        super().__init__(_REASONS.get(self.code or 0, f"Your wallet failed: {said}. Try again."))


class Tab:
    def __init__(self) -> None:
        self.touched = time.monotonic()
        self.changed = asyncio.Event()
        self.purpose = ""
        """What the wallet is being asked for, in a sentence."""
        self.request: dict[str, Any] | None = None
        """The call that the page is to make, once for each id."""
        self._reply: asyncio.Future[Any] | None = None

    @asynccontextmanager
    async def asking(self, purpose: str) -> AsyncIterator[None]:
        if self.purpose:
            raise WalletError(Failure(code=-32002))
        self.purpose = purpose
        try:
            async with asyncio.timeout(PATIENCE):
                yield
        except TimeoutError:
            raise NightwolfError("Your wallet did not answer. Open it, and try again.") from None
        finally:
            self.purpose, self.request = "", None
            self.changed.set()

    async def call(self, provider: str, method: str, *params: object) -> Any:
        """`provider` is a wallet's reverse domain name (EIP-6963)."""
        self._reply = asyncio.get_running_loop().create_future()
        call = {"method": method, "params": params}
        self.request = {"id": secrets.token_hex(8), "provider": provider, "call": call}
        self.changed.set()
        return await self._reply

    def answer(self, request: str, result: object, failure: Failure | None) -> None:
        if self.request and self.request["id"] == request:
            self._settle(WalletError(failure) if failure else result)

    def give_up(self) -> None:
        """A signature that comes later is thrown away."""
        self._settle(NightwolfError("You cancelled, so nothing was sent. Try again when you like."))

    def _settle(self, outcome: object) -> None:
        if self._reply is None or self._reply.done():
            return
        if isinstance(outcome, NightwolfError):
            self._reply.set_exception(outcome)
        else:
            self._reply.set_result(outcome)
