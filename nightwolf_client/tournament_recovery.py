"""Getting a wallet's entry fees back with no server, from logs and views alone."""

from collections.abc import Awaitable, Callable

from nightwolf_client.althing.tournaments import withdraw
from nightwolf_client.chain.contracts import TOURNAMENTS
from nightwolf_client.chain.tournaments import PATIENCE, Stage, entrants_of, tournament_of
from nightwolf_client.court_recovery import Report
from nightwolf_client.evidence import read_record
from nightwolf_client.keyring import Keyring
from nightwolf_client.purse import Purse
from nightwolf_client.record import Record

Finish = Callable[[Record], Awaitable[None]]
"""Voids or finalizes a game if it can, and otherwise reports from when it can."""


async def leave_tournaments(purse: Purse, report: Report, finish: Finish) -> None:
    """Leaves those that have not begun, and sees the others to their cancellation and refund."""
    node, on, wallet = purse.node, purse.deployment, purse.wallet.address
    logs = await node.logs(on.tournaments, topic=TOURNAMENTS.topic("Entered"))
    for tournament in sorted({g.event.game for g in logs if g.event.values[0] == wallet.lower()}):
        if (await entrants_of(node, on, tournament, [wallet]))[wallet].is_in:
            await _end_tables(purse, tournament, finish)
            await _take_fee(purse, tournament, report)


async def find_seats(purse: Purse, keyring: Keyring) -> None:
    """Gives each ticket that was seated unawares its game, whose forfeit it may have a share of."""
    node, on = purse.node, purse.deployment
    for opened in await node.logs(on.tournaments, topic=TOURNAMENTS.topic("TableOpened")):
        if waiting := keyring.awaiting(opened.event.game):
            record = await read_record(node, on, opened.event.values[1])
            for keys in waiting:
                if keys.entry.seat_address in record.roster:
                    keyring.save(record.game, keys)


async def _end_tables(purse: Purse, tournament: int, finish: Finish) -> None:
    """Any table that is not final holds off a cancellation, whoever sits at it."""
    node, on = purse.node, purse.deployment
    books, topic = await tournament_of(node, on, tournament), TOURNAMENTS.topic("TableOpened")
    for log in await node.logs(on.tournaments, game=tournament, topic=topic):
        round_, game = log.event.values
        if books.tables and round_ == books.round:
            await finish(await read_record(node, on, game))


async def _take_fee(purse: Purse, tournament: int, report: Report) -> None:
    on, errand = purse.deployment, f"take back the entry fee of tournament {tournament}"
    books = await tournament_of(purse.node, on, tournament)
    if books.stage is Stage.OPEN:
        await withdraw(purse, tournament)
        report.done.append(errand)
    elif books.stage is Stage.CANCELLED:
        await purse.send(on.on_tournaments("refund", tournament, purse.wallet.address))
        report.done.append(errand)
    elif books.stage is Stage.RUNNING and not books.tables:
        report.waiting[errand] = books.due_at + PATIENCE
