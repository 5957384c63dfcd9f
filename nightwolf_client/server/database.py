"""Opening one of the server's SQLite files."""

from pathlib import Path
from typing import Any

import sqlalchemy as sql


def open_sqlite(path: Path, schema: sql.MetaData, *, is_durable: bool = True) -> sql.Engine:
    """If durable, each commit is on disk when it returns. If not, a power cut may undo the last."""

    def configure(connection: Any, _: object) -> None:
        sync = "FULL" if is_durable else "NORMAL"
        connection.executescript(
            f"PRAGMA journal_mode=WAL; PRAGMA synchronous={sync}; PRAGMA foreign_keys=ON"
        )

    path.touch(mode=0o600)
    engine = sql.create_engine(sql.URL.create("sqlite", database=str(path)), hide_parameters=True)
    sql.event.listen(engine, "connect", configure)
    schema.create_all(engine)
    return engine
