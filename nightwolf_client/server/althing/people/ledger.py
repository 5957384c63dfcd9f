"""Each player's running totals, which can be taken back to any earlier block."""

from collections import Counter
from collections.abc import Collection, Mapping

import sqlalchemy as sql
from sqlalchemy.dialects.sqlite import insert

from nightwolf_client.althing.careers import Earnings, Fate
from nightwolf_client.chain.fields import Model
from nightwolf_client.record import Role
from nightwolf_client.server.althing.index import facts, schema
from nightwolf_client.server.althing.people.ratings import Skill


class Totals(Model):
    games: int = 0
    record: dict[Role, dict[Fate, int]] = {}  # noqa: RUF012 - Pydantic copies it.
    earnings: Earnings = Earnings()
    titles: int = 0
    skill: Skill = Skill()
    rated_games: int = 0
    rated_wins: int = 0

    @property
    def rating(self) -> int | None:
        return self.skill.rating if self.rated_games else None


ledger = sql.Table(
    "ledger",
    schema,
    sql.Column("wallet", sql.String, primary_key=True),
    sql.Column("rating", sql.Integer),
    sql.Column("totals", sql.String, nullable=False),
    sql.Index("ledger_by_rating", "rating", "wallet"),
)
rungs = sql.Table(
    "rungs",
    schema,
    sql.Column("rating", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("players", sql.Integer, nullable=False),
)
"""How many have each rating, so that a rank is found without counting players."""
_earlier = facts(
    "earlier_totals",
    sql.Column("id", sql.Integer, primary_key=True),
    sql.Column("wallet", sql.String, nullable=False),
    sql.Column("totals", sql.String, nullable=False),
)
"""What a log of that block replaced."""

_BLANK = Totals()
_look_up = sql.select(ledger).where(ledger.c.wallet.in_(sql.bindparam("wallets", expanding=True)))
_climb = insert(rungs).on_conflict_do_update(
    [rungs.c.rating], set_={"players": rungs.c.players + insert(rungs).excluded.players}
)
_vacate = rungs.delete().where(
    rungs.c.rating.in_(sql.bindparam("ratings", expanding=True)), rungs.c.players == 0
)


def totals_of(db: sql.Connection, wallets: Collection[str]) -> dict[str, Totals]:
    rows = db.execute(_look_up, {"wallets": list(wallets)})
    known = {row.wallet: Totals.model_validate_json(row.totals) for row in rows}
    return {wallet: known.get(wallet, _BLANK) for wallet in wallets}


def amend(
    db: sql.Connection, block: int, before: Mapping[str, Totals], after: Mapping[str, Totals]
) -> None:
    rows = [{"block": block, "wallet": w, "totals": before[w].model_dump_json()} for w in after]
    db.execute(_earlier.insert(), rows)
    _replace(db, before, after)


def rewind(db: sql.Connection, block: int) -> None:
    rows = db.execute(sql.select(_earlier).where(_earlier.c.block > block))
    oldest = {row.wallet: row.totals for row in sorted(rows, key=lambda row: -row.id)}
    if earlier := {wallet: Totals.model_validate_json(each) for wallet, each in oldest.items()}:
        _replace(db, totals_of(db, earlier), earlier)
        blank = [wallet for wallet, totals in earlier.items() if totals == _BLANK]
        db.execute(ledger.delete().where(ledger.c.wallet.in_(blank)))


def _replace(db: sql.Connection, before: Mapping[str, Totals], after: Mapping[str, Totals]) -> None:
    rows = [
        {"wallet": w, "rating": t.rating, "totals": t.model_dump_json()} for w, t in after.items()
    ]
    db.execute(ledger.insert().prefix_with("OR REPLACE"), rows)
    moves = Counter(each.rating for each in after.values())
    moves.subtract(before[wallet].rating for wallet in after)
    if moved := {rating: count for rating, count in moves.items() if count and rating is not None}:
        db.execute(_climb, [{"rating": rating, "players": n} for rating, n in moved.items()])
        db.execute(_vacate, {"ratings": list(moved)})
