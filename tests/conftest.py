"""A real chain and server on loopback, for the tests that need one."""

from contextlib import AsyncExitStack

import pytest

from nightwolf_client.server.local import local_server
from tests.playing import seat_table


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def server():
    async with local_server() as server:
        yield server


@pytest.fixture
async def stack(server):  # noqa: ARG001 - What is on the stack closes before the server does.
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
async def cast(server, stack):
    """Thirteen connected seats on Day 1, as `cast.w1`, `cast.s1`, `cast.i1` and so on."""
    return await seat_table(server, stack)


@pytest.fixture
def usual_priority(tmp_path, monkeypatch):
    """Bots that wait for an idle core would wait long on a busy machine."""
    (nice := tmp_path / "bin" / "nice").parent.mkdir()
    nice.write_text('#!/bin/sh\nshift 2\nexec "$@"\n')
    nice.chmod(0o755)
    monkeypatch.setenv("PATH", str(nice.parent), prepend=":")
