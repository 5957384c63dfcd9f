"""Playing a scenario, as thirteen ordinary clients."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import NamedTuple

from nightwolf_client import KeyWallet, Kind, Phase, Player, Refused, Role, Seat, View
from nightwolf_client.chain import rules
from nightwolf_client.scenario.costs import Cost, game_costs
from nightwolf_client.scenario.script import Results, Round, Scenario, ScenarioError

SkipTo = Callable[[int], Awaitable[None]]
"""Moves the chain's clock forward to a timestamp."""

_LETTERS = {Role.NIGHTWOLF: "w", Role.SEERESS: "s", Role.INNOCENT: "i"}
_PASSING = (Phase.REVEAL, Phase.ENDED)
_BALLOT_STEPS = ("closeVote", "reveal", "postBallot", "openBallot")


class _Verb(NamedTuple):
    """A key of a round, with the phase in which it is played and the rule that governs it."""

    key: str
    kind: Kind
    phase: Phase
    rule: str


_VERBS = (
    _Verb("speak", Kind.SPOKE, Phase.DISCUSSION, "T3"),
    _Verb("nominate", Kind.NOMINATE, Phase.DISCUSSION, "P1"),
    _Verb("vote", Kind.VOTE, Phase.VOTE, "P3"),
    _Verb("scan", Kind.SCAN, Phase.COUNCIL, "N3"),
    _Verb("hunt", Kind.HUNT, Phase.HUNT, "N1"),
)


@dataclass(frozen=True)
class Report:
    results: Results
    costs: Sequence[Cost]


class Cast:
    """The seats of one game, by the role that each was dealt: `w1`, `s1`, `i1` and so on."""

    def __init__(self, seats: Sequence[Seat], skip_to: SkipTo) -> None:
        self._skip_to = skip_to
        in_order = sorted(seats, key=lambda seat: seat.view.seat)
        self.seats = {
            f"{letter}{number}": seat
            for role, letter in _LETTERS.items()
            for number, seat in enumerate((s for s in in_order if s.view.role is role), 1)
        }
        self.labels = {seat.view.seat: label for label, seat in self.seats.items()}

    @property
    def view(self) -> View:
        return self.seats["i1"].view

    async def advance(self, day: int, phase: Phase) -> None:
        """Lets phases run out until the game has reached this moment, or has been settled."""
        while self.view.moment < (day, phase) and not self.view.is_over:
            await self.skip_phase()

    async def skip_phase(self) -> None:
        left = self.view.moment
        await self._skip_to(self.view.deadline)
        for seat in self.seats.values():
            await seat.until(lambda view: view.moment > left and view.phase not in _PASSING)

    async def play(self, day: int, moves: Round) -> None:
        for verb in _VERBS:
            for who, whom in _moves(moves, verb):
                await self.advance(day, verb.phase)
                try:
                    await self._move(day, verb, who, whom)
                except ScenarioError as error:
                    move = who if whom is None else f"{who} → {whom}"
                    raise ScenarioError(f"round {day}, {verb.key} {move}: {error}") from None

    async def _move(self, day: int, verb: _Verb, who: str, whom: str | None) -> None:
        for label in (who, whom):
            if label is not None and label not in self.seats:
                raise ScenarioError(
                    f"no player is {label!r}; there are {', '.join(self.seats)} (rule S1)"
                )
        view = self.view
        if view.is_over:
            rule = "E1" if view.today.is_decisive else "E2"
            raise ScenarioError(f"the game is already over (rule {rule})")
        if day == 1 and verb.kind in (Kind.NOMINATE, Kind.VOTE):
            raise ScenarioError("Day 1 has no nominations and no vote (rule T1)")
        if view.phase is not verb.phase:
            raise ScenarioError("with no nomination there is no vote (rule P2)")
        try:
            if verb.kind is Kind.SPOKE:
                await self.seats[who].say("Hail, all.")
            else:
                await self.seats[who].move(verb.kind, self.seats[whom].view.seat if whom else None)
        except Refused as refusal:
            raise ScenarioError(f"{refusal} ({refusal.name}, rule {verb.rule})") from None


def _moves(moves: Round, verb: _Verb) -> Iterator[tuple[str, str | None]]:
    if verb.kind is Kind.SPOKE:
        yield from dict.fromkeys(moves.speak).items()
    else:
        yield from getattr(moves, verb.key).items()


async def sign_up_table(stack: AsyncExitStack, url: str) -> list[Player]:
    """A table of new players, each with an award address that is not its wallet."""
    players = [Player(url, KeyWallet()) for _ in range(rules.table_size())]
    for player in players:
        await stack.enter_async_context(player)
    await asyncio.gather(
        *(
            p.sign_up(f"Player {p.wallet.address[2:12]}", award_address=KeyWallet().address)
            for p in players
        )
    )
    return players


async def play_scenario(scenario: Scenario, url: str, skip_to: SkipTo) -> Report:
    """Plays on a server that has never been used, so that every token is this game's."""
    async with AsyncExitStack() as stack:
        players = await sign_up_table(stack, url)
        seats = await asyncio.gather(*(player.queue() for player in players))
        cast = Cast(seats, skip_to)
        for day, moves in enumerate(scenario.rounds, 1):
            await cast.play(day, moves)
        while cast.view.phase is not Phase.FINALIZED:
            await cast.skip_phase()

        anyone, game = players[0], cast.view.game
        record, costs = await anyone.record(game), await game_costs(url, anyone.deployment, game)
        balances = await asyncio.gather(*(player.balance() for player in players))
        paid = [
            cast.labels[seat.view.seat] for seat, wei in zip(seats, balances, strict=True) if wei
        ]
        fallen = [
            [*([day.purge.seat] if day.purge else []), *sorted(day.taken)] for day in record.days
        ]
        results = Results(
            outcome=record.result.outcome.name if record.result else None,
            eliminated=[cast.labels[seat] for turn in fallen for seat in turn],
            scans=_scans(cast),
            paid=sorted(paid),
            survivors_wei=sum(balances),
            developers_wei=await anyone.balance(anyone.deployment.developers),
            minted_wei=await anyone.token_supply(),
            gas=sum(cost.gas for cost in costs),
            transactions=len(costs),
            ballot_gas=sum(cost.gas for cost in costs if cost.step in _BALLOT_STEPS),
        )
        return Report(results, costs)


def _scans(cast: Cast) -> list[tuple[str, str, str]]:
    told = [(scan, label) for label, seat in cast.seats.items() for scan in seat.view.scans]
    return [
        (label, cast.labels[scan.target], "nightwolf" if scan.is_nightwolf else "innocent")
        for scan, label in sorted(told, key=lambda each: each[0].day)
    ]
