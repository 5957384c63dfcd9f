"""Tournaments (C1 to C3): routes and errands."""

from nightwolf_client.server.althing.booth import Booth


class TournamentsBooth(Booth):
    pass
