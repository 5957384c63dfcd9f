"""Profiles, their records and the leaderboard: routes."""

from nightwolf_client.addresses import parse_address
from nightwolf_client.althing.careers import Career, Indexing, Leaderboard, PastGames
from nightwolf_client.server.althing.booth import Booth, Grounds
from nightwolf_client.server.althing.people.careers import career, past_games
from nightwolf_client.server.althing.people.leaderboard import leaderboard
from nightwolf_client.server.althing.people.readers import CareerReader


class PeopleBooth(Booth):
    readers = (CareerReader(),)

    def __init__(self, grounds: Grounds) -> None:
        super().__init__(grounds)
        index = grounds.index

        @self.routes.get("/people/{wallet}")
        async def profile(wallet: str) -> Career:
            return career(index, parse_address(wallet))

        @self.routes.get("/people/{wallet}/games")
        async def games(wallet: str, page: int = 1) -> PastGames:
            return past_games(index, parse_address(wallet), page)

        @self.routes.get("/leaderboard")
        async def standings(start: str | None = None) -> Leaderboard:
            return leaderboard(index, start)

        @self.routes.get("/index")
        async def indexing() -> Indexing:
            """It names no block: on a chain of its own, their pace shows that a game is on."""
            return Indexing(is_current=index.is_current)
