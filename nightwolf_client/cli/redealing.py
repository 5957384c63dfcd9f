"""A throwaway server whose deal suits a scenario's lots.

Every lot follows from the hash of the block that opens the game. This chain is ours, so that block
can be mined again, for another hash, until the server has read it.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace

from nightwolf_client import Role, deck_for
from nightwolf_client.chain import rules
from nightwolf_client.chain.contracts import NIGHTWOLF
from nightwolf_client.scenario.labels import label_in_order
from nightwolf_client.scenario.lots import Sealed, arrange
from nightwolf_client.scenario.rehearsal import lots_of
from nightwolf_client.scenario.script import Scenario
from nightwolf_client.server.anvil import Anvil
from nightwolf_client.server.local import LocalServer, serve_on
from nightwolf_client.server.local_chain import local_chain

_MOST_DEALS = 1000
_OPENED = NIGHTWOLF.topic("GameOpened")


class _Watched(Anvil):
    """The server calls `secure` before it reads a block. Each new head is looked at then."""

    def __init__(self, anvil: Anvil, look: Callable[[int], Awaitable[None]]) -> None:
        super().__init__(anvil.process, anvil.node, None)
        self._look = look

    async def secure(self, head: int, now: int) -> None:  # noqa: ARG002
        if head > self._secured:
            await self._look(head)
            self._secured = head


@asynccontextmanager
async def server_for(scenario: Scenario) -> AsyncIterator[LocalServer]:
    lots, deck = lots_of(scenario), deck_for(scenario.rules, scenario.rules.seats)

    def suits(game: int, block_hash: bytes) -> bool:
        sealed = Sealed(server.host.games.relays[game].game.secret, block_hash)
        dealt = rules.deal(sealed.hidden, deck)
        labels = label_in_order({seat: Role.of(seat, dealt) for seat in range(deck.seats)})
        return arrange(lots, sealed, labels) is not None

    async def redeal(head: int) -> None:
        node, address = chain.anvil.node, chain.deployment.nightwolf
        for miner in range(1, _MOST_DEALS if lots else 0):
            opened = await node.logs(address, first=head, last=head, topic=_OPENED)
            if not opened or suits(opened[0].event.game, opened[0].block_hash):
                return
            raw = await node.request(
                "eth_getRawTransactionByHash", f"0x{opened[0].transaction.hex()}"
            )
            await node.request("anvil_setCoinbase", f"0x{miner:040x}")
            async with server.althing.index.syncing:  # Or it might find the block missing.
                await node.request("anvil_reorg", 1, [[raw, 0]])

    async with (
        local_chain() as chain,
        serve_on(replace(chain, anvil=_Watched(chain.anvil, redeal))) as server,
    ):
        yield server
