"""Tournaments (C1 to C3)."""

from nightwolf_client.althing.desk import Desk


class Tournaments:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
