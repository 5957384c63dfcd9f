"""Moves each case on when its time has come, and returns the stakes that are free."""

from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from typing import Any

import sqlalchemy as sql

from nightwolf_client.althing.ballots import open_any
from nightwolf_client.chain.court import CaseBooks, Stage
from nightwolf_client.chain.structs import to_seats
from nightwolf_client.errors import Refused
from nightwolf_client.server.althing.booth import Grounds
from nightwolf_client.server.althing.court.tables import cases, leavers, verdict_of
from nightwolf_client.server.althing.court.urn import Urn
from nightwolf_client.server.althing.court.watch import LOOK_AGAIN, Watch


class Clerk:
    def __init__(self, grounds: Grounds, watch: Watch, urn: Urn) -> None:
        self._index, self._sender, self._games = grounds.index, grounds.sender, grounds.host.games
        self._on, self._watch, self._urn = grounds.host.deployment, watch, urn
        self._tried_at: dict[Hashable, int] = {}

    async def tend(self) -> None:
        errands, now = await self._errands(), self._games.now
        self._tried_at = {
            key: then
            for key, then in self._tried_at.items()
            if key in errands and now < then + LOOK_AGAIN
        }
        for key, errand in errands.items():
            if key not in self._tried_at:
                try:
                    await errand()
                except Refused as refused:  # It is too early, or someone else has just done it.
                    if refused.name == "NoGas":
                        raise
                self._tried_at[key] = now

    async def _errands(self) -> dict[Hashable, Callable[[], Awaitable[None]]]:
        """Each under a key that changes with its news. A draw cannot wait, so the newest lead."""
        errands: dict[Hashable, Callable[[], Awaitable[None]]] = {}
        for row, books in await self._watch.open_cases():
            errands[row.number, row.touched_in, books.stage] = partial(self._move_on, row, books)
        is_due = leavers.c.ended_in.is_(None), leavers.c.free_at <= self._games.now
        [(last_closing,)] = self._index.rows(sql.select(sql.func.max(cases.c.closed_in)))
        for (wallet,) in self._index.rows(sql.select(leavers.c.wallet).where(*is_due)):
            errands[wallet, last_closing] = partial(self._send, "returnStake", wallet)
        return errands

    async def _move_on(self, row: Any, books: CaseBooks) -> None:
        match books.stage:
            case Stage.DRAWING:
                await self._send("draw", row.game, row.seat, row.pool)
            case Stage.OPENING:
                for juror in sorted(to_seats(books.posted & ~books.opened)):
                    kept = self._urn.ballots(row.game, row.seat, juror)
                    await open_any(kept, self._on, self._sender.send)
            case Stage.HEARD:
                with self._index.engine.connect() as db:
                    verdict = verdict_of(db, row.game)
                await self._send("close", row.game, row.seat, verdict)

    async def _send(self, function: str, *arguments: object) -> None:
        await self._sender.send(self._on.on_court(function, *arguments))
