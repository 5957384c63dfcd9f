"""The Althing's booths, and the index behind them, run as one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Never

from fastapi import APIRouter, Depends

from nightwolf_client.chain.sender import Sender
from nightwolf_client.errors import loggable
from nightwolf_client.server.althing.boards.booth import BoardsBooth
from nightwolf_client.server.althing.booth import Grounds
from nightwolf_client.server.althing.court.booth import CourtBooth
from nightwolf_client.server.althing.index import Index
from nightwolf_client.server.althing.names import NameReader
from nightwolf_client.server.althing.people.booth import PeopleBooth
from nightwolf_client.server.althing.tournaments.booth import TournamentsBooth
from nightwolf_client.server.host import Host

_log = logging.getLogger(__name__)
_TICK = 0.25
_RETRY_AFTER = 1
_BOOTHS = PeopleBooth, BoardsBooth, CourtBooth, TournamentsBooth


class Althing:
    def __init__(self, host: Host, sender: Sender, home: Path) -> None:
        readers = [NameReader(), *(reader for booth in _BOOTHS for reader in booth.readers)]
        self.index = Index(home / "index.sqlite", host.node, host.deployment, readers)
        self._games = host.games
        grounds = Grounds(host, sender, self.index, home)
        self.people, self.boards = PeopleBooth(grounds), BoardsBooth(grounds)
        self.court, self.tournaments = CourtBooth(grounds), TournamentsBooth(grounds)
        self._booths = self.people, self.boards, self.court, self.tournaments
        self.routes = APIRouter(prefix="/althing", dependencies=[Depends(self._catch_up)])
        for booth in self._booths:
            self.routes.include_router(booth.routes)

    async def run(self) -> Never:
        async with asyncio.TaskGroup() as tasks:
            for booth in self._booths:
                tasks.create_task(self._repeat(booth.tend, needs_index=True))
            await self._repeat(self.index.sync, needs_index=False)

    def close(self) -> None:
        for booth in self._booths:
            booth.close()
        self.index.close()

    async def _catch_up(self) -> None:
        """So that a player sees what they have just done. A long way behind, it does not wait."""
        if self.index.is_current and self.index.block < self._games.block:
            await self.index.sync()

    async def _repeat(self, errand: Callable[[], Awaitable[None]], *, needs_index: bool) -> Never:
        while True:
            try:
                if self.index.is_current or not needs_index:
                    await self._catch_up()
                    await errand()
            except Exception as error:  # noqa: BLE001 - No trouble here may stop the games.
                cause = loggable(error)
                _log.warning(
                    "%s is held up, and will be tried again: %s", errand.__qualname__, cause
                )
                await asyncio.sleep(_RETRY_AFTER)
            await asyncio.sleep(_TICK)
