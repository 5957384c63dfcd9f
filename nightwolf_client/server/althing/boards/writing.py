"""Taking in threads, replies and edits whose signatures have been checked."""

from typing import Any

import sqlalchemy as sql

from nightwolf_client.althing.posts import WRITING_RATES, SignedWriting
from nightwolf_client.chain.structs import ZERO
from nightwolf_client.errors import Refused
from nightwolf_client.server.althing.boards.deeds import Deed
from nightwolf_client.server.althing.boards.search import reindex
from nightwolf_client.server.althing.boards.tables import posts, threads


def write(db: sql.Connection, signed: SignedWriting, deed: Deed) -> int:
    """The post's id."""
    key = signed.writing.key(signed.author)
    if deed.is_done(db):
        return int(post_with(db, key).id)
    row = dict(signed.writing, key=key, author=signed.author, signature=signed.signature)
    if signed.writing.revision:
        post_id = _edit(db, row, deed.time)
    elif db.execute(posts.select().where(posts.c.key == key)).first():
        raise Refused("PostChanged")
    else:
        post_id = _add(db, row, deed.time)
    deed.record(db, WRITING_RATES)
    reindex(db, post_id)
    return post_id


def post_with(db: sql.Connection, key: bytes) -> Any:
    if post := db.execute(posts.select().where(posts.c.key == key)).first():
        return post
    raise Refused("NoSuchPost")


def _add(db: sql.Connection, row: dict[str, Any], now: int) -> int:
    post_id: int = (db.scalar(sql.func.max(posts.c.id)) or 0) + 1
    row, latest = row | {"id": post_id, "posted_at": now}, {"last_post": post_id, "last_at": now}
    if row["thread"] == ZERO:
        db.execute(posts.insert(), row | {"opening": post_id, "place": 0})
        db.execute(threads.insert().values(id=post_id, listed_on=row["board"], replies=0, **latest))
        return post_id
    opening = post_with(db, row["thread"])
    if opening.place or opening.board != row["board"]:
        raise Refused("PostMoved")
    if opening.is_hidden:
        raise Refused("ThreadHidden")
    longer = threads.update().values(replies=threads.c.replies + 1, **latest)
    place = db.scalar(longer.where(threads.c.id == opening.id).returning(threads.c.replies))
    db.execute(posts.insert(), row | {"opening": opening.id, "place": place})
    return post_id


def _edit(db: sql.Connection, row: dict[str, Any], now: int) -> int:
    """A key comes from its author's address, so nobody else's post can be found here."""
    post = post_with(db, row["key"])
    if post.is_hidden:
        raise Refused("PostHidden")
    if (post.board, post.thread) != (row["board"], row["thread"]):
        raise Refused("PostMoved")
    if post.revision + 1 != row["revision"]:
        raise Refused("PostChanged")
    db.execute(posts.update().where(posts.c.id == post.id), row | {"edited_at": now})
    return int(post.id)
