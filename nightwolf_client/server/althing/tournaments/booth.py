"""The tournaments' routes. It also tells the marshal which of them need its care."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from nightwolf_client.althing.standings import BotsOrder, Listing, Summary, TournamentView
from nightwolf_client.chain import signing
from nightwolf_client.chain.fields import Address, Uint63
from nightwolf_client.chain.tournaments import Stage
from nightwolf_client.errors import Refused
from nightwolf_client.invitations import Member
from nightwolf_client.server.althing.booth import Booth, Grounds
from nightwolf_client.server.althing.names import names_of
from nightwolf_client.server.althing.tournaments import queries
from nightwolf_client.server.althing.tournaments.facts import TournamentReader

_TIME_TO_FILL = 15


class TournamentsBooth(Booth):
    readers = (TournamentReader(),)

    def __init__(self, grounds: Grounds) -> None:
        super().__init__(grounds)
        self._host, self._games, self._index = grounds.host, grounds.host.games, grounds.index
        self.routes.get("/tournaments/coming")(self.coming)
        self.routes.get("/tournaments/begun")(self.begun)
        self.routes.get("/tournaments/entered")(self.entered)
        self.routes.get("/tournaments/{tournament}")(self.read)
        self.routes.post("/tournaments/{tournament}/bots")(self.fill)

    async def tend(self) -> None:
        self._host.marshal.begun = queries.unfinished(self._index, self._games.now)

    async def coming(self, after: Uint63 | None = None) -> Listing:
        return await self._listing(queries.coming(self._index, self._games.now, after))

    async def begun(self, after: Uint63 | None = None) -> Listing:
        return await self._listing(queries.begun(self._index, self._games.now, after))

    async def entered(self, wallet: Address) -> Listing:
        return await self._listing(queries.entered(self._index, wallet))

    async def read(self, tournament: Uint63) -> TournamentView:
        if not (rows := queries.by_id(self._index, tournament)):
            raise Refused("NoSuchTournament")
        standings = queries.standings(self._index, tournament)
        tables = queries.tables(self._index, tournament)
        [summary] = await self._summaries(rows)
        return TournamentView(
            **dict(summary),
            standings=tuple(standings),
            tables=tuple(tables),
            has_bots=bool(self._host.bots),
        )

    async def fill(self, tournament: Uint63, order: BotsOrder) -> TournamentView:
        view = await self.read(tournament)
        if order.expiry < self._games.now:
            raise Refused("SignatureExpired")
        digest = signing.typed_digest(order.message(self._host.deployment, tournament))
        if signing.signer(digest, order.signature) != view.organiser.wallet:
            raise Refused("NotTheOrganiser")
        if not self._host.bots:
            raise Refused("NoBots")
        with suppress(TimeoutError):
            async with asyncio.timeout(_TIME_TO_FILL):
                await self._host.bots.fill_tournament(tournament, order.entrants)
        await self._index.sync()
        return await self.read(tournament)

    async def _listing(self, rows: Sequence[Any]) -> Listing:
        page = await self._summaries(rows[: queries.PAGE])
        return Listing(tournaments=tuple(page), after=page[-1].id if rows[len(page) :] else None)

    async def _summaries(self, rows: Sequence[Any]) -> list[Summary]:
        wallets = {wallet for row in rows for wallet in (row.organiser, row.champion) if wallet}
        names, stages = names_of(self._index, wallets), await self._stages(rows)
        members = {wallet: Member(wallet=wallet, name=names[wallet]) for wallet in wallets}
        return [
            Summary.model_validate(
                row._asdict()
                | {
                    "name": row.name or f"Tournament {row.id}",
                    "fee": int(row.fee),
                    "organiser": members[row.organiser],
                    "champion": members.get(row.champion),
                    "stage": stages[row.id],
                }
            )
            for row in rows
        ]

    async def _stages(self, rows: Sequence[Any]) -> dict[int, Stage]:
        """One can be cancelled by the clock, with no log, so the contract is asked of the rest."""
        stages, asked = {}, {}
        for row in rows:
            if self._games.now < row.starts_at:
                stages[row.id] = Stage.OPEN
            elif row.held:
                asked[row.id] = self._host.deployment.on_tournaments("tournamentOf", row.id)
            else:
                stages[row.id] = Stage.FINISHED if row.champion else Stage.CANCELLED
        answers = await self._host.node.calls([*asked.values()], at="pending")
        # Until the index has the champion, it is shown as running.
        found = (Stage.CANCELLED if s == Stage.CANCELLED else Stage.RUNNING for s, *_ in answers)
        return stages | dict(zip(asked, found, strict=True))
