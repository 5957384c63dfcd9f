"""What the chain does not hold: secrets, tickets, lobbies, waiting moves, and ciphertext."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sqlalchemy as sql

from nightwolf_client.chain.fields import Address, CompactSignature, Model
from nightwolf_client.chain.messages import Terms
from nightwolf_client.chain.structs import Start
from nightwolf_client.chain.tournaments import Fixture
from nightwolf_client.invitations import HostWord
from nightwolf_client.protocol import Entry, Move, Say
from nightwolf_client.server.database import open_sqlite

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
    sql.Column("host_word", sql.Text),
    sql.Column("fixture", sql.JSON),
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
_lobbies = sql.Table(
    "lobbies",
    _schema,
    sql.Column("id", sql.BigInteger, primary_key=True, autoincrement=False),
    sql.Column("invitation", sql.String, nullable=False, unique=True),
    sql.Column("is_final", sql.Boolean, nullable=False, index=True),
    sql.Column("body", sql.Text, nullable=False),
)
_members = sql.Table(
    "members",
    _schema,
    sql.Column("id", sql.Integer, primary_key=True),
    sql.Column("lobby", sql.BigInteger, sql.ForeignKey("lobbies.id"), nullable=False, index=True),
    sql.Column("address", sql.String, nullable=False, unique=True),
    sql.Column("body", sql.Text, nullable=False),
)


class Sitter(Model):
    """A ticket whose seat key has signed the game's id, and the profile that holds it."""

    entry: Entry
    join: CompactSignature | None = None
    """A tournament's table needs none, since its tickets name one round."""
    wallet: Address
    name: str


class StoredLobby(Model):
    id: int
    invitation: str
    first_block: int
    removed: frozenset[Address] = frozenset()
    rematch: str | None = None
    is_final: bool = False
    """Whether it is closed, and has sent back all unused tokens."""


@dataclass(frozen=True)
class StoredGame:
    id: int
    secret: bytes
    first_block: int
    """None of the game's logs is older."""
    sitters: Sequence[Sitter]
    host_word: HostWord | None = None
    """What starts a Friendly."""
    fixture: Fixture | None = None
    """Set for a tournament's table."""

    @property
    def terms(self) -> Terms:
        """The table's. Only `reentry_bond` differs from seat to seat."""
        return self.sitters[0].entry.terms

    @property
    def start(self) -> Start | None:
        return self.host_word.as_start if self.host_word else None


class Store:
    """Each write is on disk when it returns."""

    def __init__(self, path: Path, *, is_durable: bool = True) -> None:
        self._engine = open_sqlite(path, _schema, is_durable=is_durable)

    def close(self) -> None:
        self._engine.dispose()

    def add_games(self, games: Iterable[StoredGame]) -> None:
        """All of them or none."""
        self._write(*(statement for game in games for statement in _insertions(game)))

    def game(self, game: int) -> StoredGame:
        [row] = self._read(sql.select(_games).where(_games.c.id == game))
        seats = self._read(sql.select(_seats).where(_seats.c.game == game).order_by(_seats.c.seat))
        sitters = [Sitter.model_validate_json(seat.body) for seat in seats]
        word = row.host_word and HostWord.model_validate_json(row.host_word)
        fixture = row.fixture and Fixture(*row.fixture)
        return StoredGame(game, row.secret, row.first_block, sitters, word, fixture)

    def has_table(self, game: int) -> bool:
        """Whether the game was started, and not abandoned."""
        return bool(self._read(sql.select(_seats.c.seat).filter_by(game=game, seat=0)))

    def mark_final(self, game: int) -> None:
        self._write(_games.update().where(_games.c.id == game).values(is_final=True))

    def abandon(self, game: int) -> None:
        """Frees the seats. The game's row stays, so that its id is not used again."""
        final = _games.update().where(_games.c.id == game).values(is_final=True)
        self._write(final, _seats.delete().where(_seats.c.game == game))

    def remove_game(self, game: int) -> None:
        """Undoes `add_games`, for a lobby that may try again."""
        seats = _seats.delete().where(_seats.c.game == game)
        self._write(seats, _games.delete().where(_games.c.id == game))

    def unfinished_games(self) -> list[int]:
        return [row.id for row in self._read(sql.select(_games.c.id).where(~_games.c.is_final))]

    def last_game(self) -> int:
        """The highest id that a game or a lobby has."""
        highest = (sql.select(sql.func.max(table.c.id)) for table in (_games, _lobbies))
        return max(int(self._read(query)[0][0] or 0) for query in highest)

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

    def put_lobby(self, lobby: StoredLobby) -> None:
        row = lobby.model_dump(include={"id", "invitation", "is_final"})
        row["body"] = lobby.model_dump_json()
        is_new = not self._read(sql.select(_lobbies.c.id).filter_by(id=lobby.id))
        statement = _lobbies.insert() if is_new else _lobbies.update().filter_by(id=lobby.id)
        gone = [_members.delete().filter_by(lobby=lobby.id)] if lobby.is_final else []
        self._write(statement.values(row), *gone)

    def lobbies(self, **having: object) -> list[StoredLobby]:
        rows = self._read(sql.select(_lobbies.c.body).filter_by(**having))
        return [StoredLobby.model_validate_json(row.body) for row in rows]

    def add_member(self, lobby: int, sitter: Sitter) -> None:
        address, body = sitter.entry.seat_address, sitter.model_dump_json()
        self._write(_members.insert().values(lobby=lobby, address=address, body=body))

    def remove_member(self, sitter: Sitter) -> None:
        self._write(_members.delete().filter_by(address=sitter.entry.seat_address))

    def members(self, lobby: int) -> list[Sitter]:
        query = sql.select(_members.c.body).filter_by(lobby=lobby).order_by(_members.c.id)
        return [Sitter.model_validate_json(row.body) for row in self._read(query)]

    def is_member(self, address: str) -> bool:
        """Whether a seat key waits in any lobby."""
        return bool(self._read(sql.select(_members.c.id).filter_by(address=address)))

    def _read(self, query: sql.Executable) -> Sequence[Any]:
        with self._engine.connect() as connection:
            return connection.execute(query).all()

    def _write(self, *statements: sql.Executable) -> None:
        with self._engine.begin() as connection:
            for statement in statements:
                connection.execute(statement)


def _insertions(game: StoredGame) -> list[sql.Executable]:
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
    row["host_word"] = game.host_word and game.host_word.model_dump_json()
    return [_games.insert().values(**row, fixture=game.fixture), _seats.insert().values(seats)]


def _key(move: Move) -> dict[str, int]:
    return {"game": move.game, "day": move.day, "kind": int(move.kind), "seat": move.seat}
