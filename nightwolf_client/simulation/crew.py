"""Worker processes, and the dealing of seeds among them.

A pool would not do: it cannot say which game its dead worker was playing, nor tell of a lost move
before that game has ended, and it leaves processes of its own behind.
"""

import os
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import islice
from multiprocessing.connection import Pipe, wait

from nightwolf_client.bots.steward import Lapse
from nightwolf_client.errors import NightwolfError
from nightwolf_client.simulation.series import Game, Series

_SEEDS_IN_HAND = 2
"""With one to spare, a worker does not wait for us between games."""
_IN_A_WORKER = "NIGHTWOLF_SIMULATING"
_VARIABLES = {
    _IN_A_WORKER: "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUNBUFFERED": "1",
    "OMP_NUM_THREADS": "1",
}


class _Worker:
    """It has its own group, so that Ctrl-C leaves the stopping to us. It prints to stderr."""

    def __init__(self, niceness: int) -> None:
        self.line, theirs = Pipe()
        self.seeds: deque[int] = deque()
        module = sys.executable, "-P", "-m", f"{__package__}.worker"
        with theirs:
            self._process = subprocess.Popen(  # noqa: S603
                ["nice", "-n", str(niceness), *module, str(theirs.fileno())],  # noqa: S607
                stdin=subprocess.PIPE,
                stdout=2,
                pass_fds=[theirs.fileno()],
                env=os.environ | _VARIABLES | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
                process_group=0,
            )

    def give(self, seeds: Iterator[int], count: int) -> None:
        for seed in islice(seeds, count):
            self.seeds.append(seed)
            with suppress(ConnectionError):  # `hear` will say that it has died.
                self.line.send(seed)

    def hear(self) -> Game | Lapse:
        try:
            news: Game | Lapse | NightwolfError = self.line.recv()
        except (EOFError, ConnectionError):
            raise NightwolfError(
                f"The game with seed {self.seeds[0]} ended its process. A bot may have exited, "
                "crashed, run out of memory, or hung where it could not be stopped."
            ) from None
        if isinstance(news, NightwolfError):
            raise news
        return news

    def close(self) -> None:
        with self._process, self.line, suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)


def play_series(
    series: Series, seeds: range, cores: int, niceness: int = 0
) -> Generator[tuple[int, Game | Lapse], None, None]:
    """Each lost move and each game as it happens, with its seed. Closing this ends the workers."""
    if _IN_A_WORKER in os.environ:  # Each worker would start workers of its own, without end.
        raise NightwolfError('A bot cannot simulate. Put that under `if __name__ == "__main__":`.')
    orders, waiting = series.pickled(), iter(seeds)
    with ExitStack() as stack:
        crew = [stack.enter_context(closing(_Worker(niceness))) for _ in seeds[:cores]]
        for worker in crew:
            with suppress(ConnectionError):
                worker.line.send_bytes(orders)
        for worker in crew * _SEEDS_IN_HAND:
            worker.give(waiting, 1)
        while busy := [worker for worker in crew if worker.seeds]:
            ready = wait([worker.line for worker in busy])
            for worker in (each for each in busy if each.line in ready):
                seed, news = worker.seeds[0], worker.hear()
                if isinstance(news, Game):
                    worker.seeds.popleft()
                    worker.give(waiting, 1)
                yield seed, news
