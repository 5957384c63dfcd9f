"""The games that `nightwolf bot` plays, and what it prints of them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, Never

import click

from nightwolf_client import (
    ONE_TOKEN,
    Bot,
    Day,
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
from nightwolf_client.cli.deposit import Deposit
from nightwolf_client.lobby import parse_invitation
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

    def check(self) -> None:
        """Before a profile is made, or a token moved."""
        if self.stake is not None and self.stake < ONE_TOKEN:
            raise Refused("StakeTooSmall")
        if self.lobby is not None:
            parse_invitation(self.lobby)


class Career:
    _tables: asyncio.TaskGroup

    def __init__(self, player: Player, folder: Path, kind: type[Bot], plan: Plan) -> None:
        self._player, self._kind, self._plan = player, kind, plan
        self._notes, self._deposit = folder / player.deployment.nightwolf, Deposit(player)
        self._games: dict[int, asyncio.Task[None]] = {}
        self._place: str | None = None
        """Where the bot keeps a place, apart from its games."""

    async def run(self) -> None:
        try:
            await self._follow_plan()
        except asyncio.CancelledError:
            left = [f"game {game}" for game, task in self._games.items() if task.cancelled()]
            if places := " and ".join(left) or self._place:
                click.echo(f"Run this again to return to {places}.")
            raise
        finally:
            await self._deposit.report()

    async def _follow_plan(self) -> None:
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
        elif record.days and not self._note(game).exists():
            with suppress(Refused):  # It was in the lobby, and the game began without it.
                await self._sit(await self._player.rejoin(game))
        if record.phase is Phase.FINALIZED and record.result and not record.result.fault:
            self._player.forget(game)
            self._note(game).unlink(missing_ok=True)

    def _note(self, game: int) -> Path:
        """This file exists once the game's result has been printed."""
        return self._notes / f"{game}.told"

    async def _keep_queueing(self) -> None:
        plan, player = self._plan, self._player
        await asyncio.gather(*self._games.values())
        while plan.games is None or len(self._games) < plan.games:
            await self._deposit.fill((plan.stake or 0) + ONE_TOKEN * plan.reentry)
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
            self._place = "the lobby, where the bot keeps its place"
            click.echo("In the lobby, waiting for its host to start...")
            self._sit(await lobby.seat())

    async def _contend(self, tournament: int) -> None:
        view = await self._player.tournaments.read(tournament)
        if not view.has_entrant(self._player.wallet.address):
            await contender.enter(self._player, tournament, view.fee)
        self._place = f"tournament {tournament}"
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
            await first_of(_narrate(seat), _play_and_stay(conduct), _report_outages(seat))
            self._note(view.game).touch()


async def _play_and_stay(conduct: Conduct) -> Never:
    await conduct.play()
    await asyncio.Future[Never]()


async def _narrate(seat: Seat) -> None:
    """A line for each day, once its night is over, and then the result."""
    told = 0
    async for view in seat.views():
        for day in view.days[told : None if view.is_over else -1]:
            click.echo(f"Game {view.game}, day {day.number}: {_fates(day, view.avatars)}.")
            told = day.number
        if view.result:
            click.echo(_ending(view))
            return


def _fates(day: Day, names: Sequence[str]) -> str:
    fates = (
        (day.purged, "was purged"),
        (day.back_at_dusk, "came back"),
        (day.taken, "was taken"),
        (day.caught, "was caught"),
        (day.back_at_dawn, "came back"),
    )
    told = (f"{plain_name(names[seat])} {fate}" for seats, fate in fates for seat in sorted(seats))
    return ", ".join(told) or "nobody fell"


async def _report_outages(seat: Seat) -> Never:
    while True:
        await seat.until(lambda _: not seat.is_connected)
        click.echo(f"Game {seat.view.game}: the server is not answering. Trying on...", err=True)
        await seat.until(lambda _: seat.is_connected)
        click.echo(f"Game {seat.view.game}: the server is back.", err=True)


def _ending(view: View) -> str:
    result = view.result or Result(Outcome.VOID)
    fate = "survived" if view.is_alive else "was eliminated"
    award = f", and won {tokens(wei)}" if (wei := result.awards.get(view.seat)) else ""
    return f"Game {view.game}: {OUTCOMES[result.outcome]}. The bot ({view.role}) {fate}{award}."
