"""The openings that jurors have left with the server. They leave it only for the contract."""

from pathlib import Path

import sqlalchemy as sql
from sqlalchemy.dialects.sqlite import insert

from nightwolf_client.althing.ballots import Ballot
from nightwolf_client.errors import Refused
from nightwolf_client.server.database import open_sqlite

MOST_BALLOTS = 10
"""From one juror in one case."""

_schema = sql.MetaData()
_ballots = sql.Table(
    "ballots",
    _schema,
    sql.Column("game", sql.BigInteger, primary_key=True),
    sql.Column("seat", sql.Integer, primary_key=True),
    sql.Column("juror", sql.Integer, primary_key=True),
    sql.Column("ballot", sql.String, primary_key=True),
)


class Urn:
    def __init__(self, path: Path) -> None:
        self._engine = open_sqlite(path, _schema)

    def close(self) -> None:
        self._engine.dispose()

    def keep(self, ballot: Ballot) -> None:
        """Returns once it is on disk. Earlier ones stay, since this may never reach the chain."""
        row = {"game": ballot.game, "seat": ballot.seat, "juror": ballot.juror}
        if len(self.ballots(**row)) >= MOST_BALLOTS:
            raise Refused("TooManyBallots")
        with self._engine.begin() as db:
            kept = insert(_ballots).values(**row, ballot=ballot.model_dump_json())
            db.execute(kept.on_conflict_do_nothing())

    def ballots(self, game: int, seat: int, juror: int) -> list[Ballot]:
        """The latest first."""
        query = sql.select(_ballots.c.ballot).filter_by(game=game, seat=seat, juror=juror)
        with self._engine.connect() as db:
            kept = map(Ballot.model_validate_json, db.scalars(query).all())
        return sorted(kept, key=lambda ballot: -ballot.number)
