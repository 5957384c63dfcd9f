"""Short ways to bring a game of real clients to where a test begins."""

import asyncio
from contextlib import contextmanager

import pytest

from nightwolf_client import Phase, Refused
from nightwolf_client.protocol import Join, Move
from nightwolf_client.scenario.cast import Cast
from nightwolf_client.scenario.seating import sign_up_table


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
        await self.w4.hunt(number(prey))
        await self.skip_phase()


def number(seat):
    return seat.view.seat


def signed(seat, key_of=None, **fields):
    view = seat.view
    move = Move(**{"game": view.game, "day": view.day, "seat": view.seat} | fields)
    return move.signed(seat._deployment, (key_of or seat)._keys.seat_key)


async def seat_table(server, stack, players=None):
    players = players or await sign_up_table(stack, server.url)
    seats = await asyncio.gather(*(player.queue() for player in players))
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
