"""The boards."""

from nightwolf_client.althing.desk import Desk


class Boards:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
