"""What the index says of tournaments. All of it comes from entries and from finalized games."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sql

from nightwolf_client.althing.standings import FinishedTable, Standing
from nightwolf_client.server.althing.index import Index
from nightwolf_client.server.althing.names import names_of
from nightwolf_client.server.althing.tournaments.facts import (
    champions,
    fees,
    finished_tables,
    holds_fees,
    rounds,
    scores,
    tournaments,
)

PAGE = 20
_latest = sql.select(rounds).where(rounds.c.tournament == tournaments.c.id)
_latest = _latest.order_by(rounds.c.round.desc()).limit(1)
_summaries = sql.select(
    tournaments,
    champions.c.wallet.label("champion"),
    *(
        _latest.with_only_columns(rounds.c[c]).scalar_subquery().label(c)
        for c in ("round", "due_at")
    ),
).outerjoin_from(tournaments, champions, champions.c.tournament == tournaments.c.id)
_order = tournaments.c.starts_at, tournaments.c.id
_LAST_ID = 2**63 - 1


def by_id(index: Index, tournament: int) -> Sequence[Any]:
    return index.rows(_summaries.where(tournaments.c.id == tournament))


def coming(index: Index, now: int, after: int | None) -> Sequence[Any]:
    """A page, and one more if another page follows."""
    edge = max([(now, _LAST_ID), *_cursor(index, after)])
    return index.rows(
        _summaries.where(sql.tuple_(*_order) > edge).order_by(*_order).limit(PAGE + 1)
    )


def begun(index: Index, now: int, after: int | None) -> Sequence[Any]:
    """A page, and one more if another page follows."""
    edge = min([(now, _LAST_ID), *_cursor(index, after)])
    earlier = _summaries.where(sql.tuple_(*_order) < edge)
    return index.rows(earlier.order_by(*map(sql.desc, _order)).limit(PAGE + 1))


def entered(index: Index, wallet: str) -> Sequence[Any]:
    own = sql.select(fees.c.tournament).filter_by(wallet=wallet).group_by(fees.c.tournament)
    paid = tournaments.c.id.in_(own.having(sql.func.sum(fees.c.held) > 0))
    return index.rows(_summaries.where(paid, holds_fees).order_by("due_at", "id").limit(PAGE))


def unfinished(index: Index, now: int) -> set[int]:
    """Those that are past their start, and have fees to pay out or to return."""
    query = sql.select(tournaments.c.id).where(holds_fees, tournaments.c.starts_at <= now)
    return {row.id for row in index.rows(query)}


def standings(index: Index, tournament: int) -> list[Standing]:
    is_in, held = sql.func.sum(fees.c.entrants) > 0, sql.func.sum(fees.c.held)
    paid = sql.select(fees.c.wallet, held).filter_by(tournament=tournament)
    entrants = dict(index.rows(paid.group_by(fees.c.wallet).having(is_in)))
    parts: dict[str, dict[int, int]] = defaultdict(dict)
    scored = sql.select(scores.c.wallet, scores.c.round, scores.c.points)
    for wallet, round_, points in index.rows(scored.filter_by(tournament=tournament)):
        parts[wallet][round_] = points
    totals = {wallet: sum(parts[wallet].values()) for wallet in entrants}
    names, ranked = names_of(index, entrants), sorted(totals.values(), reverse=True)
    return [
        Standing(
            place=ranked.index(totals[wallet]) + 1,
            wallet=wallet,
            name=names[wallet],
            parts=parts[wallet],
            is_refunded=not entrants[wallet],
        )
        for wallet in sorted(entrants, key=lambda each: (-totals[each], names[each].casefold()))
    ]


def tables(index: Index, tournament: int) -> list[FinishedTable]:
    query = sql.select(finished_tables).filter_by(tournament=tournament).order_by("round", "game")
    return [FinishedTable(**row._asdict()) for row in index.rows(query)]


def _cursor(index: Index, after: int | None) -> list[tuple[int, int]]:
    return [tuple(row) for row in index.rows(sql.select(*_order).filter_by(id=after or 0))]
