"""Short ways to bring a game of real clients to where a test begins."""

import asyncio
from contextlib import contextmanager

import pytest

from nightwolf_client import Kind, Phase, Refused, house_rules
from nightwolf_client.protocol import Join, Move
from nightwolf_client.scenario.cast import Cast
from nightwolf_client.scenario.seating import hold_friendly, queue_up, sign_up_table


class Table(Cast):
    def __getattr__(self, label):
        return self.seats[label]

    async def heard(self):
        """Returns once every seat has received all that the server has sent it so far."""
        for seat in self.seats.values():
            with pytest.raises(Refused):
                await seat._connection.request(Join(signature=bytes(64)))

    async def take(self, prey):
        """Plays on to the next dawn, which `prey` does not see."""
        await self.advance(self.view.day, Phase.HUNT)
        *_, wolf = (s for s in self.seats.values() if Kind.HUNT in s.view.choices)
        await wolf.hunt(number(prey))
        await self.skip_phase()

    async def purge(self, seat):
        """Plays on to the dusk of a day on which `seat` votes itself out."""
        view = self.view
        await self.advance(max(2, view.day + (view.phase > Phase.DISCUSSION)), Phase.DISCUSSION)
        await seat.nominate(number(seat))
        await self.skip_phase()
        await seat.vote(number(seat))
        await self.skip_phase()

    async def finish(self, phase=Phase.FINALIZED):
        while self.view.phase < phase:
            await self.skip_phase()
        return self.view.result


def number(seat):
    return seat.view.seat


def signed(seat, key_of=None, **fields):
    view = seat.view
    move = Move(**{"game": view.game, "day": view.day, "seat": view.seat} | fields)
    return move.signed(seat._deployment, (key_of or seat)._keys.seat_key)


async def seat_table(server, stack, players=None, *, stake=None, reentry=False):
    players = players or await sign_up_table(stack, server.url)
    return _table(server, players, await queue_up(players, stake, reentry=reentry))


async def seat_friendly(server, stack, players=None, **changes):
    """By default seven, with one nightwolf. Each has a token to re-enter with."""
    rules = house_rules(**{"seats": 7, "nightwolves": 1} | changes)
    players = players or await sign_up_table(stack, server.url, rules.seats)
    return _table(server, players, await hold_friendly(players, rules, bonds=True))


async def wallet_balances(players):
    return [await player.balance(player.wallet.address) for player in players]


def _table(server, players, seats):
    table = Table(seats, server.skip_to)
    table.player_of = dict(zip(seats, players, strict=True))
    return table


@contextmanager
def refused(name):
    with pytest.raises(Refused) as caught:
        yield
    assert caught.value.name == name


async def eventually(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)
