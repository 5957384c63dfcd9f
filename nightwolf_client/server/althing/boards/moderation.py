"""Taking in reports and moderators' orders whose signatures have been checked."""

from collections.abc import Sequence

import sqlalchemy as sql

from nightwolf_client.althing.post_reports import (
    REPORTING_RATES,
    Act,
    Complaint,
    Moderators,
    Ruling,
)
from nightwolf_client.errors import Refused
from nightwolf_client.server.althing.boards.deeds import Deed
from nightwolf_client.server.althing.boards.search import reindex
from nightwolf_client.server.althing.boards.tables import appointments, posts, reports, threads
from nightwolf_client.server.althing.boards.writing import post_with


def report(db: sql.Connection, complaint: Complaint, deed: Deed) -> None:
    if deed.is_done(db):
        return
    post = post_with(db, complaint.post)
    if post.is_hidden:
        raise Refused("PostHidden")
    if complaint.revision > post.revision:
        raise Refused("PostChanged")
    which = {"post": post.id, "revision": complaint.revision, "reporter": deed.signer}
    if db.execute(reports.select().filter_by(**which)).first():
        raise Refused("AlreadyReported")
    deed.record(db, REPORTING_RATES)
    db.execute(reports.insert(), which | {"reason": complaint.reason, "reported_at": deed.time})


def moderators(db: sql.Connection, officers: Sequence[str]) -> Moderators:
    appointed = sql.select(appointments.c.wallet).where(appointments.c.officer.in_(officers))
    return Moderators(officers=list(officers), appointed=list(db.scalars(appointed.distinct())))


def obey(db: sql.Connection, ruling: Ruling, deed: Deed) -> None:
    if deed.is_done(db):
        return
    deed.record(db, {})
    match ruling.act:
        case Act.APPOINT:
            appointment = {"wallet": ruling.wallet, "officer": deed.signer}
            db.execute(appointments.insert().prefix_with("OR IGNORE"), appointment)
        case Act.DISMISS:
            if not db.execute(appointments.delete().filter_by(wallet=ruling.wallet)).rowcount:
                raise Refused("NotAppointed")
        case Act.HIDE | Act.UNHIDE | Act.KEEP:
            _judge(db, ruling)
        case Act.READ:
            raise Refused("BadRequest")


def _judge(db: sql.Connection, ruling: Ruling) -> None:
    post = post_with(db, ruling.post)
    if ruling.act is not Act.UNHIDE:
        db.execute(reports.update().filter_by(post=post.id).values(is_open=False))
    if ruling.act is not Act.KEEP:
        is_hidden = ruling.act is Act.HIDE
        db.execute(posts.update().filter_by(id=post.id).values(is_hidden=is_hidden))
        listed_on = None if is_hidden else post.board
        db.execute(threads.update().filter_by(id=post.id).values(listed_on=listed_on))
        reindex(db, post.id)
