"""The Court (G1 to G3): routes and errands."""

from nightwolf_client.server.althing.booth import Booth


class CourtBooth(Booth):
    pass
