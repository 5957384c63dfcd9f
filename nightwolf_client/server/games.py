"""The games that the server holds, kept in step with the chain."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence

from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Log, Node
from nightwolf_client.chain.structs import Phase
from nightwolf_client.server.relay import Relay
from nightwolf_client.server.store import Sitter, Store, StoredGame

Secure = Callable[[int, int], Awaitable[None]]
"""Given a block number and a time, returns once the chain cannot go back behind either."""


class Games:
    def __init__(
        self,
        node: Node,
        deployment: Deployment,
        store: Store,
        secure: Secure,
    ) -> None:
        self.now = 0
        """Chain time when the chain was last read. It never goes back."""
        self.relays: dict[int, Relay] = {}
        self._node, self._deployment, self._store, self._secure = node, deployment, store, secure
        self._block = 0
        self._reading = asyncio.Lock()

    async def resume(self) -> None:
        await self.sync()
        for game in self._store.unfinished_games():
            await self.relay(game)

    async def sync(self) -> None:
        """Reads the chain's clock and new logs."""
        async with self._reading:
            pending = await self._node.request("eth_getBlockByNumber", "pending", False)
            head, now = int(pending["number"], 16) - 1, int(pending["timestamp"], 16)
            deadlines = (relay.record.deadline for relay in self.relays.values())
            if head > self._block or any(self.now < deadline <= now for deadline in deadlines):
                await self._secure(head, now)
            news: dict[int, list[Log]] = defaultdict(list)
            for log in await self._logs(self._block + 1, head) if self.relays else ():
                news[log.event.game].append(log)
            self._block, self.now = max(self._block, head), max(self.now, now)
            for game, relay in list(self.relays.items()):
                self._follow(relay, news[game])
                if relay.record.phase is Phase.FINALIZED and not relay.has_listeners:
                    del self.relays[game]

    def add(self, game: int, sitters: Sequence[Sitter]) -> Relay:
        """Starts a game, with a fresh secret that is on disk before the chain hears of it."""
        stored = StoredGame(game, secrets.token_bytes(32), self._block + 1, sitters)
        self._store.add_game(stored)
        self.relays[game] = Relay(self._deployment, self._store, stored)
        return self.relays[game]

    def abandon(self, relay: Relay, refusal: str) -> None:
        """Gives up a game that cannot be opened or dealt."""
        self._store.abandon(relay.game.id)
        del self.relays[relay.game.id]
        relay.dismiss_all(refusal)

    async def relay(self, game: int) -> Relay:
        """A stored game, rebuilt from its logs if it is not in memory."""
        async with self._reading:
            if game not in self.relays:
                relay = Relay(self._deployment, self._store, self._store.game(game))
                self._follow(relay, await self._logs(relay.game.first_block, self._block, game))
                self.relays[game] = relay
            return self.relays[game]

    def _follow(self, relay: Relay, logs: Sequence[Log]) -> None:
        relay.follow(logs, self.now)
        if logs and relay.record.phase is Phase.FINALIZED:
            self._store.mark_final(relay.game.id)

    async def _logs(self, first: int, last: int, game: int | None = None) -> list[Log]:
        if first > last:
            return []
        return await self._node.logs(self._deployment.nightwolf, first=first, last=last, game=game)
