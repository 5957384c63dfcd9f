"""A wallet's cases, ballots and stake in the Court."""

from pathlib import Path

from nightwolf_client.addresses import parse_address
from nightwolf_client.althing.ballots import Ballots, open_any
from nightwolf_client.althing.court import resign
from nightwolf_client.chain.contracts import COURT
from nightwolf_client.chain.court import TIME_TO_OPEN, CaseBooks, Stage, read_case, read_juror
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.structs import Phase, to_seats
from nightwolf_client.direct import Payer
from nightwolf_client.evidence import read_record
from nightwolf_client.purse import Purse
from nightwolf_client.recovery.errand import Errand
from nightwolf_client.tokens import format_tokens
from nightwolf_client.wallet import Wallet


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


class CourtErrand(Errand):
    async def run(self, ballots: Ballots) -> None:
        """Moves on each case that may pay the wallet or holds its stake, and frees the stake."""
        for log in await self._node.logs(self._on.court, topic=COURT.topic("CaseFiled")):
            seat, *_, pool = log.event.values
            await self._see_through(log.event.game, seat, pool, ballots)
        await self._free_stake()

    async def _see_through(
        self, game: int, seat: int, pool: tuple[int, ...], ballots: Ballots
    ) -> None:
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
            await self._serve(game, seat, books, case, ballots)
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

    async def _serve(
        self, game: int, seat: int, books: CaseBooks, case: str, ballots: Ballots
    ) -> None:
        errand = f"open your ballot in {case}"
        if books.jurors.index(self._wallet) not in to_seats(books.posted & ~books.opened):
            return
        if books.stage is Stage.VOTING:
            self._report.waiting[errand] = books.deadline
        elif books.stage is Stage.OPENING:
            kept = ballots.of_case(game, seat)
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
