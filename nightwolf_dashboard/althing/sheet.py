"""The parts of a page that are only read, and whose links need no reload.

A sheet is a template in `templates/`. Whatever it is given stays text.
"""

from collections.abc import Callable
from datetime import UTC, datetime
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined

from nightwolf_dashboard.components import show_component
from nightwolf_dashboard.places import Place, in_althing
from nightwolf_dashboard.visits import Visit
from nightwolf_dashboard.words import plural, tokens

Page = Callable[[Visit, Place], None]
"""Draws the page at an address. Its query is as the visitor typed it."""
_END_OF_CALENDAR = datetime(9999, 1, 1, tzinfo=UTC).timestamp()


def _link(page: str, **details: object) -> str:
    return f"?{urlencode(in_althing(page, **details))}"


def _utc(time: float) -> datetime:
    return datetime.fromtimestamp(min(time, _END_OF_CALENDAR), UTC)


_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals |= {"link": _link, "plural": plural, "tokens": tokens, "utc": _utc}


def show_sheet(template: str, **values: object) -> None:
    """`template` is a path without `.html`. A page shows each at most once."""
    drawn = _templates.get_template(f"{template}.html").render(values)
    show_component("sheet", drawn, key=f"sheet-{template.replace('/', '-')}")
