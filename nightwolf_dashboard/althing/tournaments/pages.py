"""Tournaments (C1 to C3): pages."""

from nightwolf_dashboard.althing.sheet import Page

PAGES: dict[str, Page] = {}
