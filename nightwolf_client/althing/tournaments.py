"""Tournaments (C1 to C3)."""

from typing import NamedTuple

from nightwolf_client.addresses import parse_address
from nightwolf_client.althing.desk import Desk
from nightwolf_client.althing.standings import BotsOrder, Listing, TournamentView, plain_name
from nightwolf_client.chain import rules, tournaments
from nightwolf_client.chain.contracts import TOURNAMENTS
from nightwolf_client.chain.tournaments import Fixture, Plan, Stage, Tournament
from nightwolf_client.errors import Refused
from nightwolf_client.keyring import SeatKeys
from nightwolf_client.purse import Purse
from nightwolf_client.seat import Seat
from nightwolf_client.tokens import Amount, to_wei
from nightwolf_client.wallet import sign

MOST_ENTRANTS = 169
_LONGEST_NAME = 120
"""Bytes. The contract has the rule, but the server would not carry a far longer name to it."""
_TICKET_OVERTIME = 7 * 24 * 3_600
"""A ticket outlasts its round's likely time by this. It can spend nothing."""
_STAGE_REFUSALS = {Stage.NONE: "NoSuchTournament", Stage.CANCELLED: "TournamentCancelled"}


class NextRound(NamedTuple):
    """The round that turning up now would be for."""

    fixture: Fixture
    due_at: int | None
    """`None` while the round before it is being played."""
    is_covered: bool
    """Whether the oracle's bond could now answer for all its seats. A round waits until it can."""


