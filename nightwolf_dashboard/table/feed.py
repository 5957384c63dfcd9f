"""What goes to a table's page: all of it at first, and from then on only what has changed."""

from collections.abc import Callable
from dataclasses import fields
from typing import Generic, TypeVar

from starlette.websockets import WebSocket

from nightwolf_client import Player, PublicView, Record, View
from nightwolf_dashboard.places import at_table
from nightwolf_dashboard.sockets import Json
from nightwolf_dashboard.table.chronicle import Chronicle
from nightwolf_dashboard.table.mentions import plain
from nightwolf_dashboard.table.reveal import ballot_grid
from nightwolf_dashboard.visits import Visit

_View = TypeVar("_View", bound=PublicView)
_UNSEEN = ("messages", "clock_offset")
"""The fields of a view that no scene is made from."""


class Feed(Generic[_View]):
    def __init__(
        self, visit: Visit, socket: WebSocket, record: Record, stage: Callable[[_View], Json]
    ) -> None:
        self._link = visit.visitors.link(at_table(record.game), socket.headers["host"])
        self._socket, self._record, self._stage = socket, record, stage
        self._chronicle = Chronicle()
        self._view: _View | None = None
        self._scene: Json = {}

    async def follow(self, view: _View) -> None:
        """Shows a new view. One that adds only talk costs no scene."""
        last = self._view
        is_same = last is not None and all(
            getattr(view, each.name) == getattr(last, each.name)
            for each in fields(view)
            if each.name not in _UNSEEN
        )
        await self._send(view, self._scene if is_same else self._stage(view))

    async def restage(self, view: _View) -> None:
        """Shows a change in something other than the view."""
        await self._send(view, self._stage(view))

    async def tell_time(self, player: Player) -> Json:
        """The answer to a page that doubts its clock, from the chain itself."""
        now = await player.now()
        return {"seconds": max(0, self._view.deadline - now) if self._view else 0}

    async def _send(self, view: _View, scene: Json) -> None:
        last, news = self._view, Json()
        if last is None:
            news["table"] = self._table(view)
        if last is None or last.moment != view.moment:
            news["ballots"] = ballot_grid(view)
        # Chain time is told only while its offset from this machine's clock is fresh.
        if last is None or (last.deadline, last.clock_offset) != (view.deadline, view.clock_offset):
            news["seconds"] = view.seconds_left
        if lines := self._chronicle.news(view):
            news["lines"] = [line._asdict() for line in lines]
        changed = {} if scene is self._scene else changes(self._scene, scene)
        self._view, self._scene = view, scene
        if changed or news:
            await self._socket.send_json({"scene": changed, **news})

    def _table(self, view: PublicView) -> Json:
        """What never changes."""
        seat = view.seat if isinstance(view, View) else None
        return {
            "seat": seat,
            "folk": [{"name": name, "plain": plain(name)} for name in view.avatars],
            "link": self._link,
            # Every new local chain has a game 1, but not in the same block.
            "notebook": f"{view.game} {self._record.block_hash.hex()} {seat}",
        }


def changes(old: Json, new: Json) -> Json:
    """What must be laid over `old` to give `new`. Each dict of a scene always has the same keys."""
    return {
        key: changes(old[key], value) if _are_dicts(old.get(key), value) else value
        for key, value in new.items()
        if key not in old or old[key] != value
    }


def _are_dicts(*values: object) -> bool:
    return all(isinstance(value, dict) for value in values)
