"""Retelling and checking a finished game, from chain data alone."""
