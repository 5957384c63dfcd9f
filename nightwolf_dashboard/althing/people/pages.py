"""Profiles, their records and the leaderboard: pages."""

from nightwolf_dashboard.althing.sheet import Page

PAGES: dict[str, Page] = {}
