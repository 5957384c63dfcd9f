"""A wallet's entry fees, and its seats at tournaments' tables."""

from nightwolf_client.althing.tournaments import withdraw
from nightwolf_client.chain.contracts import TOURNAMENTS
from nightwolf_client.chain.node import Log
from nightwolf_client.chain.tournaments import PATIENCE, Stage, entrants_of, tournament_of
from nightwolf_client.evidence import read_record
from nightwolf_client.keyring import Keyring
from nightwolf_client.recovery.errand import Errand
from nightwolf_client.recovery.games import GamesErrand


class TournamentsErrand(Errand):
    async def run(self, keyring: Keyring) -> None:
        """Leaves those that have not begun, and sees the others to their refund."""
        await self._find_seats(keyring)
        wallet, entries = self._wallet, (log.event for log in await self._logs("Entered"))
        for tournament in sorted(
            {each.game for each in entries if each.values[0] == wallet.lower()}
        ):
            if (await entrants_of(self._node, self._on, tournament, [wallet]))[wallet].is_in:
                await self._end_tables(tournament, keyring)
                await self._take_fee(tournament)

    async def _find_seats(self, keyring: Keyring) -> None:
        """Gives each ticket that was seated unawares its game, in case that is forfeit."""
        for opened in await self._logs("TableOpened"):
            if waiting := keyring.awaiting(opened.event.game):
                record = await read_record(self._node, self._on, opened.event.values[1])
                for keys in waiting:
                    if keys.entry.seat_address in record.roster:
                        keyring.save(record.game, keys)

    async def _end_tables(self, tournament: int, keyring: Keyring) -> None:
        """Any table that is not final holds off a cancellation, whoever sits at it."""
        books = await tournament_of(self._node, self._on, tournament)
        for opened in await self._logs("TableOpened", tournament):
            round_, game = opened.event.values
            if books.tables and round_ == books.round:
                await GamesErrand(self._purse, self._report).finish(game, keyring)

    async def _take_fee(self, tournament: int) -> None:
        errand = f"take back the entry fee of tournament {tournament}"
        books = await tournament_of(self._node, self._on, tournament)
        if books.stage is Stage.OPEN:
            await self._try(errand, withdraw(self._purse, tournament))
        elif books.stage is Stage.CANCELLED:
            refund = self._on.on_tournaments("refund", tournament, self._wallet)
            await self._try(errand, self._purse.send(refund))
        elif books.stage is Stage.RUNNING and not books.tables:
            self._report.waiting[errand] = books.due_at + PATIENCE

    async def _logs(self, event: str, tournament: int | None = None) -> list[Log]:
        topic = TOURNAMENTS.topic(event)
        return await self._node.logs(self._on.tournaments, game=tournament, topic=topic)
