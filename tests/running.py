"""The `nightwolf` command, run as a user runs it."""

import asyncio
import signal
import subprocess
import sys
from asyncio.subprocess import PIPE, STDOUT
from contextlib import asynccontextmanager
from pathlib import Path

import psutil

from nightwolf_client.processes import listen

NIGHTWOLF = Path(sys.executable).with_name("nightwolf")


def nightwolf(*arguments):
    return subprocess.run([NIGHTWOLF, *arguments], capture_output=True, text=True, check=False)


def free_port():
    with listen() as listener:
        return listener.getsockname()[1]


def survivors(processes):
    _, alive = psutil.wait_procs(processes, timeout=3)
    return [process for process in alive if process.status() != psutil.STATUS_ZOMBIE]


@asynccontextmanager
async def nightwolf_play(folder, port, stop=signal.SIGINT, options=("--no-browser",)):
    """Yields once the page is served. Afterwards, checks that `stop` ended every process."""
    command = NIGHTWOLF, "play", *options, "--port", str(port), "--data-dir", folder
    process = await asyncio.create_subprocess_exec(*command, stdout=PIPE, stderr=STDOUT)
    try:
        await process.stdout.readuntil(b"Ctrl-C stops everything.\n")
        family = [
            psutil.Process(process.pid),
            *psutil.Process(process.pid).children(recursive=True),
        ]
        yield family
    finally:
        process.send_signal(stop)
        last_words, _ = await process.communicate()
    assert survivors(family) == []
    if stop != signal.SIGKILL:
        assert (process.returncode, last_words.decode()[:8]) == (0, "Stopped."), last_words.decode()
