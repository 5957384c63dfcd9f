"""Following a game from outside."""

import asyncio
from collections.abc import AsyncGenerator

from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.structs import Phase
from nightwolf_client.connection import Connection
from nightwolf_client.protocol import Push, Watching
from nightwolf_client.record import Record
from nightwolf_client.view import PublicView
from nightwolf_client.witness import Witness


async def watch(url: str, deployment: Deployment, game: int) -> AsyncGenerator[PublicView, None]:
    witness: Witness | None = None
    changed = asyncio.Event()

    def receive(pushes: list[Push]) -> None:
        nonlocal witness
        for push in pushes:
            if isinstance(push, Watching):
                witness = Witness(deployment, Record(game, push.names, fixture=push.fixture))
            elif witness:
                witness.learn(push)
        changed.set()

    # The socket is read apart from the caller's pace, so a slow caller only misses views.
    listening = asyncio.create_task(Connection(url, receive=receive).run(lambda: bool(witness)))
    listening.add_done_callback(lambda _: changed.set())
    try:
        while True:
            await changed.wait()
            changed.clear()
            if listening.done():
                listening.result()
            if witness and witness.record.days:
                yield (view := witness.public_view())
                if view.phase is Phase.FINALIZED:
                    return
    finally:
        listening.cancel()
        await asyncio.gather(listening, return_exceptions=True)
