"""The Court (G1 to G3)."""

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from nightwolf_client.addresses import parse_address
from nightwolf_client.althing.ballots import Ballots
from nightwolf_client.althing.cases import Case, Docket, Papers, Transfer
from nightwolf_client.althing.desk import Desk
from nightwolf_client.althing.pleas import Pleading, draft, examine
from nightwolf_client.chain import court
from nightwolf_client.chain.court import BOND, RELIEFS, STAKE, Juror, Stage
from nightwolf_client.chain.saga import Outcome
from nightwolf_client.chain.structs import Phase, to_bits, to_seats
from nightwolf_client.errors import Refused
from nightwolf_client.evidence import read_record
from nightwolf_client.purse import Purse
from nightwolf_client.record import Record
from nightwolf_client.view import Message


@dataclass(frozen=True)
class Hearing:
    """All of a case, with each exhibit checked against its game's roster."""

    case: Case
    record: Record
    complaint: Pleading
    replies: tuple[Pleading, ...]
    votes: Mapping[int, int]
    """Each opened ballot's percent, by its juror's place."""
    transfers: tuple[Transfer, ...]


class Court:
    """A case goes by its game and its plaintiff's seat."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._purse = desk, desk.purse
        self._node, self._on = desk.purse.node, desk.purse.deployment
        self._ballots = Ballots(desk.purse, desk.folder)

    # Reading

    async def cases(
        self, *, wallet: str | None = None, only_open: bool = False, before: int | None = None
    ) -> Docket:
        """With a `wallet`, those in which it is the plaintiff, accused or a juror."""
        wallet = None if wallet is None else parse_address(wallet)
        return await self._desk.get(
            Docket, "court/cases", wallet=wallet, only_open=only_open, before=before
        )

    async def cases_of(self, game: int) -> tuple[Case, ...]:
        return (await self._desk.get(Docket, f"court/cases/{game:d}")).cases

    async def hearing(self, game: int, seat: int) -> Hearing:
        if not court.may_name_case(game, seat):
            raise Refused("NoSuchCase")
        papers = await self._desk.get(Papers, f"court/cases/{game:d}/{seat:d}")
        record = await read_record(self._node, self._on, game)
        complaint, *replies = (examine(self._on, record, each) for each in papers.pleas)
        return Hearing(
            papers.case, record, complaint, tuple(replies), papers.votes, papers.transfers
        )

    async def summonses(self) -> list[Case]:
        """The cases that wait for this player's reply or ballot."""
        found = await self.open_cases(wallet := self._wallet)
        return [case for case in found if case.awaits_reply(wallet) or case.awaits_ballot(wallet)]

    async def open_cases(self, wallet: str | None = None) -> list[Case]:
        """Every page of them."""
        found, before = list[Case](), None
        while True:
            docket = await self.cases(wallet=wallet, only_open=True, before=before)
            found += docket.cases
            if (before := docket.before) is None:
                return found

    # The two sides

    async def check_standing(self, record: Record) -> int:
        """This player's seat, if they may file about the game now. If not, it refuses."""
        if record.phase is Phase.UNOPENED:
            raise Refused("NoSuchGame")
        if record.result is None:
            raise Refused("NotSettled")
        if record.result.outcome is Outcome.VOID:
            raise Refused("GameWasVoid")
        if self._wallet not in record.result.players:
            raise Refused("NotThePlayer")
        seat = record.result.players.index(self._wallet)
        [own], now = await asyncio.gather(
            court.read_cases(self._node, self._on, [(record.game, seat)]), self._node.now()
        )
        if own.stage is not Stage.NONE:
            raise Refused("AlreadyFiled")
        if record.phase is not Phase.SETTLED or now >= record.deadline:
            raise Refused("WindowClosed")
        return seat

    async def file(
        self, game: int, accused: Iterable[int], statement: str, exhibits: Iterable[Message] = ()
    ) -> Case:
        """Pays the one-token bond, and freezes the awards of the `accused` seats (G1).

        `exhibits` are Longhouse messages from a seat's view. They become public for good.
        """
        record, seats = await read_record(self._node, self._on, game), set(accused)
        seat = await self.check_standing(record)
        if not seats or not seats <= set(range(len(record.roster))) - {seat}:
            raise Refused("WrongAccused")
        if any(each.seat in seats for case in await self.cases_of(game) for each in case.accused):
            raise Refused("AlreadyAccused")
        plea, bits = draft(self._on, record, statement, exhibits), to_bits(seats)
        purpose = court.filing_purpose(game, bits, plea)
        bond = await self._purse.payment(self._on.court, BOND, purpose)
        try:
            await self._send("file", game, seat, record.verdict, bits, plea, bond)
        except Refused:  # The window may have closed while the wallet was asked.
            await self.check_standing(await read_record(self._node, self._on, game))
            raise
        return next(case for case in await self.cases_of(game) if case.seat == seat)

    async def reply(
        self, game: int, seat: int, statement: str, exhibits: Iterable[Message] = ()
    ) -> None:
        """An accused player's one answer, at any time until the ballots are sealed."""
        books = await court.read_case(self._node, self._on, game, seat)
        record = await read_record(self._node, self._on, game)
        players = record.result.players if record.result else ()
        silent = {players[each]: each for each in to_seats(books.accused & ~books.replied)}
        if self._wallet not in silent:
            raise Refused("NoRightOfReply")
        if books.stage not in (Stage.DRAWING, Stage.VOTING):
            raise Refused("WrongCaseStage")
        plea = draft(self._on, record, statement, exhibits)
        signature = await self._purse.sign(court.reply(self._on, game, seat, plea))
        await self._send("reply", game, seat, record.verdict, silent[self._wallet], plea, signature)

    # The jury

    async def juror(self) -> Juror:
        return await court.read_juror(self._node, self._on, self._wallet)

    async def enlist(self) -> None:
        """Stakes five tokens, to be drawn for cases about games that open from now on (G2)."""
        juror, now = await asyncio.gather(self.juror(), self._node.now())
        if juror.is_serving:
            raise Refused("AlreadyServing")
        await self._node.calls([self._on.on_identity("check", self._wallet)], at="pending")
        owed = STAKE - juror.stake
        if not owed and now < juror.free_at:
            raise Refused("TooSoonToServe")
        await self._send("enlist", await self._purse.payment(self._on.court, owed, court.ENLISTING))

    async def resign(self) -> None:
        """The server returns the stake a day later, or when the juror's last case has closed."""
        await resign(self._purse)

    async def return_stake(self) -> None:
        """For one who will not wait for the server to do it."""
        await self._send("returnStake", self._wallet)

    async def vote(self, game: int, seat: int, percent: int) -> None:
        """Casts or replaces a sealed ballot. The server keeps its opening, and opens it in time."""
        ballot = await self._ballots.seal(game, seat, percent)
        try:
            await self._desk.post(Case, "court/ballots", ballot)
        except Refused:
            self._ballots.note_refusal(ballot)
            raise

    def own_vote(self, game: int, seat: int) -> int | None:
        """The percent on the last ballot that was cast from here."""
        ballot = self._ballots.standing(game, seat)
        return RELIEFS[ballot.choice] if ballot else None

    @property
    def _wallet(self) -> str:
        return self._purse.wallet.address

    async def _send(self, function: str, *arguments: object) -> None:
        await self._purse.send(self._on.on_court(function, *arguments))


async def resign(purse: Purse) -> None:
    node, on, wallet = purse.node, purse.deployment, purse.wallet.address
    if not (await court.read_juror(node, on, wallet)).is_serving:
        raise Refused("NotServing")
    nonce = await node.call(on.on_court("nonces", wallet))
    await purse.send(on.on_court("resign", wallet, await purse.sign(court.resign(on, nonce))))
