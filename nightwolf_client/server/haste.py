"""Skipping to the end of a game that only bots are left to play."""

from collections.abc import Iterable

from nightwolf_client.chain import rules
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.structs import NOBODY, Kind, Mode, Roles
from nightwolf_client.errors import Refused
from nightwolf_client.names import is_bot
from nightwolf_client.protocol import Haste
from nightwolf_client.record import Record
from nightwolf_client.server.oracle import Oracle


class Hurry:
    """The bots stop pausing, and each phase ends early as ever (T4). Chain time is left alone."""

    def __init__(
        self, deployment: Deployment, record: Record, oracle: Oracle, names: Iterable[str]
    ) -> None:
        self.people: frozenset[int] = frozenset()
        """The seats that are not house bots. Empty on a server that has none."""
        self.is_on = False
        self._deployment, self._record, self._oracle = deployment, record, oracle
        self._has_only_bots = all(map(is_bot, names))

    def told_to(self, seat: int) -> Haste:
        return Haste(is_offered=not self.is_on and self._is_offered(seat), is_on=self.is_on)

    def begin(self, seat: int) -> None:
        has_declined = seat in self._oracle.moves(Kind.DECLINE, self._record.day)
        if not self._is_offered(seat) or (self._may_return(seat) and not has_declined):
            raise Refused("NoSkipping")
        self.is_on = True

    def _is_offered(self, seat: int) -> bool:
        record, others = self._record, self.people - {seat}
        if seat not in self.people or not record.phase.is_running:
            return False
        if not record.has_early_end(self._deployment):
            return False
        if record.mode is Mode.FRIENDLY and self._has_only_bots:
            return True  # Nobody is there to read, and the names have told everyone so.
        if seat in record.living:
            return False
        if record.mode is not Mode.FRIENDLY:
            # An offer that came when the last other person fell would show which avatar they had.
            return not others
        return not any(other in record.living or self._may_return(other) for other in others)

    def _may_return(self, seat: int) -> bool:
        """Whatever the seat has decided, since that is its secret."""
        position = self._oracle.position(Roles(), Kind.REENTER, seat)._replace(moved=0)
        return rules.objection(position, Kind.REENTER, seat, NOBODY) is None
