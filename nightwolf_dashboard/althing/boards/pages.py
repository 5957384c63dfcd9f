"""The boards: pages."""

from nightwolf_dashboard.althing.boards import moderating, reading, writing
from nightwolf_dashboard.althing.sheet import Page

PAGES: dict[str, Page] = {
    "boards": reading.show_boards,
    "board": reading.show_board,
    "thread": reading.show_thread,
    "search": reading.show_search,
    "write": writing.show_new_thread,
    "edit": writing.show_edit,
    "report": writing.show_report,
    "reports": moderating.show_reports,
    "hidden": moderating.show_hidden,
    "moderate": moderating.show_post,
}
