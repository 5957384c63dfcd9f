"""What a worker is asked to play, and what it sends back."""

import sys
from typing import NamedTuple

import cloudpickle

from nightwolf_client.bots.catalogue import BotLike, find_bot
from nightwolf_client.chain.saga import Outcome
from nightwolf_client.chain.structs import HouseRules
from nightwolf_client.errors import NightwolfError
from nightwolf_client.house import deck_for

MIN_TIME_LIMIT, MAX_TIME_LIMIT = 0.01, 3600
ADVICE = "Put it in a file, and name it as FILE.py:Class."


class Game(NamedTuple):
    outcome: Outcome
    cpu_seconds: float
    """All that its worker has used so far."""
    tale: str
    scenario: str


class Series(NamedTuple):
    """Games that differ only in their seeds."""

    innocents: BotLike
    nightwolves: BotLike
    rules: HouseRules
    time_limit: float
    is_retold: bool = False
    is_saved: bool = False

    @property
    def sides(self) -> tuple[BotLike, BotLike]:
        return self.innocents, self.nightwolves

    def checked(self) -> "Series":
        """A bot's file is left to the workers, so that its code never runs in this process."""
        for bot in self.sides:
            if not isinstance(bot, str):
                find_bot(bot)
        if not isinstance(self.rules, HouseRules):
            raise NightwolfError("Make the rules like this: house_rules(seats=9).")
        deck_for(self.rules, self.rules.seats)
        is_number = isinstance(self.time_limit, int | float)
        if not (is_number and MIN_TIME_LIMIT <= self.time_limit <= MAX_TIME_LIMIT):
            limits = f"from {MIN_TIME_LIMIT} to {MAX_TIME_LIMIT:,}"
            raise NightwolfError(f"The time limit is {limits} seconds.")
        return self

    def pickled(self) -> bytes:
        """A class that a worker could not import, as one typed at a console, is sent whole."""
        for bot in self.sides:
            if isinstance(bot, type) and not _can_be_imported(bot.__module__):
                cloudpickle.register_pickle_by_value(sys.modules[bot.__module__])
        try:
            return bytes(cloudpickle.dumps(self))
        except Exception as error:  # noqa: BLE001 - It is somebody else's code.
            raise NightwolfError(f"A bot cannot be sent to a worker: {error}. {ADVICE}") from None


def _can_be_imported(module: str) -> bool:
    """Or else is one that cloudpickle knows to send whole."""
    if module == "__main__" or module not in sys.modules:
        return True
    return any(finder.find_spec(module.partition(".")[0], None) for finder in sys.meta_path)
