"""The server without its HTTP: it admits clients, routes their requests, and keeps time."""

import asyncio
import logging
from contextlib import suppress
from typing import Never

from nacl.exceptions import CryptoError

from nightwolf_client.chain import signing
from nightwolf_client.chain.contracts import PROFILES
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Node
from nightwolf_client.chain.structs import Signature
from nightwolf_client.chat import seal_pack
from nightwolf_client.errors import Refused, Unreachable
from nightwolf_client.protocol import Action, Entry, Hello, Join, Play, Say, SignUp, Unready
from nightwolf_client.server.games import Games, Secure
from nightwolf_client.server.link import Link, RateLimit
from nightwolf_client.server.matchmaker import Matchmaker
from nightwolf_client.server.relay import Relay
from nightwolf_client.server.sender import Sender
from nightwolf_client.server.store import Sitter, Store
from nightwolf_client.server.timers import Timers

_log = logging.getLogger(__name__)
_TICK = 0.25


class Host:
    def __init__(
        self,
        node: Node,
        deployment: Deployment,
        sender: Sender,
        store: Store,
        secure: Secure,
    ) -> None:
        self.node, self.deployment = node, deployment
        self.games = Games(node, deployment, store, secure)
        self._sender, self._store = sender, store
        self._timers = Timers(deployment, self.games, sender)
        self._matchmaker = Matchmaker(deployment, store.last_game(), self._start_game)
        self._seats: dict[Link, tuple[Relay, int]] = {}
        self._sign_ups = RateLimit(120, seconds=60)
        self._awake = asyncio.Event()

    async def run(self) -> Never:
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._awake.clear()
                try:
                    await self.games.sync()
                except Unreachable as error:
                    _log.warning("%s", error)
                else:
                    self._matchmaker.tick(self.games.now)
                    self._timers.start_due(tasks)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_TICK):
                        await self._awake.wait()

    def wake(self) -> None:
        """Brings the next look at the chain and the queue forward to now."""
        self._awake.set()

    async def sign_up(self, request: SignUp) -> None:
        self._sign_ups.spend(self.games.now)
        wallet, name, award = request.wallet, request.name, request.award_address
        digest = signing.typed_digest(signing.sign_up(self.deployment, name, award))
        signing.verify(digest, request.signature, wallet)
        calldata = PROFILES.encode(
            "signUp", wallet, name, award, Signature.split(request.signature)
        )
        await self._sender.send(self.deployment.profiles, calldata)
        await self.games.sync()

    async def admit(self, link: Link, hello: Hello) -> None:
        """Returns a proven seat key to its game, or puts its ticket in the queue."""
        entry = hello.entry
        if found := self._store.find_seat(entry.seat_address):
            game, seat = found
            self._seat(link, await self.games.relay(game), seat)
            return
        if hello.is_returning:
            is_waiting = self._matchmaker.holds(entry.seat_address)
            raise Refused("AlreadyQueued" if is_waiting else "TicketSpent")
        wallet = await self._holder(entry)
        # Asked again, because another socket may have taken a seat with this key meanwhile.
        if self._store.find_seat(entry.seat_address):
            raise Refused("TicketSpent")
        self._matchmaker.enter(entry, wallet, link)
        self.wake()

    def release(self, link: Link) -> None:
        self._matchmaker.leave(link)
        if seated := self._seats.pop(link, None):
            seated[0].detach(link)

    def act(self, link: Link, action: Action) -> None:
        if isinstance(action, Join):
            self._matchmaker.join(link, action.signature)
            return
        if link not in self._seats:
            raise Refused("OutOfTurn")
        relay, seat = self._seats[link]
        match action:
            case Play(move=move):
                relay.play(seat, move, self.games.now)
                if relay.oracle.is_everyone_ready:
                    self.wake()
            case Unready():
                relay.unready(seat, self.games.now)
            case Say():
                relay.say(seat, action, self.games.now)

    async def _holder(self, entry: Entry) -> str:
        """The wallet behind a ticket. A ticket that could hold up its table is refused here."""
        entry.chat_key.verify(self.deployment, entry.seat_address)
        try:
            seal_pack(0, entry.chat_key.key)
        except CryptoError:
            raise Refused("BadChatKey") from None
        ticket = signing.ticket(self.deployment, entry.seat_address, entry.pad, entry.expiry)
        wallet = signing.signer(signing.typed_digest(ticket), entry.signature)
        if not await self.node.call(PROFILES, self.deployment.profiles, "nameOf", wallet):
            raise Refused("NoProfile")
        return wallet

    def _start_game(self, game: int, sitters: list[Sitter], links: list[Link]) -> None:
        relay = self.games.add(game, sitters)
        for seat, link in enumerate(links):
            self._seat(link, relay, seat)
        self.wake()

    def _seat(self, link: Link, relay: Relay, seat: int) -> None:
        self._seats[link] = relay, seat
        relay.attach(link, seat, self.games.now)
