"""One lobby's members and waiting clients, beside its books on chain."""

import asyncio

from nightwolf_client.chain.money import LobbyBooks, Stage
from nightwolf_client.errors import Refused
from nightwolf_client.invitations import LobbyView, Member
from nightwolf_client.server.link import Link
from nightwolf_client.server.store import Sitter, Store, StoredLobby


class Room:
    """Each change is on disk before anyone sees it."""

    def __init__(self, store: Store, stored: StoredLobby, books: LobbyBooks, host: Member) -> None:
        self.stored, self.books, self.host = stored, books, host
        self.members = {sitter.wallet: sitter for sitter in store.members(stored.id)}
        self.waiting: dict[Link, str] = {}
        """The clients that wait for the start, with their seat addresses."""
        self.changed = asyncio.Event()
        self._store = store

    def view(self, *, has_bots: bool) -> LobbyView:
        return LobbyView.model_construct(
            game=self.stored.id,
            invitation=self.stored.invitation,
            host=self.host,
            rules=self.books.rules,
            terms=self.books.terms,
            stage=self.books.stage,
            expiry=self.books.expiry,
            members=tuple(
                Member.model_construct(wallet=each.wallet, name=each.name)
                for each in self.members.values()
            ),
            posted=self.books.posted,
            has_bots=has_bots,
            rematch=self.stored.rematch,
        )

    def member_with(self, seat_address: str) -> Sitter | None:
        members = self.members.values()
        return next((each for each in members if each.entry.seat_address == seat_address), None)

    def admit(self, sitter: Sitter) -> None:
        if sitter.wallet in self.stored.removed:
            raise Refused("Removed")
        if sitter.wallet in self.members:  # S3
            raise Refused("AlreadyJoined")
        if len(self.members) >= self.books.rules.seats:
            raise Refused("LobbyFull")
        self._store.add_member(self.stored.id, sitter)
        self.members[sitter.wallet] = sitter
        self.notify()

    def dismiss(self, sitter: Sitter, refusal: str) -> None:
        self._store.remove_member(sitter)
        del self.members[sitter.wallet]
        for link, seat_address in self.waiting.items():
            if seat_address == sitter.entry.seat_address:
                link.dismiss(refusal)
        self.notify()

    def amend(self, **changes: object) -> None:
        self.stored = self.stored.model_copy(update=changes)
        self._store.put_lobby(self.stored)
        self.notify()

    def follow(self, books: LobbyBooks) -> None:
        self.books = books
        for link in self.waiting if books.stage is Stage.CLOSED else ():
            link.dismiss("WrongStage")
        self.notify()

    def notify(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()
