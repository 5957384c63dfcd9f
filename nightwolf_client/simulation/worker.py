"""The process in which bots play. It is sent a `Series` and then seeds, and sends back games."""

import os
import pickle
import random
import signal
import sys
import threading
from multiprocessing.connection import Connection

import numpy as np

from nightwolf_client.bots.catalogue import find_bot
from nightwolf_client.simulation.alarm import Alarm
from nightwolf_client.simulation.match import Match
from nightwolf_client.simulation.series import Game, Series


def main(line: Connection) -> None:
    threading.Thread(target=_end_with_parent, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # Or a bot's `input()` would wait for good.
    _seed_globals(0)
    series: Series = pickle.loads(line.recv_bytes())  # noqa: S301 - It is from our own parent.
    sides, alarm = map(find_bot, (series.innocents, series.nightwolves)), Alarm(series.time_limit)
    innocents, nightwolves = sides
    with alarm.wound():
        while True:
            _seed_globals(seed := line.recv())
            match = Match(seed, series.rules, innocents, nightwolves, alarm, line.send)
            line.send(Game(seed, match.play()))


def _seed_globals(seed: int) -> None:
    """For the bots that draw on these, and not on their own `lot`."""
    random.seed(f"bots {seed}")
    np.random.seed(random.getrandbits(32))


def _end_with_parent(lifeline: int) -> None:
    """The parent never writes to it, and it closes however the parent dies."""
    os.read(lifeline, 1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main(Connection(int(sys.argv[1])))
