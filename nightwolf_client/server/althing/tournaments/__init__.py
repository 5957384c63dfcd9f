"""Tournaments (C1 to C3)."""
