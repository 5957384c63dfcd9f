"""What the page is sent for each step of a saga."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from nightwolf_client import Role
from nightwolf_dashboard.sockets import Json


@dataclass(frozen=True)
class Line:
    text: str
    style: str = ""
    lead: str = ""
    """In bold, before the text."""
    aside: str = ""
    shield: int | None = None
    chips: Sequence[int] = ()
    """Seats to list under it."""
    concerns: Sequence[int] = ()
    """The line stands out while one of these seats is followed."""


@dataclass(frozen=True)
class Passage:
    heading: str
    lines: Sequence[Line]


@dataclass(frozen=True)
class Leaf:
    kind: str
    label: str
    """In the timeline."""
    title: str
    headline: str
    why: str
    sky: str
    marks: Mapping[int, Json]
    """By seat, how it differs from the deal."""
    passages: Sequence[Passage]
    arrows: Sequence[Json] = ()
    legend: Sequence[tuple[str, str]] = ()
    """Each kind of arrow that it has, and what that means."""
    balance: Mapping[str, float] | None = None
    """Each faction's living, as a share of the table."""
    due: float | None = None
    """Seconds from now. The page puts that date and time, in its own zone, for `{due}` in `why`."""
    summary: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "summary", f"{self.title}: {self.headline}")


def passages(lines: Mapping[str, Sequence[Line]]) -> list[Passage]:
    return [Passage(heading, each) for heading, each in lines.items() if each]


def role_mark(role: Role | None) -> Json:
    return {"role": role or "", "tag": role or ""}


def marks_for(
    dealt: Sequence[Role], roles: Mapping[int, Role], dead: frozenset[int]
) -> dict[int, Json]:
    marks: dict[int, Json] = {seat: {"dead": True} for seat in dead}
    for seat, role in roles.items():
        if role is not dealt[seat]:
            marks[seat] = marks.get(seat, {}) | role_mark(role)
    return marks
