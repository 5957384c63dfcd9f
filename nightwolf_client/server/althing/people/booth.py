"""Profiles, their records and the leaderboard: routes and errands."""

from nightwolf_client.server.althing.booth import Booth


class PeopleBooth(Booth):
    pass
