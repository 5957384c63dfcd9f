"""A worker's work: it is sent a `Series` and then seeds, and sends back lapses and games."""

import faulthandler
import gc
import pickle
import random
import time
from contextlib import suppress
from multiprocessing.connection import Connection

import numpy as np

from nightwolf_client.bots.bot import Bot
from nightwolf_client.bots.catalogue import find_bot
from nightwolf_client.errors import NightwolfError
from nightwolf_client.simulation.alarm import Alarm
from nightwolf_client.simulation.match import Match
from nightwolf_client.simulation.retelling import as_tale
from nightwolf_client.simulation.saving import as_scenario
from nightwolf_client.simulation.series import ADVICE, Game, Series

_TIME_TO_LOAD = 60
"""Seconds, after which a bot's file is ended with its process, which prints where it stood."""


def serve(line: Connection) -> None:
    with suppress(EOFError, ConnectionError):  # The parent has gone.
        orders = line.recv_bytes()
        _seed_globals(0)
        faulthandler.dump_traceback_later(_TIME_TO_LOAD, exit=True, file=2)
        try:
            series: Series = pickle.loads(orders)  # noqa: S301 - It is from our own parent.
            bots = {bot: find_bot(bot) for bot in dict.fromkeys(series.sides)}
        except NightwolfError as error:
            line.send(error)
        except Exception as error:  # noqa: BLE001 - It is somebody else's code.
            line.send(NightwolfError(f"A worker cannot load a bot: {error}. {ADVICE}"))
        else:
            gc.freeze()  # Or every full collection would go through all that was imported.
            _play(line, series, *(bots[side] for side in series.sides))


def _play(line: Connection, series: Series, innocents: type[Bot], nightwolves: type[Bot]) -> None:
    with (alarm := Alarm(series.time_limit)).wound():
        while True:
            _seed_globals(seed := line.recv())
            match = Match(seed, series.rules, innocents, nightwolves, alarm, line.send)
            title = (
                f"Seed {seed}: {innocents.__name__} innocents, {nightwolves.__name__} nightwolves"
            )
            outcome = match.play()
            tale = as_tale(match.table, title) if series.is_retold else ""
            scenario = as_scenario(match.table, title) if series.is_saved else ""
            line.send(Game(outcome, time.process_time(), tale, scenario))


def _seed_globals(seed: int) -> None:
    """For the bots that draw on these, and not on their own `lot`."""
    random.seed(f"bots {seed}")
    np.random.seed(random.getrandbits(32))
