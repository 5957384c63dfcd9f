"""Whole games between bots, on the compiled rules, with no chain."""
