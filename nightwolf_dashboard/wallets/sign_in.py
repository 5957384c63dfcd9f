"""Sign-in with Ethereum (EIP-4361), which ties a browser's cookie to a wallet."""

import asyncio
import importlib
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError

from nightwolf_client import NightwolfError
from nightwolf_dashboard.wallets.provider import NOT_ITS_SIGNATURE, Provider

_LIFETIME = timedelta(days=30)
_STATEMENT = "Sign in to Nightwolf. This costs nothing, and moves no tokens."


class SignIn(BaseModel):
    account: str
    provider: str
    expiry: datetime

    @classmethod
    def read(cls, path: Path) -> Self | None:
        try:
            saved = cls.model_validate_json(path.read_bytes())
        except (FileNotFoundError, ValidationError):  # One that a crash cut short is asked again.
            return None
        return saved if datetime.now(UTC) < saved.expiry else None


async def sign_in(provider: Provider, host: str) -> SignIn:
    """The message is made, signed and checked in this one call, so none can be replayed."""
    async with provider.tab.asking("Sign in. This costs nothing, and moves no tokens."):
        # The library takes a second to load, which guests and running games need not wait for.
        loading = asyncio.create_task(asyncio.to_thread(importlib.import_module, "siwe"))
        account = await provider.unlock()
        await provider.switch_chain()
        await loading
        import siwe

        now = datetime.now(UTC)
        message = siwe.SiweMessage(
            domain=host,
            address=account,
            statement=_STATEMENT,
            uri=f"http://{host}",
            version="1",
            chain_id=provider.deployment.chain_id,
            nonce=siwe.generate_nonce(),
            issued_at=siwe.ISO8601Datetime.from_datetime(now),
            expiration_time=siwe.ISO8601Datetime.from_datetime(now + _LIFETIME),
        )
        signature = await provider.sign_text(account, message.prepare_message())
    try:
        message.verify(signature)
    except siwe.VerificationError:
        raise NightwolfError(NOT_ITS_SIGNATURE) from None
    return SignIn(account=account, provider=provider.name, expiry=now + _LIFETIME)
