"""The boards: routes and errands."""

from nightwolf_client.server.althing.booth import Booth


class BoardsBooth(Booth):
    pass
