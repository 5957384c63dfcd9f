"""Where each open case stands, as the contract last said."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import sqlalchemy as sql

from nightwolf_client.chain.court import TIME_TO_OPEN, CaseBooks, read_cases
from nightwolf_client.server.althing.booth import Grounds
from nightwolf_client.server.althing.court.tables import cases

LOOK_AGAIN = 30
"""Seconds of chain time. News of a case, or one of its deadlines, brings the next look forward."""


class _Look(NamedTuple):
    books: CaseBooks
    touched_in: int
    good_until: int


class Watch:
    def __init__(self, grounds: Grounds) -> None:
        self._index, self._host = grounds.index, grounds.host
        self._looks: dict[tuple[int, int], _Look] = {}

    async def open_cases(self) -> list[tuple[Any, CaseBooks]]:
        """Each with its row, the newest first."""
        query = sql.select(cases).where(cases.c.closed_in.is_(None))
        rows = self._index.rows(query.order_by(cases.c.number.desc()))
        found = await self.books_of(rows)
        self._looks = {key: look for key, look in self._looks.items() if key in found}
        return [(row, found[row.game, row.seat]) for row in rows]

    async def books_of(self, rows: Sequence[Any]) -> dict[tuple[int, int], CaseBooks]:
        """By game and seat."""
        now, found, stale = self._host.games.now, {}, {}
        for row in rows:
            look = self._looks.get(key := (row.game, row.seat))
            if look and look.touched_in == row.touched_in and now < look.good_until:
                found[key] = look.books
            else:
                stale[key] = row.touched_in
        fresh = await read_cases(self._host.node, self._host.deployment, stale)
        for (key, touched_in), books in zip(stale.items(), fresh, strict=True):
            times = books.deadline, books.deadline + TIME_TO_OPEN, now + LOOK_AGAIN
            self._looks[key] = _Look(books, touched_in, min(t for t in times if t > now))
            found[key] = books
        return found
