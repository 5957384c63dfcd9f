"""The Court (G1 to G3): pages."""

from nightwolf_dashboard.althing.sheet import Page

PAGES: dict[str, Page] = {}
