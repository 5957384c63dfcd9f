"""The Court (G1 to G3), on the server."""

from nightwolf_client.addresses import parse_address
from nightwolf_client.althing.ballots import Ballot
from nightwolf_client.althing.cases import Case, Docket, Papers, Stage
from nightwolf_client.chain.fields import Uint63
from nightwolf_client.server.althing.booth import Booth, Grounds
from nightwolf_client.server.althing.court.clerk import Clerk
from nightwolf_client.server.althing.court.registry import Registry
from nightwolf_client.server.althing.court.tables import CaseReader, LeaverReader
from nightwolf_client.server.althing.court.urn import Urn
from nightwolf_client.server.althing.court.watch import Watch


class CourtBooth(Booth):
    readers = CaseReader(), LeaverReader()

    def __init__(self, grounds: Grounds) -> None:
        super().__init__(grounds)
        self._urn = Urn(grounds.home / "court.sqlite")
        self._watch = Watch(grounds)
        self._registry = Registry(grounds.index, self._watch)
        self._clerk = Clerk(grounds, self._watch, self._urn)
        self.routes.get("/court/cases")(self._docket)
        self.routes.get("/court/cases/{game}")(self._of_game)
        self.routes.get("/court/cases/{game}/{seat}")(self._papers)
        self.routes.post("/court/ballots")(self._cast)

    async def tend(self) -> None:
        await self._clerk.tend()

    async def awaits_draw(self) -> bool:
        """Whether a case still needs the hash of its filing's block."""
        await self.grounds.index.sync()
        return any(books.stage is Stage.DRAWING for _, books in await self._watch.open_cases())

    def close(self) -> None:
        self._urn.close()

    async def _docket(
        self, wallet: str | None = None, before: Uint63 | None = None, only_open: bool = False
    ) -> Docket:
        party = None if wallet is None else parse_address(wallet)
        return await self._registry.docket(party, before, only_open=only_open)

    async def _of_game(self, game: Uint63) -> Docket:
        return await self._registry.of_game(game)

    async def _papers(self, game: Uint63, seat: Uint63) -> Papers:
        return await self._registry.papers(game, seat)

    async def _cast(self, ballot: Ballot) -> Case:
        """The contract vouches for a ballot before it is kept, and it is kept before it is sent."""
        call = ballot.posting(self.grounds.host.deployment)
        await self.grounds.sender.rehearse(call.address, call.data)
        self._urn.keep(ballot)
        await self.grounds.sender.send(call)
        await self.grounds.host.games.sync()
        await self.grounds.index.sync()
        return await self._registry.case(ballot.game, ballot.seat)
