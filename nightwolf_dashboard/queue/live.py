"""The queue's WebSocket: the page waits on it for a table, or for why there is none."""

import asyncio
import time
from contextlib import suppress
from typing import Literal

from pydantic import BaseModel, TypeAdapter
from starlette.websockets import WebSocket

from nightwolf_client import NightwolfError
from nightwolf_dashboard.places import IN_HALL, at_tournament
from nightwolf_dashboard.queue.rounds import round_buttons, round_scenes
from nightwolf_dashboard.queue.tickets import Ticket, last_ticket, turn_up, wait_for
from nightwolf_dashboard.sockets import Json, button, take_commands
from nightwolf_dashboard.visits import Visit
from nightwolf_dashboard.words import tokens


class _Command(BaseModel):
    do: Literal["leave", "again"]


_COMMANDS = TypeAdapter(_Command)


async def live_queue(visit: Visit, socket: WebSocket) -> None:
    async def follow(ticket: Ticket | None) -> None:
        if ticket and not ticket.seating.done():
            with ticket.watched():
                if ticket.wish.tournament is None:
                    await socket.send_json({"scene": _waiting(ticket)})
                else:
                    async for scene in round_scenes(player, ticket.wish.tournament, ticket.seating):
                        await socket.send_json({"scene": scene})
                await asyncio.wait([ticket.seating])
        await socket.send_json({"scene": _outcome(ticket)})

    async def obey(command: _Command) -> Json | None:
        ticket = last_ticket(player)
        if ticket and command.do == "again":
            await wait_for(visit, player, ticket.wish)
            tasks.create_task(follow(last_ticket(player)))
            return None
        if ticket:
            await ticket.give_up()
            if ticket.wish.tournament and isinstance(ticket.seating.result(), NightwolfError):
                return {"go": at_tournament(ticket.wish.tournament)}
        return {"go": {}}  # The hall, unless a table was drawn just then.

    async with visit() as player, asyncio.TaskGroup() as tasks:
        awaited = socket.query_params.get("tournament", "")
        if awaited.isdecimal() and last_ticket(player) is None:  # The dashboard has restarted.
            with suppress(NightwolfError):  # The ticket keeps the reason.
                await turn_up(visit, player, int(awaited[:19]))
        tasks.create_task(follow(last_ticket(player)))
        await take_commands(socket, _COMMANDS, obey)


def _waiting(ticket: Ticket) -> Json:
    stake = ticket.wish.stake
    game = f"A Staked game at {tokens(stake)}" if stake else "A Standard game"
    return {
        "title": "Waiting for a table",
        "prompt": f"{game} starts when thirteen are waiting. Keep this page open.",
        "seconds": time.monotonic() - ticket.since,
        "buttons": [button("Leave the queue", "leave")],
    }


def _outcome(ticket: Ticket | None) -> Json:
    outcome = ticket.seating.result() if ticket else IN_HALL
    if isinstance(outcome, NightwolfError):
        buttons = [
            button("Queue again", "again", is_next=True),
            button("Back to the hall", "leave"),
        ]
        if ticket and ticket.wish.tournament:
            buttons = round_buttons(outcome)
        return {"title": "No table", "prompt": str(outcome), "seconds": None, "buttons": buttons}
    return {"title": "", "prompt": "", "seconds": None, "buttons": [], "go": outcome}
