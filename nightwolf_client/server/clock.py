"""The one route that moves the local chain's clock. Without the secret, it does nothing."""

import secrets

from fastapi import APIRouter

from nightwolf_client.chain.structs import Phase
from nightwolf_client.errors import Refused
from nightwolf_client.server.anvil import Anvil
from nightwolf_client.server.host import Host
from nightwolf_client.server.signpost import LONGEST_SKIP, TimeSkip

_MOST_OVERDUE = 3_600
"""A game that is settled many hours late is void, whoever won it."""


def clock_routes(chain: Anvil, host: Host, secret: bytes) -> APIRouter:
    routes = APIRouter()

    @routes.post("/clock")
    async def skip(order: TimeSkip) -> None:
        if not secrets.compare_digest(order.secret, secret):
            raise Refused("NotTheOperator")
        await host.games.sync()
        if order.to <= host.games.now:
            return
        if order.to > host.games.now + LONGEST_SKIP:
            raise Refused("SkipTooLong")
        for record in (relay.record for relay in host.games.relays.values()):
            if not Phase.DEAL <= record.phase < Phase.SETTLED:
                continue
            if record.game != order.game and order.to >= record.deadline:
                raise Refused("SkipWouldSpoil")
            if order.to > record.deadline + _MOST_OVERDUE:
                raise Refused("SkipPastPhase")
        await chain.skip_to(order.to)
        host.wake()

    return routes
