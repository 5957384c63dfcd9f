"""Moves each game on when its time has come, whatever its players do."""

import asyncio
import logging

from nightwolf_client.chain.contracts import NIGHTWOLF
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.structs import Phase
from nightwolf_client.errors import NightwolfError, Refused
from nightwolf_client.server.games import Games
from nightwolf_client.server.oracle import Call
from nightwolf_client.server.relay import Relay
from nightwolf_client.server.sender import Sender

_log = logging.getLogger(__name__)
_RETRY_AFTER = 1
_HOPELESS = ("DailyCapReached", "GameExists", "WrongBlockHash", "TicketExpired")
_TIME_TO_OPEN = 180


class Timers:
    def __init__(self, deployment: Deployment, games: Games, sender: Sender) -> None:
        self._deployment, self._games, self._sender = deployment, games, sender
        self._busy: set[int] = set()

    def start_due(self, tasks: asyncio.TaskGroup) -> None:
        for game, relay in self._games.relays.items():
            if game not in self._busy and self._is_due(relay):
                self._busy.add(game)
                tasks.create_task(self._advance(relay))

    def _is_due(self, relay: Relay) -> bool:
        record = relay.record
        if record.phase is Phase.FINALIZED:
            return False
        return self._games.now >= record.deadline or relay.oracle.is_everyone_ready

    def _call(self, relay: Relay) -> Call:
        now, record = self._games.now, relay.record
        # The audit judges a ticket by the time of the opening, which must not come too late.
        first_expiry = min(sitter.entry.expiry for sitter in relay.game.sitters)
        if record.phase is Phase.UNOPENED and first_expiry < now + _TIME_TO_OPEN:
            raise Refused("TicketExpired")
        return relay.oracle.end_early() if now < record.deadline else relay.oracle.next_call()

    async def _advance(self, relay: Relay) -> None:
        game = relay.game.id
        try:
            while self._is_due(relay):
                function, arguments = self._call(relay)
                calldata = NIGHTWOLF.encode(function, game, *arguments)
                await self._sender.send(self._deployment.nightwolf, calldata)
                await self._games.sync()
        except Exception as error:  # noqa: BLE001 - One game's trouble must not stop the others.
            is_undealt = relay.record.phase <= Phase.DEAL
            if is_undealt and isinstance(error, Refused) and error.name in _HOPELESS:
                self._games.abandon(relay, error.name)
            else:
                # The text of an error that is not ours might quote a secret.
                cause = error if isinstance(error, NightwolfError) else type(error).__name__
                _log.warning("Game %d is held up, and will be tried again: %s", game, cause)
                await asyncio.sleep(_RETRY_AFTER)
        finally:
            self._busy.remove(game)
