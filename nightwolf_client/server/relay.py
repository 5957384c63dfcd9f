"""One game's moves and chat: what the server accepts, and whom it tells."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Sequence

from eth_utils.crypto import keccak

from nightwolf_client.chain import rules, signing
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Log
from nightwolf_client.chain.structs import DECISIONS, NOBODY, Kind, Mode, Phase, Roles, to_seats
from nightwolf_client.channels import listeners
from nightwolf_client.chat import seal_pack
from nightwolf_client.errors import Refused
from nightwolf_client.protocol import (
    Briefing,
    Channel,
    Declined,
    Haste,
    Heard,
    Mined,
    Move,
    Moved,
    Push,
    Readiness,
    Receipted,
    Say,
    Seated,
    Watching,
)
from nightwolf_client.record import Record
from nightwolf_client.server.haste import Hurry
from nightwolf_client.server.link import Link, RateLimit
from nightwolf_client.server.oracle import Oracle
from nightwolf_client.server.store import Store, StoredGame

_EVERY_ROLE = Roles(*[2**64 - 1] * 3)
"""Any seat gets a receipt for any move, so that a receipt proves no role."""
_TURN_LONG = (Kind.PROTECT, *DECISIONS)
"""By day these belong to no phase's batch, so no deadline before dusk's is theirs."""

_SPECTATOR = NOBODY
"""Spectators listen as a seat that no game has, and so hear only what is told to all."""


class Relay:
    """Every method runs to its end without waiting, so no request sees another half done.

    `now` is chain time. A move is accepted only before the deadline, and a phase is closed only
    after it, so a receipted move is never late for its batch.
    """

    def __init__(self, deployment: Deployment, store: Store, game: StoredGame, key: bytes) -> None:
        self.game = game
        self.record = Record(game.id, fixture=game.fixture)
        self.oracle = Oracle(game, self.record)
        self.hurry = Hurry(
            deployment, self.record, self.oracle, (each.name for each in game.sitters)
        )
        self.refusal: str | None = None
        """Why the game will not be played."""
        self.is_decided = asyncio.Event()
        """Set once the game has opened, or has been given up."""
        self._deployment, self._store, self._key = deployment, store, key
        self._logs: list[Log] = []
        self._links: dict[Link, int] = {}
        self._haste: dict[Link, Haste] = {}
        """What each connection last heard of skipping."""
        self._chat_limits: dict[int, RateLimit] = defaultdict(lambda: RateLimit(10, seconds=10))
        for move in store.moves(game.id):
            self.oracle.hold(move)

    @property
    def awaits_marshal(self) -> bool:
        """A tournament's tables are opened in their order, once their round has been called."""
        return self.game.fixture is not None and self.record.phase is Phase.UNOPENED

    # Listeners

    @property
    def has_listeners(self) -> bool:
        return bool(self._links)

    def attach(self, link: Link, seat: int, now: int) -> None:
        """Tells a new connection all that its seat has ever been told."""
        if self.refusal:
            raise Refused(self.refusal)
        self._links[link] = seat
        chat_keys = tuple(sitter.entry.chat_key for sitter in self.game.sitters)
        game, names, fixture = self.game.id, self._names, self.game.fixture
        link.send(Seated(game=game, seat=seat, chat_keys=chat_keys, names=names, fixture=fixture))
        link.send(self._mined(self._logs, now))
        if not self.record.days:
            return
        link.send(self._briefing(seat))
        moves = (move for move in self.oracle.held() if move.kind is not Kind.READY)
        link.send(*(self._moved(move) for move in moves if seat in self._audience(move)))
        said = self._store.messages(self.game.id)
        link.send(
            *(Heard(letter=say.letter, key=say.keys[seat]) for say in said if seat in say.keys)
        )
        link.send(self._readiness(seat))
        self._tell_haste(link, seat)

    def watch(self, link: Link, now: int) -> None:
        """Tells a new spectator the public record."""
        if self.refusal:
            raise Refused(self.refusal)
        self._links[link] = _SPECTATOR
        link.send(Watching(names=self._names, fixture=self.game.fixture))
        link.send(self._mined(self._logs, now))
        nominations = self.oracle.moves(Kind.NOMINATE, self.record.day).values()
        link.send(*map(self._moved, nominations), self._readiness(_SPECTATOR))

    def detach(self, link: Link) -> None:
        self._links.pop(link, None)
        self._haste.pop(link, None)

    def give_up(self, refusal: str) -> None:
        self.refusal = refusal
        self.is_decided.set()
        for link in self._links:
            link.dismiss(refusal)

    def follow(self, logs: Sequence[Log], now: int) -> None:
        """Takes in the game's new logs and the time, and passes on any change."""
        record = self.record
        eras, before = len(record.eras), record.moment
        record.follow(logs)
        if not self.oracle.has_dusk_returns:
            record.follow((), now)
        if not logs and record.moment == before:
            return
        self._logs.extend(logs)
        self.is_decided.set()
        self._tell(self._links.values(), self._mined(logs, now))
        for link, seat in self._seated():
            if len(record.eras) > eras:
                link.send(self._briefing(seat))
            self._tell_haste(link, seat)
        if record.phase is Phase.FINALIZED and not record.days:
            self.give_up("Voided")

    # Moves

    def check(self, seat: int, move: Move, now: int) -> None:
        """Raises `Refused` unless the move can be taken now."""
        record = self.record
        if move.game != record.game:
            raise Refused("WrongGame")
        if move.day != record.day:
            raise Refused("WrongDay")
        self._verify(seat, move)
        self._check_running(
            now, has_deadline=move.kind not in _TURN_LONG or record.phase >= Phase.DUSK
        )
        position = self.oracle.position(_EVERY_ROLE, move.kind, seat)
        rules.check(position, move.kind, seat, move.target)
        standing = self.oracle.moves(move.kind, move.day).get(seat)
        if move.kind is Kind.READY:
            if not record.has_early_end(self._deployment):
                raise Refused("EarlyEndNotAllowed")
            if move.phase != record.phase:
                raise Refused("TooLate")
        elif standing and move.number <= standing.number:
            raise Refused("StaleBallot")

    def play(self, seat: int, move: Move, now: int) -> None:
        """For a re-entry, the caller answers for the bond."""
        self.check(seat, move, now)
        self._keep(move)

    def unready(self, seat: int, now: int) -> None:
        self._check_running(now)
        if move := self.oracle.readies().get(seat):
            self._store.remove_move(move)
            del self.oracle.moves(Kind.READY, move.day)[seat]
            self._tell_readiness(seat)

    def skip(self, seat: int) -> None:
        self.hurry.begin(seat)
        for link, listener in self._seated():
            self._tell_haste(link, listener)

    def say(self, seat: int, message: Say, now: int) -> None:
        """Enforces T3 and V7. The relay cannot read the message."""
        record, letter = self.record, message.letter
        if letter.sender != seat:
            raise Refused("BadSignature")
        if letter.day != record.day or not record.days:
            raise Refused("WrongDay")
        # An outsider is refused here, before the next check could test a guess at the pack.
        pack = to_seats(self.oracle.roles.nightwolves)
        members = listeners(record, pack, letter.channel, seat, letter.to)
        self._check_running(now, has_deadline=letter.channel is not Channel.WHISPER)
        if message.keys.keys() != members:
            raise Refused("WrongRecipients")
        self._chat_limits[seat].spend(now)

        if letter.channel is Channel.LONGHOUSE and seat not in self.oracle.moves(Kind.SPOKE, 0):
            signature = message.marker or bytes(64)
            marker = Move(kind=Kind.SPOKE, game=record.game, day=0, seat=seat, signature=signature)
            self._verify(seat, marker)
            self._keep(marker)
        self._store.add_message(record.game, message)
        for link, listener in self._links.items():
            if listener in members:
                link.send(Heard(letter=letter, key=message.keys[listener]))

    def _verify(self, seat: int, move: Move) -> None:
        if move.seat != seat:
            raise Refused("BadSignature")
        address = self.game.sitters[seat].entry.seat_address
        signing.verify(move.digest(self._deployment), move.signature, address)

    def _check_running(self, now: int, *, has_deadline: bool = True) -> None:
        if not self.record.phase.is_running:
            raise Refused("OutOfTurn")
        if has_deadline and now >= self.record.deadline:
            raise Refused("TooLate")

    def _keep(self, move: Move) -> None:
        self._store.put_move(move)
        self.oracle.hold(move)
        if move.kind is Kind.READY:
            self._tell_readiness(move.seat)
        else:
            self._tell(self._audience(move), self._moved(move))

    # What is told

    @property
    def _names(self) -> tuple[str, ...]:
        is_friendly = self.game.terms.mode is Mode.FRIENDLY
        return tuple(sitter.name for sitter in self.game.sitters) if is_friendly else ()

    def _seated(self) -> list[tuple[Link, int]]:
        return [(link, seat) for link, seat in self._links.items() if seat != _SPECTATOR]

    def _audience(self, move: Move) -> Sequence[int]:
        """Nominations are shown at once (P1). Any other move is its maker's alone (P3, N1, N3)."""
        everyone = (*range(len(self.game.sitters)), _SPECTATOR)
        return everyone if move.kind is Kind.NOMINATE else [move.seat]

    def _mined(self, logs: Sequence[Log], now: int) -> Mined:
        is_held = self.oracle.has_dusk_returns and now >= self.record.deadline
        return Mined(now=now, logs=tuple(logs), is_held=is_held)

    def _moved(self, move: Move) -> Moved | Declined:
        if move.kind is Kind.DECLINE:
            return Declined(move=move)
        salt = keccak(self.game.secret + move.hash)
        answer = self.oracle.answer(move) if move.kind is Kind.SCAN else None
        receipted = Receipted.issue(self._deployment, self._key, move, salt)
        return Moved(receipted=receipted, saw_nightwolf=answer)

    def _briefing(self, seat: int) -> Briefing:
        chat_key = self.game.sitters[seat].entry.chat_key.key
        return Briefing(sealed_pack=seal_pack(self.oracle.pack_known_to(seat), chat_key))

    def _readiness(self, listener: int) -> Readiness:
        is_hidden = self.record.phase.is_night
        return Readiness(
            seats=tuple(s for s in self.oracle.readies() if s == listener or not is_hidden)
        )

    def _tell_readiness(self, seat: int) -> None:
        told = [seat] if self.record.phase.is_night else self._links.values()
        self._tell(told, self._readiness(seat))

    def _tell_haste(self, link: Link, seat: int) -> None:
        if (haste := self.hurry.told_to(seat)) != self._haste.get(link, Haste()):
            self._haste[link] = haste
            link.send(haste)

    def _tell(self, seats: Iterable[int], push: Push) -> None:
        told = set(seats)
        for link, seat in self._links.items():
            if seat in told:
                link.send(push)
