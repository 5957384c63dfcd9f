"""The part of a game that everyone is told, and the public view that follows from it."""

import time
from dataclasses import replace

from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.structs import Kind, Phase
from nightwolf_client.protocol import Mined, Moved, Push, Readiness
from nightwolf_client.record import Record
from nightwolf_client.view import PublicView


class Witness:
    def __init__(self, deployment: Deployment, record: Record) -> None:
        self.record = record
        self._deployment = deployment
        self._nominations: dict[int, int] = {}
        """Today's, which the relay shows before the chain has them (P1)."""
        self._ready: frozenset[int] = frozenset()
        self._clock_offset = 0.0

    def set_clock(self, now: int) -> None:
        self._clock_offset = now - time.time()

    def learn(self, push: Push) -> None:
        match push:
            case Mined(now=now, logs=logs, is_held=is_held):
                self.set_clock(now)
                before = self.record.moment
                self.record.follow(logs, 0 if is_held else now)
                if self.record.moment != before:
                    self._ready, self._nominations = frozenset(), {}
            case Moved(receipted=receipted) if receipted.move.kind is Kind.NOMINATE:
                if (receipted.move.day, Phase.DISCUSSION) == self.record.moment:
                    self._nominations[receipted.move.seat] = receipted.move.target
            case Readiness(seats=seats):
                self._ready = frozenset(seats)

    def public_view(self) -> PublicView:
        """Not to be asked for before the deal."""
        record = self.record
        *earlier, today = record.days
        today = replace(today, nominations={**self._nominations, **today.nominations})
        return PublicView(
            game=record.game,
            mode=record.mode,
            stake=record.stake,
            fixture=record.fixture,
            rules=record.rules,
            avatars=record.avatars,
            phase=record.phase,
            deadline=record.deadline,
            clock_offset=self._clock_offset,
            living=record.living,
            returned=record.returned,
            days=(*earlier, today),
            early_end=record.has_early_end(self._deployment),
            ready=self._ready,
            result=record.result,
        )