class Tournaments:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._purse = desk, desk.purse
        self._node, self._on = desk.purse.node, desk.purse.deployment

    # Reading

    async def coming(self, *, after: int | None = None) -> Listing:
        """Those that are open to entries, the soonest first."""
        return await self._desk.get(Listing, "tournaments/coming", after=after and _id(after))

    async def begun(self, *, after: int | None = None) -> Listing:
        """Those that are past their start, the latest first."""
        return await self._desk.get(Listing, "tournaments/begun", after=after and _id(after))

    async def entered(self, wallet: str | None = None) -> Listing:
        """Those that hold this player's fee, or another wallet's, the soonest first."""
        entrant = parse_address(self._wallet if wallet is None else wallet)
        return await self._desk.get(Listing, "tournaments/entered", wallet=entrant)

    async def read(self, tournament: int) -> TournamentView:
        return await self._desk.get(TournamentView, f"tournaments/{_id(tournament)}")

    # Before the start

    async def check(
        self, name: str, *, fee: Amount, rounds: int, starts_in: int, pause: int
    ) -> tuple[str, Plan]:
        """What `create` would register. It refuses the same plans, and needs no profile."""
        name, starts_at = parse_name(name), await self._node.now() + _whole(starts_in, "BadStart")
        plan = Plan(to_wei(fee), _whole(rounds, "BadRounds"), starts_at, _whole(pause, "BadPause"))
        await self._node.calls([self._on.on_tournaments("checkPlan", name, plan)], at="pending")
        await self._check_bond(plan.fee * rules.standard().seats)
        return name, plan

    async def create(
        self, name: str, *, fee: Amount, rounds: int, starts_in: int, pause: int
    ) -> int:
        """Opens a tournament to entries, and gives its id. Lengths are in seconds.

        `rounds` are the qualifying ones. `pause` is from a round's last result to the next round.
        """
        node, on = self._node, self._on
        name, plan = await self.check(
            name, fee=fee, rounds=rounds, starts_in=starts_in, pause=pause
        )
        nonce = await node.call(on.on_tournaments("nonces", self._wallet))
        signature = await self._purse.sign(tournaments.create(on, name, plan, nonce))
        block = int(await node.request("eth_blockNumber"), 16)
        await self._purse.send(on.on_tournaments("create", self._wallet, name, plan, signature))
        topic, ours = TOURNAMENTS.topic("TournamentCreated"), (self._wallet.lower(), name, plan)
        logs = await node.logs(on.tournaments, first=block, topic=topic)
        return max(log.event.game for log in logs if log.event.values == ours)

    async def enter(self, tournament: int) -> None:
        """Pays the fee from the wallet. Entrants are public."""
        books = await self._open(tournament)
        if self._wallet in books.entrants:
            raise Refused("AlreadyEntered")
        await self._check_bond(books.plan.fee * (len(books.entrants) + 1))
        fee = await self._purse.payment(self._on.tournaments, books.plan.fee, books.terms)
        await self._purse.send(self._on.on_tournaments("enter", tournament, fee))

    async def leave(self, tournament: int) -> None:
        """The fee comes back to the wallet."""
        if self._wallet not in (await self._open(tournament)).entrants:
            raise Refused("NotAnEntrant")
        await withdraw(self._purse, tournament)

    async def fill(self, tournament: int, entrants: int) -> TournamentView:
        """The organiser has house bots enter, until there are so many entrants.

        If that takes more than a few seconds, this returns while they still come in.
        """
        if _whole(entrants, "BadEntrants") > MOST_ENTRANTS:
            raise Refused("BadEntrants")
        await self._check_bond((await self._open(tournament)).plan.fee * entrants)
        order = BotsOrder(entrants=entrants, expiry=await self._purse.expiry())
        signature = await sign(self._purse.wallet, order.message(self._on, tournament))
        signed = order.model_copy(update={"signature": signature})
        return await self._desk.post(TournamentView, f"tournaments/{tournament}/bots", signed)

    # Playing

    async def next_round(self, tournament: int) -> NextRound:
        return await self._next_round(tournament, await self._books(tournament))

    async def turn_up(self, tournament: int) -> Seat:
        """Signs a ticket for the next round, and waits for its deal. Cancel it to go away.

        Turn up as early as you like: the wait outlasts a restart of the server. A seat that was
        drawn while this player's program was stopping is returned at once.
        """
        for keys in self._desk.keyring.awaiting(tournament)[-1:]:
            if seat := await self._resume(keys):
                return seat
        books = await self._books(tournament)
        fixture, due_at, _ = await self._next_round(tournament, books)
        terms = await tournaments.ticket_terms(self._node, self._on, books.plan.fee, fixture)
        likely = max(await self._node.now(), due_at or 0) + books.plan.pause
        made = await SeatKeys.create(self._on, self._purse.wallet, terms, likely + _TICKET_OVERTIME)
        self._desk.keyring.keep(keys := made.model_copy(update={"tournament": tournament}))
        return await self._desk.sit(keys)

    # Steps

    @property
    def _wallet(self) -> str:
        return parse_address(self._purse.wallet.address)

    async def _resume(self, keys: SeatKeys) -> Seat | None:
        try:
            seat = await self._desk.sit(keys)
        except Refused as refused:
            if refused.name in ("RoundBegun", "TicketExpired", "TicketSpent", "Voided"):
                return None
            raise
        if seat.view.is_over:
            await seat.close()
            return None
        return seat

    async def _next_round(self, tournament: int, books: Tournament) -> NextRound:
        if self._wallet not in books.entrants:
            raise Refused("NotAnEntrant")
        if not books.has_next_round:
            raise Refused("NoMoreRounds")
        fixture = books.fixture(tournament, books.next_round)
        seats = rules.standard().seats if fixture.is_final else len(books.entrants)
        # The round before it gives back what it has locked.
        is_covered = books.is_called or await self._bond() >= books.plan.fee * seats
        return NextRound(fixture, None if books.is_called else books.due_at, is_covered)

    async def _books(self, tournament: int) -> Tournament:
        books = await tournaments.tournament_of(self._node, self._on, _id(tournament))
        if books.stage in _STAGE_REFUSALS:
            raise Refused(_STAGE_REFUSALS[books.stage])
        return books

    async def _open(self, tournament: int) -> Tournament:
        if (books := await self._books(tournament)).stage is not Stage.OPEN:
            raise Refused("WrongTournamentStage")
        return books

    async def _bond(self) -> int:
        return int(await self._node.call(self._on.on_treasury("bond")))

    async def _check_bond(self, fees: int) -> None:
        """Each seat of a round locks a fee's worth of the oracle's bond."""
        if await self._bond() < fees:
            raise Refused("FeesBeyondBond")


def parse_name(typed: str) -> str:
    """A tournament's name as it would be registered."""
    name = plain_name(typed) if len(typed) <= 100 * _LONGEST_NAME else ""
    if not 0 < len(name.encode()) <= _LONGEST_NAME:
        raise Refused("BadTournamentName")
    return name


async def withdraw(purse: Purse, tournament: int) -> None:
    """Leaves a tournament by whatever route the purse sends."""
    on, wallet = purse.deployment, purse.wallet.address
    nonce = await purse.node.call(on.on_tournaments("nonces", wallet))
    signature = await purse.sign(tournaments.leave(on, tournament, nonce))
    await purse.send(on.on_tournaments("leave", tournament, wallet, signature))


def _whole(number: int, refusal: str) -> int:
    if type(number) is not int or not 0 <= number < 2**63:
        raise Refused(refusal)
    return number


def _id(tournament: int) -> int:
    return _whole(tournament, "NoSuchTournament")
