"""One player's page, from the index."""

from collections import Counter
from math import ceil

import sqlalchemy as sql

from nightwolf_client.althing.careers import Career, PastGame, PastGames, Title
from nightwolf_client.errors import Refused
from nightwolf_client.server.althing.index import Index
from nightwolf_client.server.althing.names import profiles
from nightwolf_client.server.althing.people.leaderboard import standing_of
from nightwolf_client.server.althing.people.ledger import Totals, totals_of
from nightwolf_client.server.althing.people.tables import (
    award_addresses,
    late_payments,
    plays,
    titles,
)
from nightwolf_client.server.althing.tournaments.facts import tournaments

PAGE = 10
_TITLES = 20


def career(index: Index, wallet: str) -> Career:
    found = index.rows(sql.select(profiles).where(profiles.c.wallet == wallet))
    if not found:
        raise Refused("NoSuchPlayer")
    addresses = sql.select(award_addresses).where(award_addresses.c.wallet == wallet)
    [latest] = index.rows(addresses.order_by(award_addresses.c.id.desc()).limit(1))
    won = sql.select(titles.c.tournament, titles.c.time, tournaments.c.name)
    won = won.where(titles.c.wallet == wallet, tournaments.c.id == titles.c.tournament)
    won = won.order_by(titles.c.time.desc()).limit(_TITLES)
    totals = _totals(index, wallet)
    return Career(
        wallet=wallet,
        name=found[0].name,
        award_address=latest.address,
        joined_at=found[0].joined_at,
        games=totals.games,
        record=totals.record,
        earnings=totals.earnings,
        standing=standing_of(index, wallet),
        titles=[Title(**row._asdict()) for row in index.rows(won)],
    )


def past_games(index: Index, wallet: str, page: int) -> PastGames:
    played = _totals(index, wallet).games
    if not 1 <= page <= (pages := max(1, ceil(played / PAGE))):
        raise Refused("PageNotInList")
    newest = played - (page - 1) * PAGE
    query = sql.select(plays).where(plays.c.wallet == wallet, plays.c.number <= newest)
    rows = index.rows(query.order_by(plays.c.number.desc()).limit(PAGE))
    paid = Counter({row.game: int(row.paid) for row in rows})
    late = sql.select(late_payments).where(late_payments.c.wallet == wallet)
    for payment in index.rows(late.where(late_payments.c.game.in_(paid))):
        paid[payment.game] += int(payment.wei)
    games = [PastGame(**row._asdict() | {"paid": paid[row.game]}) for row in rows]
    return PastGames(games=games, page=page, pages=pages)


def _totals(index: Index, wallet: str) -> Totals:
    with index.engine.connect() as db:
        return totals_of(db, [wallet])[wallet]
