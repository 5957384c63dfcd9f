"""Moves each case on when its time has come, and returns the stakes that are free."""

from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from typing import Any

import sqlalchemy as sql

from nightwolf_client.althing.ballots import open_any
from nightwolf_client.chain.court import Stage, read_case, read_cases
from nightwolf_client.chain.structs import to_seats
from nightwolf_client.errors import Refused
from nightwolf_client.server.althing.booth import Grounds
from nightwolf_client.server.althing.court.tables import cases, leavers, verdict_of
from nightwolf_client.server.althing.court.urn import Urn

_LOOK_AGAIN = 30
"""Seconds of chain time. News of a case brings the next look at it forward to now."""
_OPEN_CASES = sql.select(cases).where(cases.c.closed_in.is_(None))


class Clerk:
    def __init__(self, grounds: Grounds, urn: Urn) -> None:
        self._index, self._sender, self._games = grounds.index, grounds.sender, grounds.host.games
        self._node, self._on, self._urn = grounds.host.node, grounds.host.deployment, urn
        self._looked_at: dict[Hashable, int] = {}

    async def tend(self) -> None:
        errands, now = self._errands(), self._games.now
        self._looked_at = {
            key: then
            for key, then in self._looked_at.items()
            if key in errands and now < then + _LOOK_AGAIN
        }
        for key, errand in errands.items():
            if key not in self._looked_at:
                try:
                    await errand()
                except Refused as refused:  # It is too early, or someone else has just done it.
                    if refused.name == "NoGas":
                        raise
                self._looked_at[key] = now

    async def awaits_draw(self) -> bool:
        await self._index.sync()
        open_cases = [(row.game, row.seat) for row in self._index.rows(_OPEN_CASES)]
        found = await read_cases(self._node, self._on, open_cases)
        return any(books.stage is Stage.DRAWING for books in found)

    def _errands(self) -> dict[Hashable, Callable[[], Awaitable[None]]]:
        """Each under a key that changes with its news. A draw cannot wait, so the newest lead."""
        errands: dict[Hashable, Callable[[], Awaitable[None]]] = {}
        for row in self._index.rows(_OPEN_CASES.order_by(cases.c.number.desc())):
            errands[row.game, row.seat, row.touched_in] = partial(self._move_on, row)
        is_due = leavers.c.ended_in.is_(None), leavers.c.free_at <= self._games.now
        [(last_closing,)] = self._index.rows(sql.select(sql.func.max(cases.c.closed_in)))
        for (wallet,) in self._index.rows(sql.select(leavers.c.wallet).where(*is_due)):
            errands[wallet, last_closing] = partial(self._send, "returnStake", wallet)
        return errands

    async def _move_on(self, row: Any) -> None:
        books = await read_case(self._node, self._on, row.game, row.seat)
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
