"""The queue, and the drawing of tables from it (S4)."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from nightwolf_client.chain import rules, signing
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.structs import Kind
from nightwolf_client.errors import Refused
from nightwolf_client.protocol import Drawn, Entry
from nightwolf_client.server.link import Link
from nightwolf_client.server.store import Sitter

_MOST_PASSES = 2
_TIME_TO_ANSWER = 10
_TICKET_MARGIN = 300
"""A ticket leaves the queue this many seconds before it expires."""
_lot = secrets.SystemRandom()


@dataclass(eq=False)
class Candidate:
    entry: Entry
    wallet: str
    link: Link
    passed_over: int = 0
    game: int | None = None
    answer_by: int = 0
    join: bytes | None = None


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
        last_game: int,
        start: Callable[[int, list[Sitter], list[Link]], None],
    ) -> None:
        self._deployment, self._last_game, self._start = deployment, last_game, start
        self._candidates: dict[Link, Candidate] = {}

    def enter(self, entry: Entry, wallet: str, link: Link) -> None:
        wallets = (each.wallet for each in self._candidates.values())
        if wallet in wallets or self.holds(entry.seat_address):  # S3
            raise Refused("AlreadyQueued")
        self._candidates[link] = Candidate(entry, wallet, link)

    def holds(self, seat_address: str) -> bool:
        return any(each.entry.seat_address == seat_address for each in self._candidates.values())

    def leave(self, link: Link) -> None:
        self._candidates.pop(link, None)

    def join(self, link: Link, signature: bytes) -> None:
        candidate = self._candidates.get(link)
        if candidate is None or candidate.game is None:
            raise Refused("OutOfTurn")
        digest = signing.move_digest(self._deployment, Kind.JOIN, candidate.game)
        signing.verify(digest, signature, candidate.entry.seat_address)
        candidate.join = signature

        table = self._table(candidate.game)
        _lot.shuffle(table)  # A seat's number must say nothing of when its player queued.
        sitters = [Sitter(entry=each.entry, join=each.join) for each in table if each.join]
        if len(sitters) == rules.table_size():
            self._start(candidate.game, sitters, [each.link for each in table])
            for each in table:
                self.leave(each.link)

    def tick(self, now: int) -> None:
        for candidate in list(self._candidates.values()):
            if candidate.entry.expiry < now + _TICKET_MARGIN:
                self._dismiss(candidate, "TicketExpired")
            elif candidate.game is not None and not candidate.join and now > candidate.answer_by:
                self._dismiss(candidate, "Absent")

        # A seat key signs one game's id only, so a table keeps its id, and an absentee's place
        # goes to whoever has waited longest.
        size = rules.table_size()
        short = []
        for game in sorted({each.game for each in self._candidates.values() if each.game}):
            self._call(self._table(None)[: size - len(self._table(game))], game, now)
            if len(self._table(game)) < size:
                short.append(game)
        for game in short[1:]:  # Their players can fill the first, but only with new tickets.
            for candidate in self._table(game):
                self._dismiss(candidate, "TicketSpent")
        for table in draw(self._table(None), size):
            self._last_game += 1
            self._call(table, self._last_game, now)

    def _table(self, game: int | None) -> list[Candidate]:
        return [candidate for candidate in self._candidates.values() if candidate.game == game]

    def _call(self, candidates: list[Candidate], game: int, now: int) -> None:
        for candidate in candidates:
            candidate.game, candidate.answer_by = game, now + _TIME_TO_ANSWER
            candidate.link.send(Drawn(game=game))

    def _dismiss(self, candidate: Candidate, refusal: str) -> None:
        self.leave(candidate.link)
        candidate.link.dismiss(refusal)
