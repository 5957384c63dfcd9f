"""Profiles, their records and the leaderboard."""
