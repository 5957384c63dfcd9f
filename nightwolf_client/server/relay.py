"""One game's moves and chat: what the server accepts, and whom it tells."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from nightwolf_client.chain import rules, signing
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Log
from nightwolf_client.chain.structs import TARGETED, Kind, Phase, to_seats
from nightwolf_client.chat import seal_pack
from nightwolf_client.errors import Refused
from nightwolf_client.protocol import (
    CHANNELS,
    Briefing,
    Channel,
    Heard,
    Mined,
    Move,
    Moved,
    Push,
    Readiness,
    Say,
    Seated,
)
from nightwolf_client.record import Record
from nightwolf_client.server.link import Link, RateLimit
from nightwolf_client.server.oracle import Oracle
from nightwolf_client.server.store import Store, StoredGame


class Relay:
    """Every method runs to its end without waiting, so no request sees another half done.

    `now` is chain time. A move is accepted only before the deadline, and a phase is closed only
    after it, so an accepted move is never late for its batch.
    """

    def __init__(self, deployment: Deployment, store: Store, game: StoredGame) -> None:
        self.game = game
        self.record = Record(game.id)
        self.oracle = Oracle(game, self.record)
        self._deployment, self._store = deployment, store
        self._logs: list[Log] = []
        self._links: dict[Link, int] = {}
        self._chat_limits: dict[int, RateLimit] = defaultdict(lambda: RateLimit(10, seconds=10))
        for move in store.moves(game.id):
            self.oracle.hold(move)

    @property
    def has_listeners(self) -> bool:
        return bool(self._links)

    def attach(self, link: Link, seat: int, now: int) -> None:
        """Tells a new connection all that its seat has ever been told."""
        self._links[link] = seat
        chat_keys = tuple(sitter.entry.chat_key for sitter in self.game.sitters)
        link.send(Seated(game=self.game.id, seat=seat, chat_keys=chat_keys))
        link.send(Mined(now=now, logs=tuple(self._logs)))
        if not self.record.days:
            return
        link.send(self._briefing(seat))
        for day in range(1, self.record.day + 1):
            for kind in (*TARGETED, Kind.FEINT):
                moves = self.oracle.moves(kind, day).values()
                link.send(*(self._moved(move) for move in moves if seat in self._audience(move)))
        said = self._store.messages(self.game.id)
        link.send(
            *(Heard(letter=say.letter, key=say.keys[seat]) for say in said if seat in say.keys)
        )
        link.send(self._readiness(seat))

    def detach(self, link: Link) -> None:
        self._links.pop(link, None)

    def dismiss_all(self, refusal: str) -> None:
        for link in self._links:
            link.dismiss(refusal)

    def follow(self, logs: Sequence[Log], now: int) -> None:
        """Takes in the game's new logs and the time, and passes on any change."""
        was_dealt, before = bool(self.record.days), self.record.moment
        self.record.follow(logs, now)
        if not logs and self.record.moment == before:
            return
        self._logs.extend(logs)
        self._tell(self._links.values(), Mined(now=now, logs=tuple(logs)))
        if self.record.days and not was_dealt:
            for link, seat in self._links.items():
                link.send(self._briefing(seat))

    def play(self, seat: int, move: Move, now: int) -> None:
        record = self.record
        if move.game != record.game:
            raise Refused("WrongGame")
        if move.day != record.day:
            raise Refused("WrongDay")
        self._verify(seat, move)
        self._check_running(now)
        standing = self.oracle.moves(move.kind, move.day)
        moved: set[int] = set(standing) if move.kind.is_final else set()
        if move.kind is Kind.NOMINATE:
            moved.update(record.days[-1].nominations)
        rules.check(record.position(self.oracle.roles, moved), move.kind, seat, move.target)
        if move.kind is Kind.READY:
            if not self._deployment.early_end:
                raise Refused("EarlyEndNotAllowed")
            if move.phase != record.phase:
                raise Refused("TooLate")
        elif seat in standing and move.number <= standing[seat].number:
            raise Refused("StaleBallot")

        self._keep(move)
        if move.kind is Kind.READY:
            self._tell_readiness(seat)
        else:
            self._tell(self._audience(move), self._moved(move))

    def unready(self, seat: int, now: int) -> None:
        self._check_running(now)
        if move := self.oracle.readies().get(seat):
            self._store.remove_move(move)
            del self.oracle.moves(Kind.READY, move.day)[seat]
            self._tell_readiness(seat)

    def say(self, seat: int, message: Say, now: int) -> None:
        """Enforces T3. The relay cannot read the message."""
        record, letter = self.record, message.letter
        if letter.sender != seat:
            raise Refused("BadSignature")
        if letter.day != record.day:
            raise Refused("WrongDay")
        if letter.channel is not CHANNELS.get(record.phase):
            raise Refused("ChannelClosed")
        self._check_running(now)
        if seat not in record.living:
            raise Refused("SeatIsDead")
        members = record.living
        if letter.channel is Channel.NIGHTWOLF:
            members &= to_seats(self.oracle.roles.nightwolves)
        # This comes before the next check, whose answer would test a guess at the pack.
        if seat not in members:
            raise Refused("NotInChannel")
        if message.keys.keys() != members:
            raise Refused("WrongRecipients")
        self._chat_limits[seat].spend(now)

        if letter.channel is Channel.LONGHOUSE and seat not in self.oracle.moves(Kind.SPOKE, 0):
            signature = message.marker or bytes(64)
            marker = Move(kind=Kind.SPOKE, game=record.game, day=0, seat=seat, signature=signature)
            self._verify(seat, marker)
            self._keep(marker)
        self._store.add_message(record.game, message)
        for listener, key in message.keys.items():
            self._tell([listener], Heard(letter=letter, key=key))

    def _verify(self, seat: int, move: Move) -> None:
        if move.seat != seat:
            raise Refused("BadSignature")
        address = self.game.sitters[seat].entry.seat_address
        signing.verify(move.digest(self._deployment), move.signature, address)

    def _check_running(self, now: int) -> None:
        if not Phase.DISCUSSION <= self.record.phase <= Phase.HUNT:
            raise Refused("OutOfTurn")
        if now >= self.record.deadline:
            raise Refused("TooLate")

    def _keep(self, move: Move) -> None:
        self._store.put_move(move)
        self.oracle.hold(move)

    def _audience(self, move: Move) -> Sequence[int]:
        """Nominations are shown at once (P1). Any other move is its maker's alone (P3, N1, N3)."""
        return range(len(self.game.sitters)) if move.kind is Kind.NOMINATE else [move.seat]

    def _moved(self, move: Move) -> Moved:
        answer = rules.scan(self.oracle.roles, move.target) if move.kind is Kind.SCAN else None
        return Moved(move=move, saw_nightwolf=answer)

    def _briefing(self, seat: int) -> Briefing:
        pack = self.oracle.roles.nightwolves
        chat_key = self.game.sitters[seat].entry.chat_key.key
        return Briefing(sealed_pack=seal_pack(pack if seat in to_seats(pack) else 0, chat_key))

    def _readiness(self, listener: int) -> Readiness:
        is_hidden = self.record.phase.is_night
        return Readiness(
            seats=tuple(s for s in self.oracle.readies() if s == listener or not is_hidden)
        )

    def _tell_readiness(self, seat: int) -> None:
        listeners = [seat] if self.record.phase.is_night else self._links.values()
        self._tell(listeners, self._readiness(seat))

    def _tell(self, seats: Iterable[int], push: Push) -> None:
        listeners = set(seats)
        for link, seat in self._links.items():
            if seat in listeners:
                link.send(push)
