"""The facts behind a profile. Wei are text, since they outgrow a database's integers."""

import sqlalchemy as sql

from nightwolf_client.server.althing.index import facts

award_addresses = facts(
    "award_addresses",
    sql.Column("id", sql.Integer, primary_key=True),
    sql.Column("wallet", sql.String, nullable=False, index=True),
    sql.Column("address", sql.String, nullable=False),
)
verdicts = facts(
    "settled_verdicts",
    sql.Column("game", sql.BigInteger, primary_key=True),
    sql.Column("verdict", sql.JSON, nullable=False),
)
frozen = facts(
    "frozen_seats",
    sql.Column("game", sql.BigInteger, primary_key=True),
    sql.Column("seat", sql.Integer, primary_key=True),
    sql.Column("plaintiff", sql.Integer, nullable=False),
)
plays = facts(
    "plays",
    sql.Column("wallet", sql.String, primary_key=True),
    sql.Column("number", sql.Integer, primary_key=True),  # Among that wallet's, from 1.
    sql.Column("game", sql.BigInteger, nullable=False),
    sql.Column("mode", sql.Integer, nullable=False),
    sql.Column("outcome", sql.Integer, nullable=False),
    sql.Column("finalized_at", sql.BigInteger, nullable=False),
    sql.Column("dealt", sql.String, nullable=False),
    sql.Column("role", sql.String, nullable=False),
    sql.Column("fate", sql.String, nullable=False),
    sql.Column("paid", sql.String, nullable=False),
    sql.Column("rating_change", sql.Integer),
    sql.Column("case", sql.Integer),
)
late_payments = facts(
    "late_payments",
    sql.Column("wallet", sql.String, nullable=False),
    sql.Column("game", sql.BigInteger, nullable=False),
    sql.Column("wei", sql.String, nullable=False),
    sql.Index("late_payments_by_play", "wallet", "game"),
)
"""What the Court has paid a game's players, in awards and relief."""
titles = facts(
    "titles",
    sql.Column("tournament", sql.BigInteger, primary_key=True),
    sql.Column("wallet", sql.String, nullable=False),
    sql.Column("time", sql.BigInteger, nullable=False),
    sql.Index("titles_by_champion", "wallet", "time"),
)
