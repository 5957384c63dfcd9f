"""The server without its HTTP: it admits clients, routes their requests, and keeps time."""

import asyncio
import logging
from contextlib import suppress
from typing import Never, Protocol

from nightwolf_client.chain import rules
from nightwolf_client.chain.sender import Sender
from nightwolf_client.chain.structs import DECISIONS, Kind, Mode
from nightwolf_client.errors import Refused, Unreachable
from nightwolf_client.invitations import Create, Fill, HostWord, Order, Remove
from nightwolf_client.protocol import (
    Action,
    Entry,
    Faucet,
    Hello,
    Join,
    Play,
    Relayed,
    Say,
    Skip,
    Unready,
)
from nightwolf_client.server.courier import Courier
from nightwolf_client.server.funds import Funds
from nightwolf_client.server.gallery import Gallery
from nightwolf_client.server.games import Games
from nightwolf_client.server.link import Link
from nightwolf_client.server.lobbies import Lobbies
from nightwolf_client.server.marshal import Marshal
from nightwolf_client.server.matchmaker import Matchmaker
from nightwolf_client.server.registrar import Registrar
from nightwolf_client.server.relay import Relay
from nightwolf_client.server.store import Sitter
from nightwolf_client.server.tickets import holder_of
from nightwolf_client.server.timers import Timers

_log = logging.getLogger(__name__)
_TICK = 0.25
_LONGEST_TICKET = 3 * 3_600
"""With the 20 hours that a game has to settle, this is less than a withdrawal's notice."""


class Bots(Protocol):
    async def fill_lobby(self, invitation: str, members: int) -> None:
        """Bots join until the lobby has so many members."""

    def fill_table(self, stake: int) -> None:
        """Called again and again while anyone waits for a Staked game."""

    async def fill_tournament(self, tournament: int, entrants: int) -> None:
        """Bots enter until it has so many entrants, and turn up for every round."""

    def has_wallet(self, wallet: str) -> bool:
        """Whether it is a bot's."""


