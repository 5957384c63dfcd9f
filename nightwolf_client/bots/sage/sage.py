"""The sage."""

from nightwolf_client.bots.simple import Naive


class Sage(Naive):
    """To be written."""
