"""Every signed message that has been carried out: none is done twice, nor too many at once."""

from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sql

from nightwolf_client.errors import Refused
from nightwolf_client.server.althing.boards.tables import deeds

_TOO_MANY = {60: "EnoughForAMinute", 86_400: "EnoughForADay"}


class Deed(NamedTuple):
    signer: str
    digest: bytes
    kind: str
    time: int

    def is_done(self, db: sql.Connection) -> bool:
        same = deeds.select().where(deeds.c.signer == self.signer, deeds.c.digest == self.digest)
        return db.execute(same).first() is not None

    def record(self, db: sql.Connection, rates: Mapping[int, int]) -> None:
        """In the transaction that carries it out, so that what is refused uses up nothing."""
        own = sql.select(deeds.c.time).where(
            deeds.c.signer == self.signer, deeds.c.kind == self.kind
        )
        for seconds, most in sorted(rates.items(), reverse=True):
            recent = own.where(deeds.c.time > self.time - seconds)
            if db.execute(recent.offset(most - 1).limit(1)).first():
                raise Refused(_TOO_MANY[seconds])
        db.execute(deeds.insert(), self._asdict())
