"""The games that `nightwolf bot` plays, and what it prints of them."""

import asyncio
from functools import partial
from typing import NamedTuple, Never

import click

from nightwolf_client import (
    ONE_TOKEN,
    Bot,
    Mode,
    NightwolfError,
    Outcome,
    Phase,
    Player,
    Refused,
    Result,
    Seat,
    View,
)
from nightwolf_client.althing.standings import plain_name
from nightwolf_client.bots import contender
from nightwolf_client.bots.conduct import Conduct
from nightwolf_client.processes import first_of
from nightwolf_dashboard.words import OUTCOMES, tokens


class Plan(NamedTuple):
    games: int | None
    stake: int | None
    lobby: str | None
    tournament: int | None
    reentry: bool
    pace: float
    shows_role: bool

    @property
    def mode(self) -> Mode:
        if self.lobby is not None:
            return Mode.FRIENDLY
        if self.tournament:
            return Mode.TOURNAMENT
        return Mode.STANDARD if self.stake is None else Mode.STAKED


class Career:
    _tables: asyncio.TaskGroup

    def __init__(self, player: Player, kind: type[Bot], plan: Plan) -> None:
        self._player, self._kind, self._plan = player, kind, plan
        self._games: dict[int, asyncio.Task[None]] = {}

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as self._tables:
                for game in self._player.games:
                    await self._return_to(game)
                if self._plan.lobby is not None:
                    await self._join(self._plan.lobby)
                elif self._plan.tournament:
                    await self._contend(self._plan.tournament)
                else:
                    await self._keep_queueing()
        except* NightwolfError as errors:
            raise errors.exceptions[0] from None

    async def _return_to(self, game: int) -> None:
        """Its keys are kept for as long as `nightwolf recover` could need them."""
        record = await self._player.record(game)
        if Phase.DEAL <= record.phase < Phase.ENDED:
            self._sit(await self._player.rejoin(game))
        elif record.phase is Phase.FINALIZED and record.result and not record.result.fault:
            self._player.forget(game)

    async def _keep_queueing(self) -> None:
        plan, player = self._plan, self._player
        if plan.stake is not None and plan.stake < ONE_TOKEN:
            raise Refused("StakeTooSmall")  # Before any of it is deposited.
        await asyncio.gather(*self._games.values())
        while plan.games is None or len(self._games) < plan.games:
            needed = (plan.stake or 0) + ONE_TOKEN * plan.reentry
            if (lacking := needed - (await player.account()).free) > 0:
                await contender.top_up(player, lacking)
                await player.deposit(lacking)
            click.echo(f"Waiting for a {plan.mode.name.capitalize()} game...")
            try:
                seat = await player.queue(stake=plan.stake, reentry=plan.reentry)
            except Refused as refused:
                if refused.name != "TicketExpired":
                    raise
            else:
                await self._sit(seat)

    async def _join(self, invitation: str) -> None:
        lobby, wallet = await self._player.lobby(invitation), self._player.wallet.address
        if lobby.view.game not in self._games:
            if all(member.wallet != wallet for member in lobby.view.members):
                await lobby.join()
            click.echo("In the lobby, waiting for its host to start...")
            self._sit(await lobby.seat())

    async def _contend(self, tournament: int) -> None:
        view = await self._player.tournaments.read(tournament)
        if not view.has_entrant(self._player.wallet.address):
            await contender.enter(self._player, tournament, view.fee)
        click.echo(f"In tournament {tournament}, waiting for each round...")
        async for seat in contender.seats_in(self._player, tournament):
            self._sit(seat)
        await asyncio.gather(*self._games.values())
        click.echo(f"Tournament {tournament} has no more rounds for this bot.")

    def _sit(self, seat: Seat) -> asyncio.Task[None]:
        if (game := seat.view.game) not in self._games:
            self._games[game] = self._tables.create_task(self._play(seat))
        return self._games[game]

    async def _play(self, seat: Seat) -> None:
        plan, view = self._plan, seat.view
        role = f", {view.role}" * plan.shows_role
        click.echo(f"Game {view.game}: seated as {plain_name(view.avatars[view.seat])}{role}.")
        is_friendly = view.mode is Mode.FRIENDLY
        fund = partial(contender.top_up, self._player, ONE_TOKEN) if is_friendly else None
        async with seat:
            conduct = Conduct(seat, self._kind, pace=plan.pace, reentry=plan.reentry, fund=fund)
            await first_of(conduct.play(), _report_outages(seat))
            click.echo(_ending(await seat.until(lambda view: view.result)))


async def _report_outages(seat: Seat) -> Never:
    while True:
        await seat.until(lambda _: not seat.is_connected)
        click.echo(f"Game {seat.view.game}: the server is not answering. Trying on...", err=True)
        await seat.until(lambda _: seat.is_connected)


def _ending(view: View) -> str:
    result = view.result or Result(Outcome.VOID)
    fate = "survived" if view.is_alive else "was eliminated"
    award = f", and won {tokens(wei)}" if (wei := result.awards.get(view.seat)) else ""
    return f"Game {view.game}: {OUTCOMES[result.outcome]}. The bot ({view.role}) {fate}{award}."
