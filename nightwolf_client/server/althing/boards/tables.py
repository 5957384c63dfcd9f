"""The boards' own database. Unlike the index, it cannot be rebuilt from the chain."""

from pathlib import Path

import sqlalchemy as sql

from nightwolf_client.althing.post_words import LONGEST_WORD
from nightwolf_client.server.database import open_sqlite

_schema = sql.MetaData()

posts = sql.Table(
    "posts",
    _schema,
    sql.Column("id", sql.Integer, primary_key=True),
    sql.Column("key", sql.LargeBinary, nullable=False, unique=True),
    sql.Column("opening", sql.Integer, nullable=False),
    sql.Column("place", sql.Integer, nullable=False),
    sql.Column("author", sql.String, nullable=False),
    sql.Column("posted_at", sql.BigInteger, nullable=False),
    sql.Column("edited_at", sql.BigInteger),
    sql.Column("is_hidden", sql.Boolean, nullable=False, default=False, index=True),
    sql.Column("signature", sql.LargeBinary, nullable=False),
    # What was signed
    sql.Column("board", sql.String, nullable=False),
    sql.Column("thread", sql.LargeBinary, nullable=False),
    sql.Column("nonce", sql.LargeBinary, nullable=False),
    sql.Column("revision", sql.BigInteger, nullable=False),
    sql.Column("title", sql.String, nullable=False),
    sql.Column("text", sql.String, nullable=False),
    sql.UniqueConstraint("opening", "place"),
)

threads = sql.Table(
    "threads",
    _schema,
    sql.Column("id", sql.ForeignKey(posts.c.id), primary_key=True),
    sql.Column("listed_on", sql.String),  # Its board, unless it is hidden.
    sql.Column("replies", sql.Integer, nullable=False),
    sql.Column("last_post", sql.Integer, nullable=False),
    sql.Column("last_at", sql.BigInteger, nullable=False),
    sql.Index("threads_by_board", "listed_on", "last_post"),
)

reports = sql.Table(
    "reports",
    _schema,
    sql.Column("id", sql.Integer, primary_key=True),
    sql.Column("post", sql.ForeignKey(posts.c.id), nullable=False),
    sql.Column("revision", sql.BigInteger, nullable=False),
    sql.Column("reporter", sql.String, nullable=False),
    sql.Column("reason", sql.String, nullable=False),
    sql.Column("reported_at", sql.BigInteger, nullable=False),
    sql.Column("is_open", sql.Boolean, nullable=False, default=True, index=True),
    sql.UniqueConstraint("post", "revision", "reporter"),
)

appointments = sql.Table(
    "appointments",
    _schema,
    sql.Column("wallet", sql.String, primary_key=True),
    sql.Column("officer", sql.String, primary_key=True),
)

deeds = sql.Table(
    "deeds",
    _schema,
    sql.Column("signer", sql.String, primary_key=True),
    sql.Column("digest", sql.LargeBinary, primary_key=True),
    sql.Column("kind", sql.String, nullable=False),
    sql.Column("time", sql.BigInteger, nullable=False),
    sql.Index("deeds_by_time", "signer", "kind", "time"),
)

words = sql.table("words", sql.column("rowid"), sql.column("said"))
"""FTS5. Prefixes of every length are indexed, so that none has to gather all its words."""
_WORDS = (
    "CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(said, tokenize=ascii, detail=none, "
    f"columnsize=0, prefix='{' '.join(map(str, range(2, LONGEST_WORD + 1)))}')"
)


def open_boards(home: Path) -> sql.Engine:
    engine = open_sqlite(home / "boards.sqlite", _schema)
    with engine.begin() as db:
        db.exec_driver_sql(_WORDS)
    return engine
