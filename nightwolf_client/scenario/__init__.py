"""Whole games written down move by move, and played through the real contracts."""
