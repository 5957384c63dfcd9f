"""What a worker is asked to play, and what it sends back."""

import sys
from typing import NamedTuple

import cloudpickle

from nightwolf_client.bots.catalogue import BotLike
from nightwolf_client.chain.saga import Outcome
from nightwolf_client.chain.structs import HouseRules
from nightwolf_client.errors import NightwolfError


class Game(NamedTuple):
    seed: int
    outcome: Outcome


class Series(NamedTuple):
    """Games that differ only in their seeds."""

    innocents: BotLike
    nightwolves: BotLike
    rules: HouseRules
    time_limit: float

    def pickled(self) -> bytes:
        """A class that a worker could not import, as one typed at a console, is sent whole."""
        for bot in (self.innocents, self.nightwolves):
            if isinstance(bot, type) and not _can_be_imported(bot.__module__):
                cloudpickle.register_pickle_by_value(sys.modules[bot.__module__])
        try:
            return bytes(cloudpickle.dumps(self))
        except Exception as error:  # noqa: BLE001 - It is somebody else's code.
            advice = "Put it in a file, and name it as FILE.py:Class."
            raise NightwolfError(f"A bot cannot be sent to a worker: {error}. {advice}") from None


def _can_be_imported(module: str) -> bool:
    """Or else is one that cloudpickle knows to send whole."""
    if module == "__main__" or module not in sys.modules:
        return True
    return any(finder.find_spec(module.partition(".")[0], None) for finder in sys.meta_path)
