"""Answers about cases: their past from the index, and their stage from the contract."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sql

from nightwolf_client.althing.cases import Case, Docket, Entered, Papers, Party, Transfer
from nightwolf_client.chain.court import CaseBooks, Stage
from nightwolf_client.errors import Refused
from nightwolf_client.server.althing.court import tables
from nightwolf_client.server.althing.court.tables import ballots, cases, parties, pleas, transfers
from nightwolf_client.server.althing.court.watch import Watch
from nightwolf_client.server.althing.index import Index
from nightwolf_client.server.althing.names import profiles

PAGE = 20


class Registry:
    def __init__(self, index: Index, watch: Watch) -> None:
        self._index, self._watch = index, watch

    async def docket(self, wallet: str | None, before: int | None, *, only_open: bool) -> Docket:
        query, number = sql.select(cases), cases.c.number
        is_party = (parties.c.number == number) & (parties.c.wallet == wallet)
        if only_open:  # These are few, so the search starts from them.
            query = query.where(cases.c.closed_in.is_(None))
            query = query.where(sql.exists().where(is_party)) if wallet else query
        elif wallet:
            query, number = query.join(parties, is_party), parties.c.number
        if before is not None:
            query = query.where(number < before)
        rows = self._index.rows(query.order_by(number.desc()).limit(PAGE + 1))
        last = rows[PAGE - 1].number if len(rows) > PAGE else None
        return Docket(cases=await self._cases(rows[:PAGE]), before=last)

    async def of_game(self, game: int) -> Docket:
        """It has at most one for each seat."""
        query = sql.select(cases).where(cases.c.game == game).order_by(cases.c.number.desc())
        return Docket(cases=await self._cases(self._index.rows(query)), before=None)

    async def case(self, game: int, seat: int) -> Case:
        query = sql.select(cases).where(cases.c.game == game, cases.c.seat == seat)
        if not (rows := self._index.rows(query)):
            raise Refused("NoSuchCase")
        return (await self._cases(rows))[0]

    async def papers(self, game: int, seat: int) -> Papers:
        case = await self.case(game, seat)
        entered = self._rows(pleas, [case.number], pleas.c.entered)
        cast = self._rows(ballots, [case.number], ballots)
        moved = self._rows(transfers, [case.number], transfers, _name_in(transfers))
        return Papers(
            case=case,
            pleas=tuple(Entered.model_validate_json(row.entered) for row in entered),
            votes={row.seat: row.percent for row in cast if row.percent is not None},
            transfers=tuple(Transfer.model_validate(row, from_attributes=True) for row in moved),
        )

    async def _cases(self, rows: Sequence[Any]) -> tuple[Case, ...]:
        numbers = [row.number for row in rows]
        named: dict[tuple[int, int], list[Party]] = defaultdict(list)
        for row in self._rows(parties, numbers, parties, _name_in(parties)):
            named[row.number, row.part].append(Party.model_validate(row, from_attributes=True))
        pleaded, sealed = self._seats(pleas, numbers), self._seats(ballots, numbers)
        books_of = await self._watch.books_of([row for row in rows if row.closed_in is None])

        def case(row: Any) -> Case:
            books = books_of.get((row.game, row.seat))
            return Case(
                number=row.number,
                game=row.game,
                filed_at=row.filed_at,
                plaintiff=named[row.number, tables.PLAINTIFF][0],
                accused=tuple(named[row.number, tables.ACCUSED]),
                jury=tuple(named[row.number, tables.JUROR]),
                stage=_stage(books, has_jury=bool(named[row.number, tables.JUROR])),
                deadline=books.deadline if books else 0,
                replied=frozenset(pleaded[row.number] - {row.seat}),
                sealed=frozenset(sealed[row.number]),
                ruling=row.ruling,
                percent=row.percent,
            )

        return tuple(map(case, rows))

    def _seats(self, table: sql.Table, numbers: Sequence[int]) -> dict[int, set[int]]:
        seats = defaultdict(set)
        for row in self._rows(table, numbers, table.c.number, table.c.seat):
            seats[row.number].add(row.seat)
        return seats

    def _rows(self, table: sql.Table, numbers: Sequence[int], *columns: Any) -> Sequence[Any]:
        query = sql.select(*columns).where(table.c.number.in_(numbers))
        return self._index.rows(query.order_by(table.c.number, table.c.id))


def _stage(books: CaseBooks | None, *, has_jury: bool) -> Stage:
    """The contract's, held back until the index has the jury or the ruling that goes with it."""
    if books is None:
        return Stage.CLOSED
    if books.stage is Stage.VOTING and not has_jury:
        return Stage.DRAWING
    return min(books.stage, Stage.HEARD)


def _name_in(table: sql.Table) -> sql.Label[str]:
    name = sql.select(profiles.c.name).where(profiles.c.wallet == table.c.wallet)
    return name.scalar_subquery().label("name")
