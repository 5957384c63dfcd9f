"""The Court (G1 to G3)."""

from nightwolf_client.althing.desk import Desk


class Court:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
