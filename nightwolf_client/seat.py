"""One player's place in one game."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Self

from nightwolf_client import direct
from nightwolf_client.chain import rules, signing
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.structs import NOBODY, ZERO, Kind, Mode
from nightwolf_client.connection import Connection
from nightwolf_client.errors import NightwolfError, Refused, Unreachable
from nightwolf_client.keyring import Keyring, SeatKeys
from nightwolf_client.memory import Memory
from nightwolf_client.protocol import (
    Challenge,
    Channel,
    Drawn,
    Hello,
    Join,
    Move,
    Play,
    Push,
    Say,
    Seated,
    Skip,
    Unready,
)
from nightwolf_client.purse import Purse
from nightwolf_client.view import View

_SALT_BYTES = 16
"""Enough to hide a ballot, and the zeros that fill its word are cheaper to send."""
_NO_RECEIPT = "The server gave no receipt. A nomination or ballot can be submitted directly."


class Seat:
    """Comes from `Player.queue`, `Lobby.seat`, `Tournaments.turn_up` or `Player.rejoin`.

    A move returns once the oracle's receipt is saved and `view` shows it. An illegal one raises
    `Refused` and changes nothing.
    """

    _memory: Memory
    """Each connection builds `_story` afresh, which takes this place once it has the deal."""

    def __init__(
        self, url: str, purse: Purse, keyring: Keyring, keys: SeatKeys, *, waits: bool = False
    ) -> None:
        waits = waits or keys.awaits_round
        self._purse, self._deployment = purse, purse.deployment
        self._keyring, self._keys, self._waits = keyring, keys, waits
        self._submitted: dict[Move, asyncio.Task[None]] = {}
        """Each ballot that went straight to the contract, and the task that will open it."""
        self._next_numbers: dict[tuple[int, Kind], int] = {}
        """Above all that were signed: the oracle may hold a move that it gave no receipt for."""
        self._story: Memory | None = None
        self._drawn = False
        self._changed = asyncio.Event()
        self._moving = asyncio.Lock()
        self._connection = Connection(
            url, greet=self._greet, receive=self._receive, dropped=self._notify
        )
        self._listening = asyncio.create_task(self._connection.run(lambda: waits or self._is_dealt))
        self._listening.add_done_callback(lambda _: self._notify())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Stops listening. The seat stays the player's, to rejoin."""
        tasks = [self._listening, *self._submitted.values()]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    @property
    def view(self) -> View:
        return self._memory.view

    @property
    def deployment(self) -> Deployment:
        return self._deployment

    @property
    def is_connected(self) -> bool:
        """While it is not, the view is out of date. `views` yields when the link drops."""
        return self._connection.is_open

    async def views(self) -> AsyncIterator[View]:
        """The view now, and the latest one after each change."""
        while True:
            changed = self._changed
            yield self.view
            await self._wait(changed)

    async def until(self, condition: Callable[[View], object]) -> View:
        """The first view, from now on, for which `condition` holds."""
        while not condition(self.view):
            await self._wait(self._changed)
        return self.view

    async def say(self, text: str, *, channel: Channel = Channel.LONGHOUSE) -> None:
        await self._send(text, channel, NOBODY)

    async def whisper(self, to: int, text: str) -> None:
        await self._send(text, Channel.WHISPER, to)

    async def nominate(self, target: int) -> None:
        await self.move(Kind.NOMINATE, target)

    async def vote(self, target: int | None) -> None:
        """Casts or replaces today's sealed ballot. `None` abstains."""
        await self.move(Kind.VOTE, target)

    async def hunt(self, target: int | None) -> None:
        """Casts or replaces tonight's ballot. `None` abstains."""
        await self.move(Kind.HUNT, target)

    async def scan(self, target: int) -> bool:
        """Whether `target` is a nightwolf."""
        await self.move(Kind.SCAN, target)
        return self.view.scans[-1].is_nightwolf

    async def protect(self, target: int) -> None:
        """By day, chooses or changes whom this doctor guards in the coming night."""
        await self.move(Kind.PROTECT, target)

    async def reenter(self) -> None:
        """Pays the one-token bond, to come back when the next turn ends (R1).

        A Friendly's bond that is posted too late comes back when the game is over.
        """
        if self.view.mode is Mode.FRIENDLY and self.view.may_reenter:
            await self._purse.post_bond(self.view.game, self._keys.entry.terms.lobby)
        await self.move(Kind.REENTER, None)

    async def decline(self) -> None:
        """Gives up re-entry, so that phases may end early without this seat."""
        await self.move(Kind.DECLINE, None)

    async def skip_to_end(self) -> None:
        """Has the house bots play the rest at once, and returns when the game is settled.

        This declines a re-entry that is still open.
        """
        if not (self.view.may_skip or self.view.is_hurried):
            raise Refused("NoSkipping")
        with suppress(Refused):  # The offer may lapse first. The server checks that it is gone.
            if self.view.may_reenter:
                await self.decline()
        try:
            await self._connection.request(Skip())
        except Refused:
            if not self.view.is_over:
                raise
        await self.until(lambda view: view.result)

    async def pretend(self, kind: Kind, target: int | None) -> None:
        """Gets a receipt for a move that this role lacks. It has no effect."""
        if not self._lacks_role(kind, target):
            raise Refused("NothingToPretend")
        await self._relay(kind, target)

    async def feint(self) -> None:
        """Flips this seat's public bit at dawn. Anyone can, so the bit proves no role."""
        await self.move(Kind.FEINT, None)

    async def ready(self, is_ready: bool = True) -> None:
        """Agrees that this phase may end early, or takes that back."""
        await (self.move(Kind.READY, None) if is_ready else self._connection.request(Unready()))

    async def move(self, kind: Kind, target: int | None) -> None:
        """Any of the moves above, by its key in `View.choices`."""
        # The server takes any seat's word, so that a receipt proves no role.
        if self._lacks_role(kind, target):
            raise Refused("WrongRole")
        await self._relay(kind, target)

    async def submit(
        self, kind: Kind, target: int | None, payer: direct.Payer, *, accept_hint: bool = False
    ) -> None:
        """Sends a nomination or ballot straight to the contract, when the server gives no receipt.

        Keep the seat and the payer open until the reveal, for which they open the ballot.
        """
        if kind not in (Kind.NOMINATE, Kind.VOTE):
            raise Refused("NotADayMove")
        if not accept_hint and self.view.mode is not Mode.FRIENDLY:
            raise Refused("MoveWouldHint")
        async with self._moving:
            move, record = self._signed(kind, target), self._memory.record
            if kind is Kind.VOTE and target is not None and target not in record.nominees:
                raise Refused("NotANominee")  # The contract cannot tell, and counts an abstention.
            await direct.submit(payer, self._deployment, record.packed_roster, move)
            if kind is Kind.VOTE:
                opening = direct.open_when_due(payer, self._deployment, move)
                self._submitted[move] = asyncio.create_task(opening)
            self._memory.note(move)
            self._notify()

    async def _send(self, text: str, channel: Channel, to: int) -> None:
        memory, record = self._memory, self._memory.record
        recipients = memory.listeners(channel, to)
        letter, keys = memory.cipher.seal(text, channel, record.day, to, recipients, record.roster)
        marker = None
        if channel is Channel.LONGHOUSE:
            spoke = Move(kind=Kind.SPOKE, game=record.game, day=0, seat=memory.seat)
            marker = spoke.signed(self._deployment, self._keys.seat_key).signature
        await self._connection.request(Say(letter=letter, keys=keys, marker=marker))

    async def _relay(self, kind: Kind, target: int | None) -> None:
        moment = self._memory.record.moment
        async with self._moving:
            if self._memory.record.moment != moment:
                raise Refused("TooLate")
            move = self._signed(kind, target)
            await self._connection.request(Play(move=move))
            if kind is not Kind.READY and self._memory.moves.get((move.day, kind)) != move:
                raise Unreachable(_NO_RECEIPT)

    def _signed(self, kind: Kind, target: int | None) -> Move:
        memory, record = self._memory, self._memory.record
        number = max(memory.next_number(kind), self._next_numbers.get((record.day, kind), 0))
        move = Move(
            kind=kind,
            game=record.game,
            day=record.day,
            seat=memory.seat,
            target=self._seat_or_nobody(target),
            number=number,
            salt=secrets.token_bytes(_SALT_BYTES).rjust(32, b"\0") if kind is Kind.VOTE else ZERO,
            phase=record.phase,
        )
        self._next_numbers[record.day, kind] = number + kind.is_numbered
        return move.signed(self._deployment, self._keys.seat_key)

    def _seat_or_nobody(self, target: int | None) -> int:
        if target is not None and target not in range(len(self._memory.record.roster)):
            raise Refused("TargetIsDead")
        return NOBODY if target is None else target

    def _lacks_role(self, kind: Kind, target: int | None) -> bool:
        memory, named = self._memory, self._seat_or_nobody(target)
        return rules.objection(memory.position, kind, memory.seat, named) == "WrongRole"

    async def _take(self) -> Self:
        """Waits for a table and the deal."""
        try:
            while not self._is_dealt:
                if self._drawn:
                    self._drawn = False
                    await self._join()
                else:
                    await self._wait(self._changed)
        except BaseException:
            await self.close()
            raise
        return self

    async def _join(self) -> None:
        digest = signing.join_digest(self._deployment, self._keys.game or 0)
        with suppress(NightwolfError):  # The connection ends with the reason.
            await self._connection.request(
                Join(signature=signing.sign(self._keys.seat_key, digest))
            )

    @property
    def _is_dealt(self) -> bool:
        return hasattr(self, "_memory")

    def _greet(self, challenge: Challenge) -> Hello:
        proof = signing.sign(self._keys.seat_key, challenge.digest(self._deployment))
        return Hello(
            entry=self._keys.entry,
            proof=proof,
            is_returning=self._keys.game is not None,
            waits=self._waits,
            tournament=self._keys.tournament,
        )

    def _receive(self, pushes: list[Push]) -> None:
        for push in pushes:
            if isinstance(push, Drawn):
                # Signing a second game's id would let the oracle use one ticket twice.
                if self._keys.game not in (None, push.game):
                    raise Refused("TicketSpent")
                self._keys, self._drawn = self._keyring.save(push.game, self._keys), True
            elif isinstance(push, Seated):
                if self._keys.awaits_round:
                    self._keys = self._keyring.save(push.game, self._keys)
                # Any move shows the audit that its seat joined, so none is signed for another game.
                if push.game != self._keys.game:
                    raise Refused("TicketSpent")
                self._story = Memory(self._deployment, self._keyring, self._keys, push)
                self._story.record.fixture = push.fixture
                for ballot in self._submitted:
                    self._story.note(ballot)
            elif self._story:
                self._story.learn(push)
        if self._story and self._story.is_dealt:
            self._memory = self._story
        self._notify()

    def _notify(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _wait(self, changed: asyncio.Event) -> None:
        if not self._listening.done():
            await changed.wait()
        elif self._listening.cancelled():
            raise NightwolfError("This seat was closed. Rejoin the game to go on.")
        else:
            self._listening.result()
