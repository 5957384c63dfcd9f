"""The WebSocket that every page keeps for its wallet: calls go out, and their results come back."""

import asyncio
import time
from typing import Any, Literal, Never

from pydantic import BaseModel, Field, TypeAdapter
from starlette.websockets import WebSocket

from nightwolf_client import NightwolfError
from nightwolf_dashboard.queue.tickets import leave_queue
from nightwolf_dashboard.sockets import Json, button, take_commands
from nightwolf_dashboard.visits import Visit
from nightwolf_dashboard.wallets.provider import first_account, short
from nightwolf_dashboard.wallets.sign_in import SignIn, sign_in
from nightwolf_dashboard.wallets.tab import Failure, Tab


class _Command(BaseModel):
    do: Literal["touch", "sign in", "sign out", "answer", "give up", "accounts"]
    provider: str = Field("", max_length=256)
    id: str = ""
    result: Any = None
    failure: Failure | None = None


_COMMANDS = TypeAdapter(_Command)


async def live_wallet(visit: Visit, socket: WebSocket) -> None:
    is_local = (await visit.visitors.deployment()).is_local
    with visit.open_tab() as tab:
        async with asyncio.TaskGroup() as tasks:
            page = _Page(visit, socket, tab, tasks, has_guests=is_local)
            tasks.create_task(page.follow())
            await take_commands(socket, _COMMANDS, page.obey)


class _Page:
    def __init__(
        self,
        visit: Visit,
        socket: WebSocket,
        tab: Tab,
        tasks: asyncio.TaskGroup,
        *,
        has_guests: bool,
    ) -> None:
        self._visit, self._socket, self._tab, self._tasks = visit, socket, tab, tasks
        self._has_guests = has_guests
        self._chosen: dict[str, str | None] = {}
        """The account that each wallet last said it was on."""
        self._refusal = ""

    async def follow(self) -> Never:
        while True:
            self._tab.changed.clear()
            await self._socket.send_json({"scene": self._scene()})
            await self._tab.changed.wait()

    async def obey(self, command: _Command) -> None:
        match command.do:
            case "touch":
                self._tab.touched, self._refusal = time.monotonic(), ""
            case "sign in":  # It waits for answers that come by this same socket.
                self._tasks.create_task(self._sign_in(command.provider))
            case "sign out":
                self._change_hands(None)
            case "answer":
                self._tab.answer(command.id, command.result, command.failure)
            case "give up":
                self._tab.give_up()
            case "accounts":
                self._chosen[command.provider] = first_account(command.result)
        self._tab.changed.set()

    async def _sign_in(self, name: str) -> None:
        try:
            provider = await self._visit.provider(name, self._tab)
            self._change_hands(await sign_in(provider, self._socket.headers["host"]))
        except NightwolfError as error:
            self._refusal = str(error)
            self._tab.changed.set()

    def _change_hands(self, signed_in: SignIn | None) -> None:
        leave_queue(self._visit)
        self._visit.sign_in = signed_in

    def _scene(self) -> Json:
        signed_in = self._visit.sign_in
        scene: Json = {
            "account": signed_in and signed_in.account,
            "purpose": self._tab.purpose,
            "request": self._tab.request,
            "refusal": self._refusal,
        }
        if signed_in is None:
            guest = (
                "You are a guest. A wallet is another player: your seats and tokens stay with the "
                "guest, and come back when you sign out. "
            )
            return scene | {
                "chip": "Connect a wallet",
                "about": f"{guest * self._has_guests}A wallet signs once a game, and needs no ETH.",
                "note": "",
                "buttons": [],
            }
        account = signed_in.account
        chosen = self._chosen.get(signed_in.provider, account)
        notes = {account: "", None: "Your wallet is locked. It will ask to open when it is needed."}
        changed = (
            f"Your wallet has changed to {short(chosen or '')}. Switch back, or sign in as it."
        )
        return scene | {
            "chip": short(account),
            "about": f"You are signed in as {account}. To change, choose a wallet again.",
            "note": notes.get(chosen, changed),
            "buttons": [button("Sign out", "sign out")],
        }
