"""Members of the boards."""

from contextlib import contextmanager

import pytest

from nightwolf_client import KeyWallet, Player, Refused


class CountingWallet(KeyWallet):
    prompts = 0

    async def sign_typed_data(self, message):
        self.prompts += 1
        return await super().sign_typed_data(message)


async def join(server, stack, *names):
    players = [await stack.enter_async_context(Player(server.url, CountingWallet())) for _ in names]
    for player, name in zip(players, names, strict=True):
        await player.sign_up(name)
    return players


async def officer(server, stack, office="developers"):
    wallet = KeyWallet.from_file(home_of(server) / f"{office}.key")
    return await stack.enter_async_context(Player(server.url, wallet))


def home_of(server):
    return server.althing._booths[0].grounds.home


@contextmanager
def refused(name):
    with pytest.raises(Refused) as caught:
        yield
    assert caught.value.name == name
