"""Playing a scenario, as so many ordinary clients."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import NamedTuple

from nightwolf_client import Phase, Player, Refused, Seat
from nightwolf_client.scenario.cast import Cast, SkipTo
from nightwolf_client.scenario.costs import Cost, game_costs
from nightwolf_client.scenario.labels import eliminated, scans_in_order
from nightwolf_client.scenario.lots import Sealed, arrange
from nightwolf_client.scenario.rehearsal import lots_of
from nightwolf_client.scenario.script import Results, Scenario, ScenarioError
from nightwolf_client.scenario.seating import hold_friendly, queue_up, sign_up_table

_BALLOT_STEPS = ("closeVote", "reveal", "postBallot", "openBallot")


@dataclass(frozen=True)
class Report:
    results: Results
    costs: Sequence[Cost]


class Venue(NamedTuple):
    """A server that has never been used, so that every token paid is this game's."""

    url: str
    skip_to: SkipTo
    developers: str
    sealed: Callable[[int], Sealed]
    """Of a game that has been dealt."""


async def play_scenario(scenario: Scenario, venue: Venue) -> Report:
    lots, url = lots_of(scenario), venue.url
    async with AsyncExitStack() as stack:
        players = await sign_up_table(stack, url, scenario.rules.seats)
        anyone, seats = players[0], await _seat(scenario, players)
        cast, supply = Cast(seats, venue.skip_to), await anyone.token_supply()
        dealt = {label: seat for seat, label in cast.labels.items()}
        if (arranged := arrange(lots, venue.sealed(cast.view.game), dealt)) is None:
            raise ScenarioError("no deal was found whose lots fall as it says (rules R3, V3)")
        cast.label(arranged)
        for day, moves in enumerate(scenario.rounds, 1):
            await cast.play(day, moves)
        while cast.view.phase is not Phase.FINALIZED:
            await cast.skip_phase()

        game = cast.view.game
        record, costs = await anyone.record(game), await game_costs(url, anyone.deployment, game)
        balances = await asyncio.gather(*(player.balance() for player in players))
        paid = [
            cast.labels[seat.view.seat] for seat, wei in zip(seats, balances, strict=True) if wei
        ]
        scans = [(scan, label) for label, seat in cast.seats.items() for scan in seat.view.scans]
        results = Results(
            outcome=record.result.outcome.name if record.result else None,
            eliminated=eliminated(record.days, cast.labels),
            scans=scans_in_order(scans, cast.labels),
            paid=sorted(paid),
            survivors_wei=sum(balances),
            developers_wei=await anyone.balance(venue.developers),
            minted_wei=await anyone.token_supply() - supply,
            gas=sum(cost.gas for cost in costs),
            transactions=len(costs),
            ballot_gas=sum(cost.gas for cost in costs if cost.step in _BALLOT_STEPS),
        )
        return Report(results, costs)


async def _seat(scenario: Scenario, players: Sequence[Player]) -> list[Seat]:
    reentry = any(moves.reenter for moves in scenario.rounds)
    try:
        if scenario.mode == "friendly":
            return await hold_friendly(players, scenario.rules, bonds=reentry)
        return await queue_up(players, scenario.stake, reentry=reentry)
    except Refused as refusal:
        raise ScenarioError(f"{refusal} ({refusal.name})") from None
