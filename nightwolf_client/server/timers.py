"""Moves each game on when its time has come, whatever its players do."""

import asyncio
import logging

from nightwolf_client.chain.sender import Sender
from nightwolf_client.chain.structs import Phase
from nightwolf_client.errors import Refused, loggable
from nightwolf_client.server.games import Games
from nightwolf_client.server.oracle import Step
from nightwolf_client.server.relay import Relay

_log = logging.getLogger(__name__)
_RETRY_AFTER = 1
_TIME_TO_OPEN = 180


class Timers:
    def __init__(self, games: Games, sender: Sender) -> None:
        self._games, self._sender = games, sender
        self._busy: set[int] = set()

    def start_due(self, tasks: asyncio.TaskGroup) -> None:
        for game, relay in self._games.relays.items():
            if game not in self._busy and self._is_due(relay):
                self._busy.add(game)
                tasks.create_task(self._advance(relay))

    def _is_due(self, relay: Relay) -> bool:
        record = relay.record
        if record.phase is Phase.FINALIZED or relay.awaits_marshal:
            return False
        return self._games.now >= record.deadline or relay.oracle.is_everyone_ready

    def _step(self, relay: Relay) -> Step:
        now, record = self._games.now, relay.record
        # The audit judges a ticket by the time of the opening, which must not come too late.
        first_expiry = min(sitter.entry.expiry for sitter in relay.game.sitters)
        if record.phase is Phase.UNOPENED and first_expiry < now + _TIME_TO_OPEN:
            raise Refused("TicketExpired")
        return relay.oracle.end_early() if now < record.deadline else relay.oracle.next_step()

    async def _advance(self, relay: Relay) -> None:
        game = relay.game.id
        try:
            while self._is_due(relay) and not relay.refusal:
                await self._take_step(relay)
        except Exception as error:  # noqa: BLE001 - One game's trouble must not stop the others.
            cause = loggable(error)
            _log.warning("Game %d is held up, and will be tried again: %s", game, cause)
            await asyncio.sleep(_RETRY_AFTER)
        finally:
            self._busy.remove(game)

    async def _take_step(self, relay: Relay) -> None:
        games, phase = self._games, relay.record.phase
        try:
            function, arguments = self._step(relay)
            await self._sender.send(games.deployment.on_game(function, relay.game.id, *arguments))
        except Refused as refusal:
            # An earlier try may yet open the game, which would then cost the oracle its bond.
            if not _is_hopeless(phase, refusal) or await self._sender.has_pending():
                raise
            await games.sync()
            if relay.record.phase is phase:
                games.abandon(relay, refusal.name)
        else:
            await games.sync()


def _is_hopeless(phase: Phase, refusal: Refused) -> bool:
    """An opening that is refused costs nobody anything. A deal can only come too late."""
    return phase is Phase.UNOPENED or (phase is Phase.DEAL and refusal.name == "WrongBlockHash")
