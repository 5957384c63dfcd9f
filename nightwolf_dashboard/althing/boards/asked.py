"""The numbers in a page's address."""

import re

from nightwolf_client import Refused
from nightwolf_dashboard.places import Place


def post_in(place: Place) -> int:
    return _number(place.get("post", ""), "NoSuchPost")


def page_in(place: Place, name: str) -> int | None:
    return _number(place[name], "NoSuchPage") if name in place else None


def _number(typed: str, refusal: str) -> int:
    if found := re.fullmatch(r"\s*#?([0-9]{1,18})\s*", typed):
        return int(found[1])
    raise Refused(refusal)
