"""The queues, one for each stake, and the drawing of tables from them (S4)."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from nightwolf_client.chain import rules, signing
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.errors import Refused
from nightwolf_client.protocol import Drawn, Entry
from nightwolf_client.server.link import Link
from nightwolf_client.server.store import Sitter
from nightwolf_client.server.tickets import Holder

_MOST_PASSES = 2
_TIME_TO_ANSWER = 10
_TICKET_MARGIN = 300
"""A ticket leaves the queue this many seconds before it expires."""
_lot = secrets.SystemRandom()


@dataclass(eq=False)
class Candidate:
    entry: Entry
    holder: Holder
    link: Link
    passed_over: int = 0
    game: int | None = None
    answer_by: int = 0
    join: bytes | None = None

    @property
    def stake(self) -> int:
        return self.entry.terms.stake


def draw(queue: Sequence[Candidate], size: int) -> list[list[Candidate]]:
    """As many tables as the queue fills. Fewer than a table are left, so the overdue always fit."""
    order = _lot.sample(queue, len(queue))
    order.sort(key=lambda candidate: candidate.passed_over < _MOST_PASSES)
    seated = len(order) - len(order) % size
    for candidate in order[seated:] if seated else ():
        candidate.passed_over += 1
    chosen = _lot.sample(order[:seated], seated)  # Or the overdue would always share a table.
    return [chosen[start : start + size] for start in range(0, seated, size)]


class Matchmaker:
    """Nothing here is saved: a ticket waits only while its client stays connected.

    `start` is given each table once all its seat keys have signed the game's id.
    """

    def __init__(
        self,
        deployment: Deployment,
        next_id: Callable[[], int],
        start: Callable[[int, list[Sitter], list[Link]], None],
    ) -> None:
        self._deployment, self._next_id, self._start = deployment, next_id, start
        self._candidates: dict[Link, Candidate] = {}

    @property
    def stakes(self) -> set[int]:
        """Those that anyone is waiting to play for. Zero is the Standard queue."""
        return {each.stake for each in self._candidates.values()}

    @property
    def wallets_to_be_drawn(self) -> set[str]:
        """Those in a queue that the next tick could draw a table from, or fill one."""
        queues = (self._queue(stake) for stake in self.stakes)
        full = (queue for queue in queues if len(queue) >= rules.standard().seats)
        return {candidate.holder.wallet for queue in full for candidate in queue}

    def turn_away(self, wallets: set[str], refusal: str) -> None:
        for candidate in [
            each for each in self._candidates.values() if each.holder.wallet in wallets
        ]:
            self._dismiss(candidate, refusal)

    def staked_by(self, wallet: str) -> int:
        return sum(each.stake for each in self._candidates.values() if each.holder.wallet == wallet)

    def enter(self, entry: Entry, holder: Holder, link: Link) -> None:
        holders = (each.holder for each in self._queue(entry.terms.stake))
        if holder in holders or self.holds(entry.seat_address):  # S3
            raise Refused("AlreadyQueued")
        self._candidates[link] = Candidate(entry, holder, link)

    def holds(self, seat_address: str) -> bool:
        return any(each.entry.seat_address == seat_address for each in self._candidates.values())

    def leave(self, link: Link) -> None:
        self._candidates.pop(link, None)

    def join(self, link: Link, signature: bytes) -> None:
        candidate = self._candidates.get(link)
        if candidate is None or candidate.game is None:
            raise Refused("OutOfTurn")
        digest = signing.join_digest(self._deployment, candidate.game)
        signing.verify(digest, signature, candidate.entry.seat_address)
        candidate.join = signature

        table = self._table(candidate.stake, candidate.game)
        _lot.shuffle(table)  # A seat's number must say nothing of when its player queued.
        sitters = [
            Sitter(entry=each.entry, join=each.join, **each.holder._asdict())
            for each in table
            if each.join
        ]
        if len(sitters) == rules.standard().seats:
            self._start(candidate.game, sitters, [each.link for each in table])
            for each in table:
                self.leave(each.link)

    def tick(self, now: int) -> None:
        for candidate in list(self._candidates.values()):
            if candidate.entry.expiry < now + _TICKET_MARGIN:
                self._dismiss(candidate, "TicketExpired")
            elif candidate.game is not None and not candidate.join and now > candidate.answer_by:
                self._dismiss(candidate, "Absent")
        for stake in self.stakes:
            self._fill_tables(stake, now)

    def _fill_tables(self, stake: int, now: int) -> None:
        # A seat key signs one game's id only, so a table keeps its id, and an absentee's place
        # goes to whoever has waited longest.
        size = rules.standard().seats
        short = []
        for game in sorted({each.game for each in self._queue(stake) if each.game}):
            self._call(self._table(stake, None)[: size - len(self._table(stake, game))], game, now)
            if len(self._table(stake, game)) < size:
                short.append(game)
        for game in short[1:]:  # Their players can fill the first, but only with new tickets.
            for candidate in self._table(stake, game):
                self._dismiss(candidate, "TicketSpent")
        for table in draw(self._table(stake, None), size):
            self._call(table, self._next_id(), now)

    def _queue(self, stake: int) -> list[Candidate]:
        return [candidate for candidate in self._candidates.values() if candidate.stake == stake]

    def _table(self, stake: int, game: int | None) -> list[Candidate]:
        return [candidate for candidate in self._queue(stake) if candidate.game == game]

    def _call(self, candidates: list[Candidate], game: int, now: int) -> None:
        for candidate in candidates:
            candidate.game, candidate.answer_by = game, now + _TIME_TO_ANSWER
            candidate.link.send(Drawn(game=game))

    def _dismiss(self, candidate: Candidate, refusal: str) -> None:
        self.leave(candidate.link)
        candidate.link.dismiss(refusal)
