"""Guest wallets: keys that the dashboard holds for each browser, on the local chain only."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import Protocol, TypeVar

from nightwolf_client import KeyWallet, NightwolfError, Player

_T = TypeVar("_T")

Visit = Callable[[], AbstractAsyncContextManager[Player]]
"""`Guests.player`, for one guest."""


class AsGuest(Protocol):
    """`Guests.run`, for one guest."""

    def __call__(self, work: Callable[[Player], Awaitable[_T]]) -> _T: ...


class Guests:
    """All of a guest's state is on disk, so a reload or a restart loses nothing."""

    loop: asyncio.AbstractEventLoop

    def __init__(self, server: str, folder: Path) -> None:
        self._server, self._folder = server, folder

    @asynccontextmanager
    async def player(self, token: str) -> AsyncIterator[Player]:
        folder = self._folder / hashlib.sha256(token.encode()).hexdigest()
        wallet = KeyWallet.from_file(folder / "wallet.key")
        async with Player(self._server, wallet, folder=folder) as player:
            if not player.deployment.is_local:
                raise NightwolfError("Guest wallets play on the local chain only.")
            yield player

    def run(self, token: str, work: Callable[[Player], Awaitable[_T]]) -> _T:
        """Does `work` as a guest, for a Streamlit script, which has a thread of its own."""

        async def as_guest() -> _T:
            async with self.player(token) as player:
                return await work(player)

        return asyncio.run_coroutine_threadsafe(as_guest(), self.loop).result()


async def introduce(player: Player, name: str | None) -> None:
    """Signs a newcomer up, unless another tab has just done so."""
    if name is not None and await player.profile() is None:
        await player.sign_up(name)
