"""Getting a wallet's tokens out of the Court with no server, from logs and views alone."""

from collections.abc import Awaitable
from pathlib import Path
from typing import Protocol

from nightwolf_client.addresses import parse_address
from nightwolf_client.althing.ballots import Ballots, open_any
from nightwolf_client.althing.court import resign
from nightwolf_client.chain.contracts import COURT
from nightwolf_client.chain.court import TIME_TO_OPEN, CaseBooks, Stage, read_case, read_juror
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.structs import Phase, to_seats
from nightwolf_client.direct import Payer
from nightwolf_client.errors import Refused
from nightwolf_client.evidence import read_record
from nightwolf_client.purse import Purse
from nightwolf_client.tokens import format_tokens
from nightwolf_client.wallet import Wallet

_OVERTAKEN = ("WrongCaseStage", "WrongPhase", "NoStake")


class Report(Protocol):
    done: list[str]
    waiting: dict[str, int]


async def leave_court(purse: Purse, folder: Path | None, report: Report) -> None:
    """Moves on each case that may pay the wallet or holds its stake, and then frees the stake.

    `folder` is the wallet's for this deployment. `purse` must send with gas of its own.
    """
    await _Errand(purse, Ballots(purse, folder), report).run()


async def vote_directly(
    payer: Payer,
    wallet: Wallet,
    nightwolf: str,
    case: tuple[int, int],
    percent: int,
    *,
    folder: Path,
) -> None:
    """Casts a juror's ballot with no server. `recover`, with the same `folder`, opens it."""
    on = await Deployment.read(payer.node, parse_address(nightwolf))
    purse, own = Purse(payer.node, on, wallet, payer.sender.send), folder / on.nightwolf
    own.mkdir(mode=0o700, parents=True, exist_ok=True)
    await purse.send((await Ballots(purse, own).seal(*case, percent)).posting(on))


class _Errand:
    def __init__(self, purse: Purse, ballots: Ballots, report: Report) -> None:
        self._purse, self._ballots, self._report = purse, ballots, report
        self._node, self._on, self._wallet = purse.node, purse.deployment, purse.wallet.address

    async def run(self) -> None:
        for log in await self._node.logs(self._on.court, topic=COURT.topic("CaseFiled")):
            seat, *_, pool = log.event.values
            await self._see_through(log.event.game, seat, pool)
        await self._free_stake()

    async def _see_through(self, game: int, seat: int, pool: tuple[int, ...]) -> None:
        books = await read_case(self._node, self._on, game, seat)
        if books.stage is Stage.CLOSED:
            return
        record = await read_record(self._node, self._on, game)
        if self._wallet not in (*books.jurors, *(record.verdict.players if record.verdict else ())):
            return
        case = f"the case of seat {seat} in game {game}"
        if books.stage is Stage.DRAWING:
            await self._try(f"draw the jury for {case}", self._send("draw", game, seat, pool))
        elif self._wallet in books.jurors:
            await self._serve(game, seat, books, case)
        if record.phase is Phase.SETTLED and await self._node.now() >= record.deadline:
            paying = self._on.on_game("finalize", game, record.verdict)
            await self._try(f"pay out game {game}", self._purse.send(paying))
            record = await read_record(self._node, self._on, game)

        books, closing = await read_case(self._node, self._on, game, seat), f"close {case}"
        if books.stage < Stage.HEARD:
            extra = TIME_TO_OPEN if books.stage is Stage.OPENING else 0
            self._report.waiting[closing] = books.deadline + extra
        elif record.phase is Phase.SETTLED:
            self._report.waiting[closing] = record.deadline
        else:
            await self._try(closing, self._send("close", game, seat, record.verdict))

    async def _serve(self, game: int, seat: int, books: CaseBooks, case: str) -> None:
        errand = f"open your ballot in {case}"
        if books.jurors.index(self._wallet) not in to_seats(books.posted & ~books.opened):
            return
        if books.stage is Stage.VOTING:
            self._report.waiting[errand] = books.deadline
        elif books.stage is Stage.OPENING:
            kept = self._ballots.of_case(game, seat)
            if await open_any(kept, self._on, self._purse.send):
                self._report.done.append(errand)

    async def _free_stake(self) -> None:
        if (await read_juror(self._node, self._on, self._wallet)).is_serving:
            await self._try("resign as a juror", resign(self._purse))
        juror = await read_juror(self._node, self._on, self._wallet)
        if not juror.stake or juror.cases:  # Those cases are waited for already.
            return
        errand = f"take back the juror's stake of {format_tokens(juror.stake)}"
        if await self._node.now() < juror.free_at:
            self._report.waiting[errand] = juror.free_at
        else:
            await self._try(errand, self._send("returnStake", self._wallet))

    async def _send(self, function: str, *arguments: object) -> None:
        await self._purse.send(self._on.on_court(function, *arguments))

    async def _try(self, errand: str, work: Awaitable[object]) -> None:
        try:
            await work
        except Refused as refused:
            if refused.name not in (*_OVERTAKEN, "NoLot"):  # With no lot, the case lapses in time.
                raise
        else:
            self._report.done.append(errand)
