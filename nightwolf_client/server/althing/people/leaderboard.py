"""Players in the order of their ratings. A page is found by its first line, not by counting."""

import re
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sql

from nightwolf_client.althing.careers import Leaderboard, Standing
from nightwolf_client.errors import Refused
from nightwolf_client.server.althing.index import Index
from nightwolf_client.server.althing.names import profiles
from nightwolf_client.server.althing.people.ledger import Totals, ledger, rungs

PAGE = 25
_START = re.compile("(-?[0-9]{1,9})_(0x[0-9a-fA-F]{40})")
_place = sql.tuple_(ledger.c.rating, ledger.c.wallet)
_rated = sql.select(ledger, profiles.c.name).join(profiles, profiles.c.wallet == ledger.c.wallet)
_rated = _rated.where(ledger.c.rating.is_not(None))


def leaderboard(index: Index, start: str | None) -> Leaderboard:
    below = _rated.order_by(ledger.c.rating.desc(), ledger.c.wallet.desc())
    above: Sequence[Any] = ()
    if start is not None:
        if (found := _START.fullmatch(start.strip())) is None:
            raise Refused("PageNotInList")
        first = int(found[1]), found[2]
        below = below.where(_place <= first)
        above = index.rows(_rated.where(_place > first).order_by(*_place.clauses).limit(PAGE))
    lines = _standings(index, below.limit(PAGE + 1))
    return Leaderboard(
        standings=lines[:PAGE],
        previous=_start(above[-1].rating, above[-1].wallet) if above else None,
        next=lines[PAGE].start if len(lines) > PAGE else None,
    )


def standing_of(index: Index, wallet: str) -> Standing | None:
    return next(iter(_standings(index, _rated.where(ledger.c.wallet == wallet))), None)


def _standings(index: Index, query: sql.Executable) -> list[Standing]:
    if not (rows := index.rows(query)):
        return []
    ranks = _ranks(index, rows[0].rating, rows[-1].rating)
    return [
        Standing(
            rank=ranks[row.rating],
            wallet=row.wallet,
            name=row.name,
            rating=row.rating,
            games=(totals := Totals.model_validate_json(row.totals)).rated_games,
            wins=totals.rated_wins,
            titles=totals.titles,
            start=_start(row.rating, row.wallet),
        )
        for row in rows
    ]


def _ranks(index: Index, highest: int, lowest: int) -> dict[int, int]:
    higher = sql.select(sql.func.total(rungs.c.players)).where(rungs.c.rating > highest)
    ranks, ahead = {}, int(index.rows(higher)[0][0])
    within = sql.select(rungs).where(rungs.c.rating.between(lowest, highest))
    for rating, players in index.rows(within.order_by(rungs.c.rating.desc())):
        ranks[rating], ahead = ahead + 1, ahead + players
    return ranks


def _start(rating: int, wallet: str) -> str:
    return f"{rating}_{wallet}"
