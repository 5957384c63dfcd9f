"""Profiles, their records and the leaderboard."""

from nightwolf_client.althing.desk import Desk


class People:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
