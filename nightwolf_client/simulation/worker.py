"""The process in which bots play: `python -m nightwolf_client.simulation.worker DESCRIPTOR`."""

import os
import signal
import sys
import threading
from multiprocessing.connection import Connection


def _end_with_parent(lifeline: int) -> None:
    """The parent never writes to it, and it closes however the parent dies."""
    os.read(lifeline, 1)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # Or a bot's `input()` would wait for good.
    for number in (signal.SIGTTIN, signal.SIGTTOU):  # Or using the terminal could suspend it.
        signal.signal(number, signal.SIG_IGN)
    from nightwolf_client.simulation.serving import serve  # It is slow, so the watch comes first.

    serve(Connection(int(sys.argv[1])))
