"""What a seat's page may show, with its role card turned up or face down."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from nightwolf_client import Channel, Kind, Role, View
from nightwolf_dashboard.table.knowledge import known_roles, public_roles

_T = TypeVar("_T")
TELLING = frozenset({Kind.HUNT, Kind.SCAN, Kind.PROTECT})
"""The moves that give a role away."""


@dataclass(frozen=True)
class Sight:
    """With the card face down, all of this is the same whatever the seat's role."""

    view: View
    is_turned: bool

    @cached_property
    def choices(self) -> Mapping[Kind, frozenset[int]]:
        return self.sift(self.view.choices)

    @cached_property
    def moves(self) -> Mapping[Kind, int | None]:
        return self.sift(self.view.moves)

    @cached_property
    def roles(self) -> Mapping[int, Role]:
        return known_roles(self.view) if self.is_turned else public_roles(self.view)

    @property
    def channel(self) -> Channel | None:
        channel = self.view.channel
        return channel if self.is_turned or channel is Channel.LONGHOUSE else None

    @property
    def ballot(self) -> Kind | None:
        """The move of this phase that may also be an abstention."""
        return next((kind for kind in (Kind.VOTE, Kind.HUNT) if kind in self.choices), None)

    @property
    def ward(self) -> int | None:
        """Whom this doctor protects tonight."""
        view, target = self.view, self.moves.get(Kind.PROTECT)
        return target if target in view.living and view.is_alive and not view.is_over else None

    @property
    def needs_card(self) -> bool:
        """At night everyone is asked to look, so that being asked tells nothing."""
        return not self.is_turned and self.view.is_alive and self.view.phase.is_night

    def sift(self, by_kind: Mapping[Kind, _T]) -> Mapping[Kind, _T]:
        return {k: each for k, each in by_kind.items() if self.is_turned or k not in TELLING}
