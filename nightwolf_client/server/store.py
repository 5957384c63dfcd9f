"""What the chain does not hold: secrets, tickets, moves that wait for it, and ciphertext."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sqlalchemy as sql

from nightwolf_client.chain.fields import CompactSignature, Model
from nightwolf_client.protocol import Entry, Move, Say

_schema = sql.MetaData()


def _game_column(*, primary_key: bool = False) -> sql.Column[int]:
    owner = sql.ForeignKey("games.id")
    return sql.Column("game", sql.BigInteger, owner, primary_key=primary_key, index=not primary_key)


_games = sql.Table(
    "games",
    _schema,
    sql.Column("id", sql.BigInteger, primary_key=True, autoincrement=False),
    sql.Column("secret", sql.LargeBinary, nullable=False),
    sql.Column("first_block", sql.BigInteger, nullable=False),
    sql.Column("is_final", sql.Boolean, nullable=False, default=False, index=True),
)
_seats = sql.Table(
    "seats",
    _schema,
    _game_column(primary_key=True),
    sql.Column("seat", sql.Integer, primary_key=True),
    sql.Column("address", sql.String, nullable=False, unique=True),
    sql.Column("body", sql.Text, nullable=False),
)
_moves = sql.Table(
    "moves",
    _schema,
    _game_column(primary_key=True),
    *(sql.Column(name, sql.Integer, primary_key=True) for name in ("day", "kind", "seat")),
    sql.Column("body", sql.Text, nullable=False),
)
_messages = sql.Table(
    "messages",
    _schema,
    sql.Column("id", sql.Integer, primary_key=True),
    _game_column(),
    sql.Column("body", sql.Text, nullable=False),
)


class Sitter(Model):
    """A ticket whose seat key has signed the game's id."""

    entry: Entry
    join: CompactSignature


@dataclass(frozen=True)
class StoredGame:
    id: int
    secret: bytes
    first_block: int
    """None of the game's logs is older."""
    sitters: Sequence[Sitter]


class Store:
    """Each write is on disk when it returns."""

    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)
        self._engine = sql.create_engine(
            sql.URL.create("sqlite", database=str(path)), hide_parameters=True
        )
        sql.event.listen(self._engine, "connect", _configure)
        _schema.create_all(self._engine)

    def close(self) -> None:
        self._engine.dispose()

    def add_game(self, game: StoredGame) -> None:
        seats = [
            {
                "game": game.id,
                "seat": seat,
                "address": s.entry.seat_address,
                "body": s.model_dump_json(),
            }
            for seat, s in enumerate(game.sitters)
        ]
        row = {"id": game.id, "secret": game.secret, "first_block": game.first_block}
        self._write(_games.insert().values(row), _seats.insert().values(seats))

    def game(self, game: int) -> StoredGame:
        [row] = self._read(sql.select(_games).where(_games.c.id == game))
        seats = self._read(sql.select(_seats).where(_seats.c.game == game).order_by(_seats.c.seat))
        sitters = [Sitter.model_validate_json(seat.body) for seat in seats]
        return StoredGame(game, row.secret, row.first_block, sitters)

    def mark_final(self, game: int) -> None:
        self._write(_games.update().where(_games.c.id == game).values(is_final=True))

    def abandon(self, game: int) -> None:
        """Frees the seats. The game's row stays, so that its id is not used again."""
        final = _games.update().where(_games.c.id == game).values(is_final=True)
        self._write(final, _seats.delete().where(_seats.c.game == game))

    def unfinished_games(self) -> list[int]:
        return [row.id for row in self._read(sql.select(_games.c.id).where(~_games.c.is_final))]

    def last_game(self) -> int:
        return int(self._read(sql.select(sql.func.max(_games.c.id)))[0][0] or 0)

    def find_seat(self, address: str) -> tuple[int, int] | None:
        """The game and seat that a seat key holds."""
        rows = self._read(
            sql.select(_seats.c.game, _seats.c.seat).where(_seats.c.address == address)
        )
        return (rows[0].game, rows[0].seat) if rows else None

    def put_move(self, move: Move) -> None:
        """Saves a move, in place of that seat's last one of the same kind and day."""
        insert = _moves.insert().values(**_key(move), body=move.model_dump_json())
        self._write(_moves.delete().filter_by(**_key(move)), insert)

    def remove_move(self, move: Move) -> None:
        self._write(_moves.delete().filter_by(**_key(move)))

    def moves(self, game: int) -> list[Move]:
        rows = self._read(
            sql.select(_moves.c.body).where(_moves.c.game == game).order_by(_moves.c.day)
        )
        return [Move.model_validate_json(row.body) for row in rows]

    def add_message(self, game: int, message: Say) -> None:
        self._write(_messages.insert().values(game=game, body=message.model_dump_json()))

    def messages(self, game: int) -> list[Say]:
        query = (
            sql.select(_messages.c.body).where(_messages.c.game == game).order_by(_messages.c.id)
        )
        return [Say.model_validate_json(row.body) for row in self._read(query)]

    def _read(self, query: sql.Executable) -> Sequence[Any]:
        with self._engine.connect() as connection:
            return connection.execute(query).all()

    def _write(self, *statements: sql.Executable) -> None:
        with self._engine.begin() as connection:
            for statement in statements:
                connection.execute(statement)


def _key(move: Move) -> dict[str, int]:
    return {"game": move.game, "day": move.day, "kind": int(move.kind), "seat": move.seat}


def _configure(connection: Any, _: object) -> None:
    connection.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON"
    )
