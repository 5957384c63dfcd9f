"""The Court (G1 to G3): pages."""

from nightwolf_dashboard.althing.court.docket import show_docket
from nightwolf_dashboard.althing.court.filing import show_filing
from nightwolf_dashboard.althing.court.hearing import show_hearing
from nightwolf_dashboard.althing.sheet import Page

PAGES: dict[str, Page] = {"court": show_docket, "file": show_filing, "case": show_hearing}
