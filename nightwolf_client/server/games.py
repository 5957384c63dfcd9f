"""The games that the server holds, kept in step with the chain."""

import asyncio
import itertools
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Log, Node
from nightwolf_client.chain.structs import Phase
from nightwolf_client.chain.tournaments import Fixture
from nightwolf_client.invitations import HostWord
from nightwolf_client.server.relay import Relay
from nightwolf_client.server.store import Sitter, Store, StoredGame

Secure = Callable[[int, int], Awaitable[None]]
"""Given a block number and a time, returns once the chain cannot go back behind either."""
_secret = partial(secrets.token_bytes, 32)


class Games:
    def __init__(
        self, node: Node, deployment: Deployment, store: Store, secure: Secure, oracle_key: bytes
    ) -> None:
        self.node, self.deployment, self.store = node, deployment, store
        self.now = 0
        """Chain time when the chain was last read. It never goes back."""
        self.block = 0
        self.relays: dict[int, Relay] = {}
        self.next_id = itertools.count(store.last_game() + 1).__next__
        self._secure, self._oracle_key = secure, oracle_key
        self._reading = asyncio.Lock()

    async def resume(self) -> None:
        await self.sync()
        for game in self.store.unfinished_games():
            await self.relay(game)

    async def sync(self) -> None:
        """Reads the chain's clock and new logs."""
        async with self._reading:
            pending = await self.node.request("eth_getBlockByNumber", "pending", False)
            head, now = int(pending["number"], 16) - 1, int(pending["timestamp"], 16)
            deadlines = (relay.record.deadline for relay in self.relays.values())
            if head > self.block or any(self.now < deadline <= now for deadline in deadlines):
                await self._secure(head, now)
            news: dict[int, list[Log]] = defaultdict(list)
            for log in await self._logs(self.block + 1, head) if self.relays else ():
                news[log.event.game].append(log)
            self.block, self.now = max(self.block, head), max(self.now, now)
            for game, relay in list(self.relays.items()):
                self._follow(relay, news[game])
                if relay.record.phase is Phase.FINALIZED and not relay.has_listeners:
                    del self.relays[game]

    def add(self, game: int, sitters: Sequence[Sitter], word: HostWord | None = None) -> Relay:
        """Starts a game, with a fresh secret that is on disk before the chain hears of it."""
        return self._start([StoredGame(game, _secret(), self.block + 1, sitters, word)])[0]

    def add_round(self, tables: Sequence[Sequence[Sitter]], fixture: Fixture) -> list[Relay]:
        """Starts all the tables of a tournament's round, or none."""
        block = self.block + 1
        return self._start(
            [StoredGame(self.next_id(), _secret(), block, each, fixture=fixture) for each in tables]
        )

    def abandon(self, relay: Relay, refusal: str) -> None:
        """Gives up a game that cannot be opened or dealt. A lobby can then try again."""
        is_lobby = relay.game.host_word and relay.record.phase is Phase.UNOPENED
        (self.store.remove_game if is_lobby else self.store.abandon)(relay.game.id)
        del self.relays[relay.game.id]
        relay.give_up(refusal)

    async def relay(self, game: int) -> Relay:
        """A stored game, rebuilt from its logs if it is not in memory."""
        async with self._reading:
            if game not in self.relays:
                relay = self._relay_of(self.store.game(game))
                self._follow(relay, await self._logs(relay.game.first_block, self.block, game))
                self.relays[game] = relay
            return self.relays[game]

    def _start(self, games: Sequence[StoredGame]) -> list[Relay]:
        self.store.add_games(games)
        started = {game.id: self._relay_of(game) for game in games}
        self.relays |= started
        return list(started.values())

    def _relay_of(self, game: StoredGame) -> Relay:
        return Relay(self.deployment, self.store, game, self._oracle_key)

    def _follow(self, relay: Relay, logs: Sequence[Log]) -> None:
        relay.follow(logs, self.now)
        if logs and relay.record.phase is Phase.FINALIZED:
            self.store.mark_final(relay.game.id)

    async def _logs(self, first: int, last: int, game: int | None = None) -> list[Log]:
        if first > last:
            return []
        return await self.node.logs(self.deployment.nightwolf, first=first, last=last, game=game)
