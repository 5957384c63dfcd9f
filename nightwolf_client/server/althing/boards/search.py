"""Finding posts by their words. Nothing that was typed reaches FTS5 but letters and digits."""

from typing import Any

import sqlalchemy as sql

from nightwolf_client.althing.post_words import QUERY, is_stem, words_in, words_sought
from nightwolf_client.althing.posts import Board
from nightwolf_client.server.althing.boards.tables import posts, words


def said_in(board: str, title: str, text: str) -> str:
    return " ".join([_mark_of(board), *words_in(f"{title} {text}")])


def reindex(db: sql.Connection, post_id: int) -> None:
    """After any change to the post. A hidden one has no words."""
    post = db.execute(posts.select().where(posts.c.id == post_id)).one()
    db.execute(words.delete().where(words.c.rowid == post.id))
    if not post.is_hidden:
        said = said_in(post.board, post.title, post.text)
        db.execute(words.insert().values(rowid=post.id, said=said))


def matching(query: str, board: Board | None) -> sql.Select[Any]:
    sought = words_sought(QUERY.tidy(query))
    terms = [f'"{word}"{"*" * is_stem(word)}' for word in sought]
    terms += [f'"{_mark_of(board)}"'] if board else []
    return sql.select(words.c.rowid).where(sql.column("words").match(" ".join(terms)))


def _mark_of(board: str) -> str:
    """A word that no text or search can have."""
    return f"§{board}"
