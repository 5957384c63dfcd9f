"""A seat that a person plays, one call for each move."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from nightwolf_client.chain.structs import Kind
from nightwolf_client.console.game import Guest
from nightwolf_client.console.naming import Who, find_seat
from nightwolf_client.errors import NightwolfError
from nightwolf_client.protocol import Channel
from nightwolf_client.seat import Seat
from nightwolf_client.view import View

if TYPE_CHECKING:
    from nightwolf_client.console.table import Table

_T = TypeVar("_T")
# ruff: noqa: SLF001 - A hand is a part of its table.


class Hand:
    """Comes from `Table.take_seat`. Name a player by seat number, or by name in any case."""

    def __init__(self, table: "Table", guest: Guest) -> None:
        self._table, self._guest = table, guest

    def __repr__(self) -> str:
        table = self._table
        is_playing = table._backstage.is_open and table._game.is_dealt
        return table._picture(self.view) if is_playing else repr(table)

    @property
    def view(self) -> View:
        self._table._dealt()
        return self._guest.seat.view

    def balance(self) -> int:
        """Wei at the profile's award address."""
        return self._table._backstage.run(self._guest.player.balance())

    def say(self, text: str) -> None:
        """In the Longhouse by day, and for a nightwolf in the pack's council."""
        channel = self.view.channel or Channel.LONGHOUSE
        self._do(lambda seat: seat.say(_checked(text), channel=channel))

    def whisper(self, who: Who, text: str) -> None:
        listener = self._find(who)
        self._do(lambda seat: seat.whisper(listener, _checked(text)))

    def nominate(self, who: Who) -> None:
        self._move(Kind.NOMINATE, self._find(who))

    def vote(self, who: Who | None) -> None:
        """Casts or replaces the ballot. `None` abstains."""
        self._move(Kind.VOTE, None if who is None else self._find(who))

    def hunt(self, who: Who | None) -> None:
        """Casts or replaces the night's ballot. `None` abstains."""
        self._move(Kind.HUNT, None if who is None else self._find(who))

    def scan(self, who: Who) -> bool:
        """Whether that player is a nightwolf."""
        target = self._find(who)
        return self._do(lambda seat: seat.scan(target))

    def protect(self, who: Who) -> None:
        self._move(Kind.PROTECT, self._find(who))

    def reenter(self) -> None:
        """Pays a token, which the faucet has provided, to come back when the next turn ends."""
        self._do(Seat.reenter)

    def decline(self) -> None:
        """Gives up re-entry."""
        self._do(Seat.decline)

    def _find(self, who: Who) -> int:
        return find_seat(who, self.view.avatars)

    def _move(self, kind: Kind, target: int | None) -> None:
        self._do(lambda seat: seat.move(kind, target))

    def _do(self, move: Callable[[Seat], Awaitable[_T]]) -> _T:
        game = self._table._dealt()

        async def act() -> _T:
            await game.breathe()
            return await move(self._guest.seat)

        return self._table._backstage.run(act())


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise NightwolfError('Write a message in quotes, like this: "Hail, all."')
    return text
