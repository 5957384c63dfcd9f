"""Who has turned up for a tournament's round, and how they are seated (C1, C2)."""

import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nightwolf_client.chain import rules
from nightwolf_client.chain.tournaments import Fixture
from nightwolf_client.server.link import Link
from nightwolf_client.server.store import Sitter

_lot = secrets.SystemRandom()


class Comer(NamedTuple):
    """An entrant who holds a ticket for a round, on a connected socket."""

    link: Link
    sitter: Sitter
    fixture: Fixture


class Turnout:
    """Nothing here is saved: after a restart, each client turns up again by itself."""

    def __init__(self) -> None:
        self._comers: dict[Link, Comer] = {}

    @property
    def tournaments(self) -> set[int]:
        return {comer.fixture.tournament for comer in self._comers.values()}

    def at(self, tournament: int) -> list[Comer]:
        return [each for each in self._comers.values() if each.fixture.tournament == tournament]

    def holder_of(self, seat_address: str) -> Comer | None:
        comers = self._comers.values()
        return next((c for c in comers if c.sitter.entry.seat_address == seat_address), None)

    def add(self, comer: Comer) -> None:
        """A wallet's latest socket stands, since an older one may be dead without our knowing."""
        for other in self.at(comer.fixture.tournament):
            if (other.sitter.wallet, other.fixture.round) == (
                comer.sitter.wallet,
                comer.fixture.round,
            ):
                self.dismiss(other, "TurnedUpElsewhere")
        self._comers[comer.link] = comer

    def remove(self, link: Link) -> None:
        self._comers.pop(link, None)

    def dismiss(self, comer: Comer, refusal: str) -> None:
        self.remove(comer.link)
        comer.link.dismiss(refusal)


def contenders(points: Mapping[str, int]) -> set[str]:
    """Those who have a claim to a seat in the final, if all turn up."""
    cut = sorted(points.values(), reverse=True)[: rules.standard().seats][-1]
    return {wallet for wallet, scored in points.items() if scored >= cut}


def finalists(comers: Sequence[Comer], points: Mapping[str, int]) -> list[Comer]:
    """The top thirteen, with ties broken by lot."""
    by_lot = _lot.sample(comers, len(comers))
    return sorted(by_lot, key=lambda each: -points[each.sitter.wallet])[: rules.standard().seats]


def draw(comers: Sequence[Comer], next_table: Sequence[int]) -> list[list[Comer]]:
    """`next_table` is the contract's answer for each number that is still to be seated."""
    unseated, tables = _lot.sample(comers, len(comers)), []
    while unseated:
        seats = next_table[len(unseated)]
        tables.append(unseated[:seats])
        del unseated[:seats]
    return tables
