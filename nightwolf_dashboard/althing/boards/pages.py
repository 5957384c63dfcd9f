"""The boards: pages."""

from nightwolf_dashboard.althing.sheet import Page

PAGES: dict[str, Page] = {}
