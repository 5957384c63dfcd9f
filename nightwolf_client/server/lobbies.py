"""Friendlies before their start, and their unused tokens afterwards (M2)."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from nightwolf_client.chain import messages, signing
from nightwolf_client.chain.money import LobbyBooks, Stage
from nightwolf_client.chain.sender import Sender
from nightwolf_client.chain.structs import struct
from nightwolf_client.errors import NightwolfError, Refused, Unreachable
from nightwolf_client.house import deck_for
from nightwolf_client.invitations import (
    LONGEST_WAIT,
    TICKET_OVERTIME,
    Create,
    HostWord,
    Joining,
    Leaving,
    Member,
    Order,
)
from nightwolf_client.server.courier import Courier
from nightwolf_client.server.games import Games
from nightwolf_client.server.link import Link
from nightwolf_client.server.relay import Relay
from nightwolf_client.server.room import Room
from nightwolf_client.server.store import Sitter, StoredLobby
from nightwolf_client.server.tickets import holder_of, profile_of

_log = logging.getLogger(__name__)
_RETRY_AFTER = 1


class Lobbies:
    """`is_queued` says whether a seat key is in the queue, and `seat` puts a client in a game."""

    def __init__(
        self,
        games: Games,
        sender: Sender,
        is_queued: Callable[[str], bool],
        seat: Callable[[Link, Relay, int], None],
    ) -> None:
        self._games, self._sender, self._is_queued, self._seat = games, sender, is_queued, seat
        self._node, self._on, self._store = games.node, games.deployment, games.store
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._unfinished: dict[int, Room] = {}
        self._refunding: set[int] = set()
        self._block = 0
        self._reading = asyncio.Lock()
        self.is_stopping = False

    def stop(self) -> None:
        """Ends every wait for a lobby's next change, which would hold up the server's exit."""
        self.is_stopping = True
        for room in self._rooms.values():
            room.notify()

    # Keeping in step with the chain

    async def resume(self) -> None:
        self._block = self._games.block
        for stored in self._store.lobbies(is_final=False):
            with suppress(Refused):  # The server stopped before it reached the chain.
                await self.room(stored.invitation)

    async def sync(self) -> None:
        async with self._reading:
            block, logs = self._games.block, []
            if self._unfinished and block > self._block:
                logs = await self._node.logs(self._on.lobbies, first=self._block + 1, last=block)
            changed = {log.event.game for log in logs}
            for game, room in list(self._unfinished.items()):
                relay = self._games.relays.get(game)
                has_ended = self._games.now >= room.books.expiry or (relay and relay.record.roster)
                if game in changed or (room.books.stage is Stage.OPEN and has_ended):
                    room.follow(await self._books(game))
                if relay and room.books.stage is Stage.STARTED:
                    self._seat_waiting(room, relay)
            self._block = block

    def start_refunds(self, tasks: asyncio.TaskGroup) -> None:
        for game, room in self._unfinished.items():
            if room.books.stage is Stage.CLOSED and game not in self._refunding:
                self._refunding.add(game)
                tasks.create_task(self._refund(room))

    async def room(self, invitation: str) -> Room:
        if room := self._rooms.get(invitation):
            return room
        async with self._reading:
            for stored in self._store.lobbies(invitation=invitation):
                if (books := await self._books(stored.id)).stage is not Stage.NONE:
                    host = Member(**(await profile_of(self._node, self._on, books.host))._asdict())
                    room = self._rooms.setdefault(
                        invitation, Room(self._store, stored, books, host)
                    )
                    if not room.stored.is_final:
                        self._unfinished[stored.id] = room
                    return room
        raise Refused("NoSuchLobby")

    # Members

    async def join(self, room: Room, joining: Joining) -> None:
        entry = joining.entry
        if entry.terms != messages.Terms(lobby=room.books.terms):
            raise Refused("WrongTerms")
        if entry.expiry < room.books.expiry + TICKET_OVERTIME:
            raise Refused("WrongTerms")
        signing.verify(
            signing.join_digest(self._on, room.stored.id), joining.join, entry.seat_address
        )
        wallet, name = await holder_of(self._node, self._on, entry)
        if room.member_with(address := entry.seat_address):
            return
        self._check_open(room)
        if (
            self._store.is_member(address)
            or self._store.find_seat(address)
            or self._is_queued(address)
        ):
            raise Refused("TicketSpent")
        room.admit(Sitter(entry=entry, join=joining.join, wallet=wallet, name=name))

    def leave(self, room: Room, leaving: Leaving) -> None:
        self._check_open(room)
        digest = signing.statement_digest(self._on, "leave", room.stored.invitation.encode())
        if sitter := room.member_with(signing.signer(digest, leaving.proof)):
            room.dismiss(sitter, "NotAMember")

    def wait(self, link: Link, seat_address: str) -> None:
        """Keeps a member's client until the start."""
        for room in self._unfinished.values():
            if room.member_with(seat_address) and room.books.stage is Stage.OPEN:
                room.waiting[link] = seat_address
                return
        raise Refused("WrongStage")

    def release(self, link: Link) -> None:
        for room in self._unfinished.values():
            room.waiting.pop(link, None)

    # The host

    def signer_of(self, invitation: str, order: Order) -> str:
        """The wallet that gave the order: itself, or by the seat key that it has in this lobby."""
        if order.expiry < self._games.now:
            raise Refused("SignatureExpired")
        digest = signing.typed_digest(order.message(self._on, invitation))
        signer, room = signing.signer(digest, order.signature), self._rooms.get(invitation)
        member = room.member_with(signer) if room else None
        return member.wallet if member else signer

    async def create(self, invitation: str, host: str, order: Create, courier: Courier) -> None:
        deck_for(order.rules, order.rules.seats)
        await profile_of(self._node, self._on, host)
        last = await self.room(order.rematch_of) if order.rematch_of else None
        if last and last.books.host != host:
            raise Refused("NotTheHost")
        if last and last.books.stage is Stage.OPEN:
            raise Refused("NoRematchYet")
        if self._store.lobbies(invitation=invitation):
            return
        lobby = StoredLobby(
            id=self._games.next_id(),
            invitation=invitation,
            first_block=self._games.block + 1,
            removed=last.stored.removed if last else frozenset(),
        )
        self._store.put_lobby(lobby)
        await courier.send(
            self._on.on_lobbies("create", lobby.id, host, order.rules), self._games.now
        )
        await self._games.sync()
        if last:
            last.amend(rematch=invitation)

    def check_host(self, room: Room, signer: str) -> None:
        if signer != room.books.host:
            raise Refused("NotTheHost")
        self._check_open(room)

    def remove(self, room: Room, wallet: str) -> None:
        if sitter := room.members.get(wallet):
            room.amend(removed=room.stored.removed | {wallet})
            room.dismiss(sitter, "Removed")

    def start(self, room: Room, word: HostWord) -> Relay:
        game, books = room.stored.id, room.books
        message = messages.start(self._on, game, books.terms, word.players, word.expiry)
        self.check_host(room, signing.signer(signing.typed_digest(message), word.signature))
        if word.players != tuple(room.members):
            raise Refused("LobbyChanged")
        deck_for(books.rules, len(word.players))
        return self._games.add(game, list(room.members.values()), word)

    async def started(self, relay: Relay) -> None:
        try:
            await asyncio.wait_for(relay.is_decided.wait(), LONGEST_WAIT)
        except TimeoutError:
            raise Unreachable("The game has not opened yet.") from None
        if relay.refusal:
            raise Refused(relay.refusal)
        await self.sync()

    # Steps

    def _check_open(self, room: Room) -> None:
        if room.books.stage is not Stage.OPEN or room.stored.id in self._games.relays:
            raise Refused("WrongStage")

    def _seat_waiting(self, room: Room, relay: Relay) -> None:
        while room.waiting:
            link, seat_address = room.waiting.popitem()
            if found := self._store.find_seat(seat_address):
                self._seat(link, relay, found[1])

    async def _books(self, game: int) -> LobbyBooks:
        books = struct(LobbyBooks, await self._node.call(self._on.on_lobbies("lobbyOf", game)))
        # The last block may be long before now.
        has_expired = books.stage is Stage.OPEN and self._games.now >= books.expiry
        return books._replace(stage=Stage.CLOSED) if has_expired else books

    async def _refund(self, room: Room) -> None:
        game = room.stored.id
        try:
            logs = await self._node.logs(self._on.lobbies, first=room.stored.first_block, game=game)
            paid_in = (
                log.event for log in logs if log.event.name in ("TokensPosted", "BondPosted")
            )
            for wallet in dict.fromkeys(event.values[0] for event in paid_in):
                try:
                    await self._sender.send(self._on.on_lobbies("refund", game, wallet))
                except Refused as refused:
                    if refused.name != "NothingToRefund":
                        raise
            await self._games.sync()
            await self.sync()
            room.amend(is_final=True)
            del self._unfinished[game]
        except NightwolfError as error:
            _log.warning("Lobby %d's refunds are held up, and will be tried again: %s", game, error)
            await asyncio.sleep(_RETRY_AFTER)
        finally:
            self._refunding.remove(game)
