"""Pages of the boards. Each is found by an index, however far back it lies."""

from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sql

from nightwolf_client.althing.post_reports import Report, Reports
from nightwolf_client.althing.posts import (
    PAGE_LENGTH,
    Board,
    Excerpt,
    Excerpts,
    Post,
    Thread,
    ThreadPage,
    Threads,
    Writing,
)
from nightwolf_client.errors import Refused
from nightwolf_client.server.althing.boards.search import matching
from nightwolf_client.server.althing.boards.tables import posts, reports, threads, words
from nightwolf_client.server.althing.index import Index
from nightwolf_client.server.althing.names import names_of

_GLIMPSE = 3


class Reading:
    def __init__(self, engine: sql.Engine, index: Index) -> None:
        self._engine, self._index = engine, index

    def overview(self) -> Threads:
        latest = (_on(board).order_by(threads.c.last_post.desc()) for board in Board)
        ids = [row.id for query in latest for row in self._rows(query.limit(_GLIMPSE))]
        return Threads(threads=self._threads(ids))

    def board(self, board: Board, before: int | None) -> Threads:
        rows, older = self._page(_on(board), threads.c.last_post, before)
        return Threads(threads=self._threads([row.id for row in rows]), older=older)

    def thread(self, post_id: int, page: int | None) -> ThreadPage:
        found = self.excerpt(post_id)
        page = page or found.post.place // PAGE_LENGTH + 1
        if (first := (page - 1) * PAGE_LENGTH) > found.thread.replies:
            raise Refused("NoSuchPage")
        on_page = posts.c.place.between(first, first + PAGE_LENGTH - 1)
        query = posts.select().where(posts.c.opening == found.thread.id, on_page)
        rows = self._rows(query.order_by(posts.c.place))
        return ThreadPage(thread=found.thread, posts=self._posts(rows), number=page)

    def excerpt(self, post_id: int) -> Excerpt:
        for found in self._excerpts([post_id]).values():
            return found
        raise Refused("NoSuchPost")

    def search(self, query: str, board: Board | None, before: int | None) -> Excerpts:
        return self._page_of_excerpts(matching(query, board), words.c.rowid, before)

    def hidden(self, before: int | None) -> Excerpts:
        query = sql.select(posts.c.id).where(posts.c.is_hidden)
        return self._page_of_excerpts(query, posts.c.id, before)

    def reports(self, before: int | None) -> Reports:
        rows, older = self._page(reports.select().where(reports.c.is_open), reports.c.id, before)
        found = self._excerpts([row.post for row in rows])
        names = names_of(self._index, (row.reporter for row in rows))
        told = (
            row._asdict() | dict(found[row.post], name=names.get(row.reporter, "")) for row in rows
        )
        return Reports(reports=list(map(Report.model_validate, told)), older=older)

    def _page(
        self, query: sql.Select[Any], order: sql.ColumnElement[int], before: int | None
    ) -> tuple[Sequence[Any], int | None]:
        """The newest rows, and where the next page starts if there is one."""
        query = query.where(order < before) if before else query
        rows = self._rows(query.order_by(order.desc()).limit(PAGE_LENGTH + 1))
        page = rows[:PAGE_LENGTH]
        return page, getattr(page[-1], order.name) if len(rows) > PAGE_LENGTH else None

    def _page_of_excerpts(
        self, query: sql.Select[Any], post_id: sql.ColumnElement[int], before: int | None
    ) -> Excerpts:
        rows, older = self._page(query, post_id, before)
        return Excerpts(found=list(self._excerpts([id_ for (id_,) in rows]).values()), older=older)

    def _excerpts(self, ids: Collection[int]) -> dict[int, Excerpt]:
        rows = self._rows(posts.select().where(posts.c.id.in_(ids)).order_by(posts.c.id.desc()))
        homes = self._threads([row.opening for row in rows])
        pairs = zip(homes, self._posts(rows), strict=True)
        return {post.id: Excerpt(thread=thread, post=post) for thread, post in pairs}

    def _threads(self, ids: Sequence[int]) -> list[Thread]:
        query = sql.select(posts, threads.c.replies, threads.c.last_at).join(threads)
        rows = self._rows(query.where(threads.c.id.in_(ids)))
        found = {
            row.id: Thread(board=row.board, opening=post, replies=row.replies, last_at=row.last_at)
            for row, post in zip(rows, self._posts(rows), strict=True)
        }
        return [found[each] for each in ids]

    def _posts(self, rows: Sequence[Any]) -> list[Post]:
        """The only way from a row to an answer, so that hidden words cannot get out."""
        names, told = names_of(self._index, (row.author for row in rows)), []
        for row in (each._asdict() for each in rows):
            hidden = {"writing": None, "signature": None}
            words = hidden if row["is_hidden"] else {"writing": Writing.model_validate(row)}
            told.append(Post.model_validate(row | words | {"name": names.get(row["author"], "")}))
        return told

    def _rows(self, query: sql.Select[Any]) -> Sequence[Any]:
        with self._engine.connect() as db:
            return db.execute(query).all()


def _on(board: Board) -> sql.Select[Any]:
    return sql.select(threads.c.id, threads.c.last_post).where(threads.c.listed_on == board)
