"""Short ways to bring a tournament of real clients to where a test begins."""

import asyncio
from itertools import groupby

from nightwolf_client import ONE_TOKEN, Phase
from nightwolf_client.chain.tournaments import TIME_TO_TURN_UP, tournament_of
from nightwolf_client.scenario.seating import sign_up_table
from tests.playing import Table, eventually

FEE = 2 * ONE_TOKEN
PLAN = {"fee": FEE, "rounds": 1, "starts_in": 3_600, "pause": 600}


class Contest:
    def __init__(self, server, players, tournament):
        self.server, self.players, self.id = server, players, tournament

    async def books(self):
        return await tournament_of(self.server.chain.node, self.server.deployment, self.id)

    async def view(self, condition=lambda _: True):
        """The first that meets the condition."""
        async with asyncio.timeout(60):
            while not condition(view := await self.players[0].tournaments.read(self.id)):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        return view

    @property
    def present(self):
        return len(self.server.host.marshal._turnout.at(self.id))

    async def turn_up(self, players):
        """Their waits, once the server has all their tickets."""
        expected = self.present + len(players)
        waits = [asyncio.ensure_future(each.tournaments.turn_up(self.id)) for each in players]
        await eventually(lambda: self.present == expected)
        return waits

    async def skip_to_round(self, *, late=TIME_TO_TURN_UP):
        await self.server.skip_to((await self.books()).due_at + late)

    async def seat(self, players):
        """The tables of the next round, for which just these turn up."""
        waits = await self.turn_up(players)
        await self.skip_to_round()
        return self.tables(players, await asyncio.gather(*waits))

    def tables(self, players, seats):
        def game(seat):
            return seat.view.game

        by_game = groupby(sorted(seats, key=game), game)
        tables = [Table(list(each), self.server.skip_to) for _, each in by_game]
        for table in tables:
            table.player_of = dict(zip(seats, players, strict=True))
        return tables

    async def run_out(self, until=Phase.FINALIZED):
        """Lets the clock end every game."""
        games = self.server.host.games
        while records := [r.record for r in games.relays.values() if r.record.phase < until]:
            first = min(records, key=lambda record: record.deadline)
            moment = first.moment
            await self.server.skip_to(first.deadline)
            await eventually(lambda: first.moment != moment)  # noqa: B023


async def hold_contest(server, stack, entrants=13, players=None, **changes):
    """The first player organises it."""
    players = players or await sign_up_table(stack, server.url, entrants)
    plan = PLAN | changes
    tournament = await players[0].tournaments.create("The Midwinter Cup", **plan)

    async def enter(player):
        await player.faucet(plan["fee"])
        await player.tournaments.enter(tournament)

    await asyncio.gather(*map(enter, players))
    return Contest(server, players, tournament)


async def win(table, *seats):
    """These innocents speak, and the pack then takes its own. Gives the winners' wallets."""
    for seat in seats:
        await seat.say("Hail, all.")
    for label, seat in table.seats.items():
        if label.startswith("w"):
            await table.take(seat)
    return [table.player_of[seat].wallet.address for seat in seats]


def stop_listening(player):
    """Its socket stays open, but it takes in nothing more."""
    [seat] = player._seats
    seat._connection._receive = lambda _: None


async def close_books(server, contest):
    """Lets the bots play, and skips each wait for a round or for grievances."""
    while not (books := await contest.books()).is_over:
        records = [relay.record for relay in server.host.games.relays.values()]
        unpaid = [record for record in records if record.phase is not Phase.FINALIZED]
        if unpaid and all(record.phase is Phase.SETTLED for record in unpaid):
            await server.skip_to(max(record.deadline for record in unpaid))
        elif not books.is_called and contest.present == len(books.entrants):
            await server.skip_to(books.due_at)
        await asyncio.sleep(0.2)