class Host:
    def __init__(self, games: Games, sender: Sender) -> None:
        self.games, self.node, self.deployment = games, games.node, games.deployment
        self.bots: Bots | None = None
        self._store = games.store
        self._timers = Timers(games, sender)
        self._registrar = Registrar(self.node, self.deployment, sender)
        self._courier = Courier(self.deployment, sender, self._registrar)
        self._matchmaker = Matchmaker(self.deployment, games.next_id, self._start_game)
        self._funds = Funds(self.node, self.deployment, games, self._matchmaker)
        self.lobbies = Lobbies(games, sender, self._is_waiting, self._seat)
        self.marshal = Marshal(games, sender, self._registrar, self._matchmaker.holds, self._seat)
        self.gallery = Gallery(games)
        self._seats: dict[Link, tuple[Relay, int]] = {}
        self._awake = asyncio.Event()

    async def resume(self) -> None:
        await self.games.resume()
        await self.lobbies.resume()

    async def run(self) -> Never:
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._awake.clear()
                try:
                    await self._sync()
                    await self._turn_away_revoked()
                except Unreachable as error:
                    _log.warning("%s", error)
                else:
                    self._matchmaker.tick(self.games.now)
                    self._timers.start_due(tasks)
                    self.lobbies.start_refunds(tasks)
                    self.marshal.start_due(tasks)
                    if self.bots:
                        for stake in self._matchmaker.stakes - {0}:
                            self.bots.fill_table(stake)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_TICK):
                        await self._awake.wait()

    def wake(self) -> None:
        """Brings the next look at the chain and the queue forward to now."""
        self._awake.set()

    # Requests over HTTP

    async def carry(self, request: Relayed | Faucet) -> None:
        if isinstance(request, Faucet):
            await self._courier.pour(request, self.games.now)
        else:
            await self._courier.carry(request, self.games.now)
        await self._sync()

    async def obey(self, invitation: str, order: Order) -> None:
        signer = self.lobbies.signer_of(invitation, order)
        if isinstance(order.action, Create):
            return await self.lobbies.create(invitation, signer, order.action, self._courier)
        room = await self.lobbies.room(invitation)
        self.lobbies.check_host(room, signer)
        match order.action:
            case Remove(wallet=wallet):
                self.lobbies.remove(room, wallet)
            case Fill(members=members) if self.bots:
                await self.bots.fill_lobby(invitation, min(members, room.books.rules.seats))
            case _:
                raise Refused("NoBots")
        return None

    async def start(self, invitation: str, word: HostWord) -> None:
        relay = self.lobbies.start(await self.lobbies.room(invitation), word)
        self.wake()
        await self.lobbies.started(relay)

    # Requests over a seat's socket

    async def admit(self, link: Link, hello: Hello) -> None:
        """Returns a proven seat key to its game or lobby, or lets its ticket wait for a table."""
        entry = hello.entry
        if found := self._store.find_seat(entry.seat_address):
            game, seat = found
            self._seat(link, await self.games.relay(game), seat)
        elif self._store.is_member(entry.seat_address):
            if not hello.waits:
                raise Refused("NotStarted")
            self.lobbies.wait(link, entry.seat_address)
        elif entry.terms.mode is Mode.FRIENDLY:
            raise Refused("NotAMember" if hello.waits else "TicketSpent")
        elif hello.is_returning:
            is_waiting = self._matchmaker.holds(entry.seat_address)
            raise Refused("AlreadyQueued" if is_waiting else "TicketSpent")
        elif entry.terms.mode is Mode.TOURNAMENT:
            await self.marshal.admit(link, entry, hello.tournament or 0)
        else:
            await self._queue(link, entry)

    def release(self, link: Link) -> None:
        self._matchmaker.leave(link)
        self.lobbies.release(link)
        self.marshal.release(link)
        self.gallery.release(link)
        if seated := self._seats.pop(link, None):
            seated[0].detach(link)

    async def act(self, link: Link, action: Action) -> None:
        if isinstance(action, Join):
            self._matchmaker.join(link, action.signature)
            return
        if link not in self._seats:
            raise Refused("OutOfTurn")
        relay, seat = self._seats[link]
        match action:
            case Play(move=move) if move.kind is Kind.REENTER:
                relay.check(seat, move, self.games.now)
                async with self._funds.reentry_bond(relay, seat):
                    relay.play(seat, move, self.games.now)
            case Play(move=move):
                relay.play(seat, move, self.games.now)
            case Unready():
                relay.unready(seat, self.games.now)
            case Say():
                relay.say(seat, action, self.games.now)
            case Skip():
                relay.skip(seat)
        may_end = isinstance(action, Play) and action.move.kind in (Kind.READY, *DECISIONS)
        if may_end and relay.oracle.is_everyone_ready:
            self.wake()

    # Steps

    async def _sync(self) -> None:
        await self.games.sync()
        await self.lobbies.sync()

    async def _turn_away_revoked(self) -> None:
        if waiting := self._matchmaker.wallets_to_be_drawn:
            revoked = await self._registrar.unattested(waiting, self.games.now)
            self._matchmaker.turn_away(revoked, "NotAttested")

    async def _queue(self, link: Link, entry: Entry) -> None:
        if entry.expiry > self.games.now + _LONGEST_TICKET:
            await self.games.sync()  # Our clock may be behind the client's.
        if entry.expiry > self.games.now + _LONGEST_TICKET:
            raise Refused("TicketTooLong")
        holder, address = await holder_of(self.node, self.deployment, entry), entry.seat_address
        await self._registrar.admit(holder.wallet, entry.expiry, self.games.now)
        async with self._funds.stake(holder.wallet, entry.terms.stake, rules.standard().seats):
            # Asked again, because another socket may have used this key meanwhile.
            if self._store.find_seat(address) or self._store.is_member(address):
                raise Refused("TicketSpent")
            if self.marshal.holds(address):
                raise Refused("AlreadyQueued")
            self._matchmaker.enter(entry, holder, link)
        self.wake()

    def _is_waiting(self, seat_address: str) -> bool:
        return self._matchmaker.holds(seat_address) or self.marshal.holds(seat_address)

    def _start_game(self, game: int, sitters: list[Sitter], links: list[Link]) -> None:
        relay = self.games.add(game, sitters)
        for seat, link in enumerate(links):
            self._seat(link, relay, seat)
        self.wake()

    def _seat(self, link: Link, relay: Relay, seat: int) -> None:
        relay.hurry.people = self._people_among_bots(relay)
        relay.attach(link, seat, self.games.now)
        self._seats[link] = relay, seat

    def _people_among_bots(self, relay: Relay) -> frozenset[int]:
        bots, sitters = self.bots, enumerate(relay.game.sitters)
        if bots is None or not self.deployment.is_local:
            return frozenset()
        return frozenset(seat for seat, sitter in sitters if not bots.has_wallet(sitter.wallet))
