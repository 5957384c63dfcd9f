"""One player's place in one game."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Self

from nightwolf_client.chain import signing
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.structs import NOBODY, Kind
from nightwolf_client.connection import Connection
from nightwolf_client.errors import NightwolfError, Refused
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
    Unready,
)
from nightwolf_client.view import View


class Seat:
    """Comes from `Player.queue` or `Player.rejoin`.

    A move returns once the server has saved it and `view` shows it. An illegal one raises
    `Refused` and changes nothing.
    """

    _memory: Memory
    """Each connection builds `_story` afresh, which takes this place once it has the deal."""

    def __init__(self, url: str, deployment: Deployment, keyring: Keyring, keys: SeatKeys) -> None:
        self._deployment, self._keyring, self._keys = deployment, keyring, keys
        self._story: Memory | None = None
        self._drawn = False
        self._changed = asyncio.Event()
        self._moving = asyncio.Lock()
        self._connection = Connection(url, greet=self._greet, receive=self._receive)
        self._listening = asyncio.create_task(self._connection.run(lambda: self._is_dealt))
        self._listening.add_done_callback(lambda _: self._notify())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Stops listening. The seat stays the player's, to rejoin."""
        self._listening.cancel()
        await asyncio.wait([self._listening])

    @property
    def view(self) -> View:
        return self._memory.view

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
        memory, record = self._memory, self._memory.record
        letter, keys = memory.cipher.seal(
            text, channel, record.day, memory.members(channel), record.roster
        )
        marker = None
        if channel is Channel.LONGHOUSE:
            spoke = Move(kind=Kind.SPOKE, game=record.game, day=0, seat=memory.seat)
            marker = spoke.signed(self._deployment, self._keys.seat_key).signature
        await self._connection.request(Say(letter=letter, keys=keys, marker=marker))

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

    async def feint(self) -> None:
        """Flips this seat's public bit at dawn. Anyone can, so the bit proves no role."""
        await self.move(Kind.FEINT, None)

    async def ready(self, is_ready: bool = True) -> None:
        """Agrees that this phase may end early, or takes that back."""
        await (self.move(Kind.READY, None) if is_ready else self._connection.request(Unready()))

    async def move(self, kind: Kind, target: int | None) -> None:
        """Any of the moves above, by its key in `View.choices`."""
        memory = self._memory
        game, day, phase = memory.record.game, memory.record.day, memory.record.phase
        if target is not None and target not in range(len(memory.record.roster)):
            raise Refused("TargetIsDead")
        async with self._moving:
            last = self._memory.moves.get((day, kind))
            move = Move(
                kind=kind,
                game=game,
                day=day,
                seat=memory.seat,
                target=NOBODY if target is None else target,
                number=last.number + 1 if last and not kind.is_final else 0,
                salt=secrets.token_bytes(32) if kind is Kind.VOTE else bytes(32),
                phase=phase,
            )
            signed = move.signed(self._deployment, self._keys.seat_key)
            await self._connection.request(Play(move=signed))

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
        digest = signing.move_digest(self._deployment, Kind.JOIN, self._keys.game or 0)
        with suppress(NightwolfError):  # The connection ends with the reason.
            await self._connection.request(
                Join(signature=signing.sign(self._keys.seat_key, digest))
            )

    @property
    def _is_dealt(self) -> bool:
        return hasattr(self, "_memory")

    def _greet(self, challenge: Challenge) -> Hello:
        proof = signing.sign(self._keys.seat_key, challenge.digest(self._deployment))
        return Hello(entry=self._keys.entry, proof=proof, is_returning=self._keys.game is not None)

    def _receive(self, pushes: list[Push]) -> None:
        for push in pushes:
            if isinstance(push, Drawn):
                # Signing a second game's id would let the oracle use one ticket twice.
                if self._keys.game not in (None, push.game):
                    raise Refused("TicketSpent")
                self._keys, self._drawn = self._keyring.save(push.game, self._keys), True
            elif isinstance(push, Seated):
                # Any move shows the audit that its seat joined, so none is signed for another game.
                if push.game != self._keys.game:
                    raise Refused("TicketSpent")
                self._story = Memory(self._deployment, self._keys, push)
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
