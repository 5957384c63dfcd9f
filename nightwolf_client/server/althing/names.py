"""Each wallet's name, for every page that shows a player."""

from collections.abc import Iterable

import sqlalchemy as sql

from nightwolf_client.server.althing.index import Entry, Index, Reader, facts

profiles = facts(
    "profiles",
    sql.Column("wallet", sql.String, primary_key=True),
    sql.Column("name", sql.String, nullable=False),
    sql.Column("joined_at", sql.BigInteger, nullable=False),
)


class NameReader(Reader):
    events = {"Profiles": ["SignedUp"]}  # noqa: RUF012

    def read(self, db: sql.Connection, entry: Entry) -> None:
        row = {"wallet": entry.wallet, "name": entry.values[0], "joined_at": entry.time}
        db.execute(profiles.insert(), row | {"block": entry.block})


def names_of(index: Index, wallets: Iterable[str]) -> dict[str, str]:
    """A wallet with no profile is left out."""
    query = sql.select(profiles.c.wallet, profiles.c.name).where(
        profiles.c.wallet.in_(set(wallets))
    )
    return {row.wallet: row.name for row in index.rows(query)}
