"""What the parts of a recovery share."""

from collections.abc import Awaitable
from dataclasses import dataclass, field

from nightwolf_client.errors import Refused
from nightwolf_client.purse import Purse

_NOT_YET = ("TooEarly", "NoticeNotDue")
_NOTHING_TO_DO = (
    *("WrongPhase", "NothingToClaim", "NothingToRefund", "NothingToWithdraw", "NotAnEntrant"),
    *("WrongCaseStage", "NoStake", "NoLot"),  # With no lot, a case lapses in time.
)


@dataclass
class Recovery:
    done: list[str] = field(default_factory=list)
    waiting: dict[str, int] = field(default_factory=dict)
    """What cannot be done yet, and the chain time from which it can."""
    balance: int = 0
    """The wallet's tokens afterwards, in wei."""


class Errand:
    """`purse` must send with gas of its own."""

    def __init__(self, purse: Purse, report: Recovery) -> None:
        self._purse, self._report = purse, report
        self._node, self._on, self._wallet = purse.node, purse.deployment, purse.wallet.address

    async def _try(self, errand: str, work: Awaitable[object]) -> None:
        try:
            await work
        except Refused as refused:
            if refused.name in _NOT_YET:
                self._report.waiting[errand] = refused.values[0]
            elif refused.name not in _NOTHING_TO_DO:
                raise
        else:
            self._report.done.append(errand)
