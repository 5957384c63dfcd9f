"""The Court's tables in the index, and how its logs fill them."""

from collections.abc import Mapping
from typing import Any

import sqlalchemy as sql
from eth_utils.address import to_checksum_address

from nightwolf_client.althing.cases import Entered
from nightwolf_client.chain.fields import Model
from nightwolf_client.chain.saga import Verdict
from nightwolf_client.chain.structs import to_seats
from nightwolf_client.server.althing.index import Entry, Reader, facts

PLAINTIFF, ACCUSED, JUROR = range(3)


def _of_a_case(name: str, *parts: sql.schema.SchemaItem) -> sql.Table:
    case = sql.Column("number", sql.Integer, nullable=False, index=True)
    return facts(name, sql.Column("id", sql.Integer, primary_key=True), case, *parts)


settlements = facts(
    "court_settlements",
    sql.Column("game", sql.BigInteger, primary_key=True, autoincrement=False),
    sql.Column("settlement", sql.String, nullable=False),
)
cases = facts(
    "court_cases",
    sql.Column("number", sql.Integer, primary_key=True),
    sql.Column("game", sql.BigInteger, nullable=False),
    sql.Column("seat", sql.Integer, nullable=False),
    sql.Column("filed_at", sql.BigInteger, nullable=False),
    sql.Column("pool", sql.JSON, nullable=False),
    sql.Column("touched_in", sql.BigInteger, nullable=False),  # The block of its latest news.
    sql.Column("closed_in", sql.BigInteger, index=True),
    sql.Column("ruling", sql.Integer),
    sql.Column("percent", sql.Integer, nullable=False, default=0),
    sql.UniqueConstraint("game", "seat"),
)
parties = _of_a_case(
    "court_parties",
    sql.Column("part", sql.Integer, nullable=False),
    sql.Column("seat", sql.Integer, nullable=False),
    sql.Column("wallet", sql.String, nullable=False),
    sql.Index("court_parties_by_wallet", "wallet", "number"),
)
pleas = _of_a_case(
    "court_pleas",
    sql.Column("seat", sql.Integer, nullable=False),
    sql.Column("entered", sql.String, nullable=False),
)
ballots = _of_a_case(
    "court_ballots",
    sql.Column("seat", sql.Integer, nullable=False),
    sql.Column("percent", sql.Integer),  # Set in the row of an opening, and not of a sealing.
)
transfers = _of_a_case(
    "court_transfers",
    sql.Column("payout", sql.Integer),
    sql.Column("wallet", sql.String, nullable=False),
    sql.Column("amount", sql.String, nullable=False),
)
leavers = facts(
    "court_leavers",
    sql.Column("wallet", sql.String, nullable=False, index=True),
    sql.Column("free_at", sql.BigInteger, nullable=False),
    sql.Column("ended_in", sql.BigInteger),  # The stake went back, or its juror enlisted again.
    sql.Index("court_leavers_waiting", "ended_in", "free_at"),
)


class Settlement(Model):
    verdict: Verdict


def verdict_of(db: sql.Connection, game: int) -> Verdict:
    query = sql.select(settlements.c.settlement).where(settlements.c.game == game)
    return Settlement.model_validate_json(db.execute(query).scalar_one()).verdict


class CaseReader(Reader):
    events = {  # noqa: RUF012
        "Nightwolf": ["GameSettled", "GamePaid", "GameForfeited"],
        "Court": [
            *("CaseFiled", "Replied", "JuryDrawn", "JurorSealed", "JurorOpened"),
            *("JurorFined", "CasePaid", "CaseClosed"),
        ],
    }

    def read(self, db: sql.Connection, entry: Entry) -> None:
        game, block = entry.subject, entry.block
        if game.bit_length() >= 64:  # No server of ours opened it, and no column holds it.
            return
        db.execute(cases.update().where(cases.c.game == game).values(touched_in=block))
        if entry.name == "GameSettled":
            settlement = Settlement(verdict=entry.values[0]).model_dump_json()
            db.execute(settlements.insert().values(block=block, game=game, settlement=settlement))
        elif entry.name in self.events["Court"]:
            _Case(db, entry).read()

    def rewind(self, db: sql.Connection, block: int) -> None:
        reopened = cases.update().where(cases.c.closed_in > block)
        db.execute(reopened.values(closed_in=None, ruling=None, percent=0))
        db.execute(cases.update().where(cases.c.touched_in > block).values(touched_in=block))


class _Case:
    """The one that a log is about."""

    def __init__(self, db: sql.Connection, entry: Entry) -> None:
        self._db, self._entry, self._seat = db, entry, entry.values[0]
        self._is_this = (cases.c.game == entry.subject) & (cases.c.seat == self._seat)

    def read(self) -> None:
        entry = self._entry
        event: tuple[Any, ...] = (entry.name, *entry.values[1:])
        match event:
            case "CaseFiled", accused, plea, pool:
                row = {"game": entry.subject, "seat": self._seat, "filed_at": entry.time}
                blocks = {"block": entry.block, "touched_in": entry.block}
                self._db.execute(cases.insert(), row | blocks | {"pool": pool})
                players = verdict_of(self._db, entry.subject).players
                self._name(PLAINTIFF, {self._seat: players[self._seat]})
                self._name(ACCUSED, {seat: players[seat] for seat in sorted(to_seats(accused))})
                self._plead(self._seat, plea)
            case "Replied", accused, plea:
                self._plead(accused, plea)
            case "JuryDrawn", jurors, _:
                self._name(JUROR, dict(enumerate(jurors)))
            case "JurorSealed", juror:
                self._add(ballots, seat=juror)
            case "JurorOpened", juror, percent:
                self._add(ballots, seat=juror, percent=percent)
            case "JurorFined", wallet, amount:
                self._move(None, wallet, amount)
            case "CasePaid", payout, wallet, amount:
                self._move(payout, wallet, amount)
            case "CaseClosed", ruling, percent:
                closed = {"closed_in": entry.block, "ruling": ruling, "percent": percent}
                self._db.execute(cases.update().where(self._is_this).values(closed))

    def _name(self, part: int, wallets: Mapping[int, str]) -> None:
        for seat, wallet in wallets.items():
            self._add(parties, part=part, seat=seat, wallet=to_checksum_address(wallet))

    def _plead(self, seat: int, plea: Any) -> None:
        entered = Entered(seat=seat, time=self._entry.time, plea=plea)
        self._add(pleas, seat=seat, entered=entered.model_dump_json())

    def _move(self, payout: int | None, wallet: str, amount: int) -> None:
        self._add(transfers, payout=payout, wallet=to_checksum_address(wallet), amount=str(amount))

    def _add(self, table: sql.Table, **values: object) -> None:
        number = sql.select(cases.c.number).where(self._is_this).scalar_subquery()
        self._db.execute(table.insert().values(block=self._entry.block, number=number, **values))


class LeaverReader(Reader):
    events = {"Court": ["JurorEnlisted", "JurorLeft", "StakeReturned"]}  # noqa: RUF012

    def read(self, db: sql.Connection, entry: Entry) -> None:
        if entry.name == "JurorLeft":
            row = {"block": entry.block, "wallet": entry.wallet, "free_at": entry.values[0]}
            db.execute(leavers.insert(), row)
        else:
            waiting = (leavers.c.wallet == entry.wallet) & leavers.c.ended_in.is_(None)
            db.execute(leavers.update().where(waiting).values(ended_in=entry.block))

    def rewind(self, db: sql.Connection, block: int) -> None:
        db.execute(leavers.update().where(leavers.c.ended_in > block).values(ended_in=None))
