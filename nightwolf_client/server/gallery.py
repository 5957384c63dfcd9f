"""The spectators of every game."""

from collections import Counter

from nightwolf_client.chain.structs import Phase
from nightwolf_client.errors import Refused
from nightwolf_client.server.games import Games
from nightwolf_client.server.link import Link

MOST_FOR_A_GAME = 100
MOST_IN_ALL = 500


class Gallery:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._watched: dict[Link, int] = {}

    async def admit(self, link: Link, game: int) -> None:
        """Whether or not this succeeds, the link is to be released."""
        if not self._games.store.has_table(game):
            raise Refused("NoSuchGame")
        crowds = Counter(self._watched.values())
        if crowds[game] >= MOST_FOR_A_GAME or crowds.total() >= MOST_IN_ALL:
            raise Refused("TooManyWatchers")
        self._watched[link] = game  # Before the wait, in which others may come.
        relay = await self._games.relay(game)
        if relay.record.phase is Phase.UNOPENED:
            raise Refused("NoSuchGame")
        relay.watch(link, self._games.now)

    def release(self, link: Link) -> None:
        if link in self._watched and (relay := self._games.relays.get(self._watched.pop(link))):
            relay.detach(link)
