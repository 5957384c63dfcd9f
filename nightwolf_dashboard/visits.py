"""Who is at each browser: a wallet that has signed in, or on the local chain a guest."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlencode

from nightwolf_client import Deployment, KeyWallet, NightwolfError, Player, Wallet
from nightwolf_dashboard.party import Party
from nightwolf_dashboard.wallets.provider import Provider
from nightwolf_dashboard.wallets.sign_in import SignIn
from nightwolf_dashboard.wallets.signers import BrowserWallet, Onlooker
from nightwolf_dashboard.wallets.tab import Tab

_T = TypeVar("_T")
_TIME_TO_CONNECT = 10


class Visitors:
    """What the dashboard's browsers share. Keys and sign-ins are on disk, and outlast a restart."""

    loop: asyncio.AbstractEventLoop

    def __init__(self, server: str, folder: Path, party: Party | None = None) -> None:
        self.server, self.folder, self.party = server, folder, party
        self.tabs: dict[Tab, str] = {}
        """Each open page, and its browser's cookie."""
        self._deployment: Deployment | None = None

    async def deployment(self) -> Deployment:
        if self._deployment is None:
            async with Player(self.server, Onlooker()) as onlooker:
                self._deployment = onlooker.deployment
        return self._deployment

    def link(self, place: Mapping[str, str], host: str) -> str:
        """An address to pass on. At a party it carries the invitation, and opens on a phone."""
        return self.party.link(place) if self.party else f"http://{host}/?{urlencode(place)}"

    def player(self, token: str) -> AbstractAsyncContextManager[Player]:
        return Visit(self, token)()


class Visit:
    """One browser. `async with visit() as player` acts for whoever is at it."""

    def __init__(self, visitors: Visitors, token: str) -> None:
        self.visitors, self.token = visitors, token
        self._folder = visitors.folder / hashlib.sha256(token.encode()).hexdigest()

    @asynccontextmanager
    async def __call__(self) -> AsyncIterator[Player]:
        deployment = await self.visitors.deployment()
        wallet, folder = self._wallet(deployment)
        async with Player(self.visitors.server, wallet, folder=folder) as player:
            if player.deployment != deployment:
                raise NightwolfError("The server has changed its chain. Restart the dashboard.")
            yield player

    def run(self, work: Callable[[Player], Awaitable[_T]]) -> _T:
        return self.start(work).result()

    def start(self, work: Callable[[Player], Awaitable[_T]]) -> Future[_T]:
        """Begins `work` for a Streamlit script, which has a thread of its own."""

        async def as_player() -> _T:
            async with self() as player:
                return await work(player)

        return asyncio.run_coroutine_threadsafe(as_player(), self.visitors.loop)

    # Its wallet

    @property
    def sign_in(self) -> SignIn | None:
        return SignIn.read(self._folder / "sign-in.json")

    @sign_in.setter
    def sign_in(self, signed_in: SignIn | None) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self._folder / "sign-in.json").write_text(signed_in.model_dump_json() if signed_in else "")
        for tab in self._tabs():
            tab.changed.set()

    @contextmanager
    def open_tab(self) -> Iterator[Tab]:
        self.visitors.tabs[tab := Tab()] = self.token
        try:
            yield tab
        finally:
            del self.visitors.tabs[tab]
            tab.give_up()

    async def provider(self, name: str, tab: Tab | None = None) -> Provider:
        """By default in the tab that was last used, which is the one that wants a signature."""
        with suppress(TimeoutError):  # A quick hand can beat a new page's socket.
            async with asyncio.timeout(_TIME_TO_CONNECT):
                while not self._tabs():  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
        tab = tab or max(self._tabs(), key=lambda each: each.touched, default=None)
        if tab is None:
            raise NightwolfError("This page has lost touch with your wallet. Reload it.")
        return Provider(tab, name, await self.visitors.deployment(), f"{self.visitors.server}/rpc")

    def _tabs(self) -> list[Tab]:
        return [tab for tab, token in self.visitors.tabs.items() if token == self.token]

    def _wallet(self, deployment: Deployment) -> tuple[Wallet, Path | None]:
        if signed_in := self.sign_in:
            wallet = BrowserWallet(signed_in.account, partial(self.provider, signed_in.provider))
            return wallet, self.visitors.folder / signed_in.account  # The same in any browser.
        if deployment.is_local:
            return KeyWallet.from_file(self._folder / "wallet.key"), self._folder
        return Onlooker(), None


async def introduce(player: Player, name: str | None) -> None:
    """Signs a newcomer up, unless another tab has just done so."""
    if name is not None and await player.profile() is None:
        await player.sign_up(name)
