"""Runs tournaments: calls each round when it is due, opens its tables, and returns the fees.

A round's tables are on disk before the chain hears of its turnout. Every later step follows from
them and from the contract, so a restart at any point loses nothing.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence

from nightwolf_client.chain.sender import Sender
from nightwolf_client.chain.tournaments import (
    FEWEST_SEATS,
    PATIENCE,
    TIME_TO_TURN_UP,
    Stage,
    Tournament,
    entrants_of,
    ticket_terms,
    tournament_of,
)
from nightwolf_client.errors import Refused, loggable
from nightwolf_client.protocol import Entry
from nightwolf_client.server.games import Games
from nightwolf_client.server.link import Link
from nightwolf_client.server.registrar import Registrar
from nightwolf_client.server.relay import Relay
from nightwolf_client.server.store import Sitter
from nightwolf_client.server.tickets import holder_of
from nightwolf_client.server.turnout import Comer, Turnout, contenders, draw, finalists

_log = logging.getLogger(__name__)
_RETRY_AFTER = 1
_TIME_TO_OPEN = 180


class Marshal:
    def __init__(
        self,
        games: Games,
        sender: Sender,
        registrar: Registrar,
        is_queued: Callable[[str], bool],
        seat: Callable[[Link, Relay, int], None],
    ) -> None:
        self.begun: set[int] = set()
        """The tournaments that are past their start, and still hold fees. The index says."""
        self._games, self._sender, self._is_queued, self._seat = games, sender, is_queued, seat
        self._node, self._on, self._registrar = games.node, games.deployment, registrar
        self._turnout = Turnout()
        self._busy: set[int] = set()
        self._looked = 0, 0
        self._awake_since = 0
        self._next_table: list[int] = []
        self._refunding = asyncio.Lock()
        """So that a game's next step never waits behind more than one refund."""

    # Turning up

    async def admit(self, link: Link, entry: Entry, tournament: int) -> None:
        holder = await holder_of(self._node, self._on, entry)
        books = await tournament_of(self._node, self._on, tournament)
        fixture = books.fixture(tournament, books.next_round)
        comer = Comer(link, Sitter(entry=entry, **holder._asdict()), fixture)
        terms = await ticket_terms(self._node, self._on, books.plan.fee, fixture)
        unattested = await self._registrar.unattested([holder.wallet], self._games.now)
        # The rest is asked after the last wait, since another socket may have this key.
        address, store = entry.seat_address, self._games.store
        if found := store.find_seat(address):
            self._seat(link, await self._games.relay(found[0]), found[1])
            return
        if refusal := self._objection(comer, books):
            raise Refused(refusal)
        if unattested:
            raise Refused("NotAttested")
        if entry.terms != terms:
            raise Refused("RoundBegun")
        other = self._turnout.holder_of(address)
        is_used = store.is_member(address) or self._is_queued(address)
        if is_used or (other and other.sitter != comer.sitter):
            raise Refused("TicketSpent")
        self._turnout.add(comer)

    def holds(self, seat_address: str) -> bool:
        return self._turnout.holder_of(seat_address) is not None

    def release(self, link: Link) -> None:
        self._turnout.remove(link)

    def _objection(self, comer: Comer, books: Tournament) -> str | None:
        objections = {
            "NoSuchTournament": books.stage is Stage.NONE,
            "TournamentCancelled": books.stage is Stage.CANCELLED,
            "NotAnEntrant": comer.sitter.wallet not in books.entrants,
            "NoMoreRounds": not books.has_next_round,
            "RoundBegun": comer.fixture.round < books.next_round,
            "TicketExpired": comer.sitter.entry.expiry < self._games.now + PATIENCE,
        }
        return next((refusal for refusal, applies in objections.items() if applies), None)

    # Keeping time

    def start_due(self, tasks: asyncio.TaskGroup) -> None:
        """Looks at each tournament in hand, once for each new block or second."""
        moment = self._games.block, self._games.now
        self._awake_since = self._awake_since or self._games.now
        if moment != self._looked:
            self._looked = moment
            drawn = {fixture.tournament for r in self._unopened() if (fixture := r.game.fixture)}
            for tournament in (self.begun | self._turnout.tournaments | drawn) - self._busy:
                self._busy.add(tournament)
                tasks.create_task(self._advance(tournament))

    async def _advance(self, tournament: int) -> None:
        try:
            while await self._take_step(tournament):
                await self._games.sync()
        except Exception as error:  # noqa: BLE001 - Its trouble must not stop the games.
            cause = loggable(error)
            _log.warning("Tournament %d is held up, and will be tried again: %s", tournament, cause)
            await asyncio.sleep(_RETRY_AFTER)
        finally:
            self._busy.remove(tournament)

    async def _take_step(self, tournament: int) -> bool:
        """Whether another may follow at once."""
        books = await tournament_of(self._node, self._on, tournament)
        for comer in self._turnout.at(tournament):
            if refusal := self._objection(comer, books):
                self._turnout.dismiss(comer, refusal)
        if tables := self._unopened(tournament):
            await self._open(tournament, books, tables)
            return True
        if books.stage is Stage.CANCELLED:
            await self._refund(tournament, books)
        is_due = not books.is_called and self._games.now >= books.due_at
        return books.stage is Stage.RUNNING and is_due and await self._draw(tournament, books)

    # Steps

    async def _draw(self, tournament: int, books: Tournament) -> bool:
        """Whether it is time, and the round has been drawn or skipped."""
        if books.is_final and len(self._turnout.at(tournament)) < FEWEST_SEATS:
            return False
        await self._turn_away_revoked(tournament)
        node, on, entrants = self._node, self._on, books.entrants
        scores = await entrants_of(node, on, tournament, entrants) if books.is_final else {}
        points = {wallet: entrant.points for wallet, entrant in scores.items()}
        bond, next_table = await node.call(on.on_treasury("bond")), await self._sizes(len(entrants))

        # Nothing waits from here to the seating, so nobody comes or goes meanwhile.
        comers = [c for c in self._turnout.at(tournament) if c.fixture.round == books.round]
        awaited = contenders(points) if books.is_final else set(entrants)
        closes_at = max(books.due_at, self._awake_since) + TIME_TO_TURN_UP
        if self._games.now < closes_at and awaited - {comer.sitter.wallet for comer in comers}:
            return False
        if len(comers) < FEWEST_SEATS:
            if not books.is_final:
                await self._skip(tournament, comers)
            return not books.is_final
        chosen = finalists(comers, points) if books.is_final else comers
        if bond < books.plan.fee * len(chosen):
            raise Refused("BondTooSmall")

        tables = draw(chosen, next_table)
        sitters = [[comer.sitter for comer in table] for table in tables]
        relays = self._games.add_round(sitters, books.fixture(tournament, books.round))
        for relay, table in zip(relays, tables, strict=True):
            for seat, comer in enumerate(table):
                self._turnout.remove(comer.link)
                self._seat(comer.link, relay, seat)
        for comer in comers:
            if comer not in chosen:
                self._turnout.dismiss(comer, "NotAFinalist")
        return True

    async def _turn_away_revoked(self, tournament: int) -> None:
        """Or a person could turn up, move their attestation to a second entrant, and play both."""
        wallets = {comer.sitter.wallet for comer in self._turnout.at(tournament)}
        revoked = await self._registrar.unattested(wallets, self._games.now)
        for comer in self._turnout.at(tournament):
            if comer.sitter.wallet in revoked:
                self._turnout.dismiss(comer, "NotAttested")

    async def _skip(self, tournament: int, comers: Sequence[Comer]) -> None:
        # Any number below a table's does, and the true one would say how many are online.
        await self._sender.send(self._on.on_tournaments("callRound", tournament, 0))
        for comer in comers:
            self._turnout.dismiss(comer, "RoundSkipped")

    async def _open(self, tournament: int, books: Tournament, tables: Sequence[Relay]) -> None:
        """Calls the round that was drawn, or opens the first of its tables that remain."""
        relay, game = tables[0], tables[0].game
        # The audit would fail a ticket for another round, or one that expired before the opening.
        first_expiry = min(sitter.entry.expiry for sitter in game.sitters)
        is_stale = game.fixture != books.fixture(tournament, books.round)
        if books.is_over or is_stale or first_expiry < self._games.now + _TIME_TO_OPEN:
            await self._abandon(relay, "TournamentCancelled" if books.is_over else "TicketExpired")
        elif books.is_called:
            function, arguments = relay.oracle.next_step()
            await self._sender.send(self._on.on_game(function, game.id, *arguments))
        else:
            turnout = sum(len(each.game.sitters) for each in tables)
            await self._sender.send(self._on.on_tournaments("callRound", tournament, turnout))

    async def _abandon(self, relay: Relay, refusal: str) -> None:
        """Unless an earlier try has opened it, or yet may, which would cost the oracle its bond."""
        if await self._sender.has_pending():
            raise Refused(refusal)
        await self._games.sync()
        if relay.awaits_marshal:
            self._games.abandon(relay, refusal)

    async def _refund(self, tournament: int, books: Tournament) -> None:
        entrants = await entrants_of(self._node, self._on, tournament, books.entrants)
        for wallet in (wallet for wallet, entrant in entrants.items() if entrant.is_in):
            async with self._refunding:
                await self._sender.send(self._on.on_tournaments("refund", tournament, wallet))

    def _unopened(self, tournament: int | None = None) -> list[Relay]:
        """In the order of their draw."""
        waiting = (relay for relay in self._games.relays.values() if relay.awaits_marshal)
        return sorted(
            (r for r in waiting if (f := r.game.fixture) and tournament in (None, f.tournament)),
            key=lambda relay: relay.game.id,
        )

    async def _sizes(self, most: int) -> list[int]:
        if len(self._next_table) <= most:
            asked = [self._on.on_tournaments("nextTable", each) for each in range(most + 1)]
            self._next_table = max(await self._node.calls(asked), self._next_table, key=len)
        return self._next_table
