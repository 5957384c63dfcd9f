"""The `nightwolf` command, run as a user runs it."""

import asyncio
import re
import signal
import subprocess
import sys
from asyncio.subprocess import PIPE, STDOUT
from contextlib import asynccontextmanager
from pathlib import Path

import psutil

from nightwolf_client.processes import listen

NIGHTWOLF = Path(sys.executable).with_name("nightwolf")
PARTY = "127.0.0.2"
"""It stands in for an address on the local network."""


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
    options = *options, "--port", str(port), "--data-dir", folder
    async with running("play", *options, stop=stop) as (_, family):
        yield family


@asynccontextmanager
async def nightwolf_party(folder, port):
    """Yields the invitation that it prints, and the processes."""
    options = "--address", PARTY, "--no-browser", "--port", str(port), "--data-dir", folder
    async with running("play", "--party", *options) as (printed, family):
        assert "█▀" in printed
        yield re.search(r"http\S+party=[0-9a-f]{32}", printed)[0], family


@asynccontextmanager
async def running(*arguments, stop=signal.SIGINT):
    """Yields once the page is served. Afterwards, checks that `stop` ended every process."""
    process = await asyncio.create_subprocess_exec(
        NIGHTWOLF, *arguments, stdout=PIPE, stderr=STDOUT
    )
    try:
        printed = await process.stdout.readuntil(b"Ctrl-C stops everything.\n")
        family = [
            psutil.Process(process.pid),
            *psutil.Process(process.pid).children(recursive=True),
        ]
        yield printed.decode(), family
    finally:
        process.send_signal(stop)
        last_words, _ = await process.communicate()
    assert survivors(family) == []
    if stop != signal.SIGKILL:
        assert (process.returncode, last_words.decode()[:8]) == (0, "Stopped."), last_words.decode()
