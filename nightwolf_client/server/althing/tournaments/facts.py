"""The index's tables of tournaments, and the reader that fills them."""

from typing import Any

import sqlalchemy as sql
from eth_utils.address import to_checksum_address

from nightwolf_client.althing.standings import plain_name
from nightwolf_client.server.althing.index import Entry, Reader, facts


def _number(name: str, *, primary_key: bool = False) -> sql.Column[int]:
    return sql.Column(
        name, sql.BigInteger, nullable=False, primary_key=primary_key, autoincrement=False
    )


tournaments = facts(
    "tournaments",
    _number("id", primary_key=True),
    sql.Column("name", sql.String, nullable=False),
    sql.Column("organiser", sql.String, nullable=False),
    sql.Column("fee", sql.String, nullable=False),
    *map(_number, ("rounds", "starts_at", "pause")),
    # The sums of its `fees`, which a reorg puts right.
    *map(_number, ("entrants", "held")),
    sql.Index("tournaments_by_start", "starts_at", "id"),
)
holds_fees = tournaments.c.held > sql.literal_column("0")
sql.Index("tournaments_with_fees", tournaments.c.starts_at, sqlite_where=holds_fees)

fees = facts(
    "tournament_fees",
    _number("tournament"),
    sql.Column("wallet", sql.String),
    *map(_number, ("entrants", "held")),
    sql.Index("fees_by_tournament", "tournament", "wallet"),
    sql.Index("fees_by_wallet", "wallet", "tournament"),
)
"""Each change to the number of entrants, or of fees held. Paying the prize has no wallet."""
rounds = facts(
    "tournament_rounds",
    *(_number(name, primary_key=True) for name in ("tournament", "round")),
    _number("due_at"),
)
scores = facts(
    "tournament_scores",
    *(_number(name, primary_key=True) for name in ("tournament", "round")),
    sql.Column("wallet", sql.String, primary_key=True),
    _number("points"),
)
champions = facts(
    "tournament_champions",
    _number("tournament", primary_key=True),
    sql.Column("wallet", sql.String, nullable=False),
)
finished_tables = facts(
    "tournament_finished_tables",
    *(_number(name, primary_key=True) for name in ("tournament", "round", "game")),
    sql.Column("is_forfeit", sql.Boolean, nullable=False),
)
_opened_tables = facts(
    "tournament_opened_tables",
    _number("game", primary_key=True),
    *map(_number, ("tournament", "round")),
)
"""No answer may come from these, which have games that are still running."""


class TournamentReader(Reader):
    events = {  # noqa: RUF012
        "Tournaments": [
            *("TournamentCreated", "Entered", "FeeRefunded"),
            *("TableOpened", "Scored", "RoundEnded", "Crowned"),
        ],
        "Nightwolf": ["GamePaid", "GameForfeited"],
    }

    def read(self, db: sql.Connection, entry: Entry) -> None:
        tournament = entry.subject

        def add(table: sql.Table, **row: object) -> None:
            db.execute(table.insert(), {"block": entry.block, "tournament": tournament} | row)

        def count(wallet: str | None, entrants: int, held: int) -> None:
            add(fees, wallet=wallet and to_checksum_address(wallet), entrants=entrants, held=held)
            _adjust(db, tournament, entrants, held)

        own = sql.select(tournaments).filter_by(id=tournament)
        event: tuple[Any, ...] = (entry.name, *entry.values)
        match event:
            case "TournamentCreated", organiser, name, (fee, qualifying, starts_at, pause):
                add(rounds, round=1, due_at=starts_at)
                about = {"name": plain_name(name), "organiser": to_checksum_address(organiser)}
                plan = {"fee": str(fee), "rounds": qualifying, "starts_at": starts_at}
                add(tournaments, id=tournament, **about, **plan, pause=pause, entrants=0, held=0)
            case "Entered", wallet:
                count(wallet, 1, 1)
            case "FeeRefunded", wallet:
                has_left = entry.time < db.execute(own).one().starts_at
                count(wallet, -has_left, -1)
            case "TableOpened", round_, game:
                add(_opened_tables, game=game, round=round_)
            case "Scored", round_, wallet, points:
                add(scores, round=round_, wallet=to_checksum_address(wallet), points=points)
            case "RoundEnded", round_, due_at:
                add(rounds, round=round_ + 1, due_at=due_at)
            case "Crowned", _, champion:
                add(champions, wallet=to_checksum_address(champion))
                count(None, 0, -db.execute(own).one().held)
            case "GamePaid" | "GameForfeited", _:
                opened = sql.select(_opened_tables).filter_by(game=entry.subject)
                for table in db.execute(opened).all():
                    where = table._asdict() | {"block": entry.block}
                    add(finished_tables, **where, is_forfeit=entry.name == "GameForfeited")

    def rewind(self, db: sql.Connection, block: int) -> None:
        for undone in db.execute(sql.select(fees).where(fees.c.block > block)).all():
            _adjust(db, undone.tournament, -undone.entrants, -undone.held)


def _adjust(db: sql.Connection, tournament: int, entrants: int, held: int) -> None:
    sums = {"entrants": tournaments.c.entrants + entrants, "held": tournaments.c.held + held}
    db.execute(tournaments.update().filter_by(id=tournament).values(sums))
