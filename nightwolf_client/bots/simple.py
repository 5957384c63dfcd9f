"""The two house bots that never think: yardsticks for the engine and for other bots."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import lru_cache

from nightwolf_client import Role, View
from nightwolf_client.bots.bot import Bot


def common_lot(view: View, among: Iterable[int], purpose: str) -> int:
    """One of these seats: the same for all who draw among them today, for this purpose."""
    seats = sorted(among)
    return seats[_draw(view.game, view.day, purpose) % len(seats)]


@lru_cache(maxsize=64)
def _draw(game: int, day: int, purpose: str) -> int:
    return int.from_bytes(hashlib.sha256(f"{game} {day} {purpose}".encode()).digest())


class Lots(Bot):
    """All vote for one player, drawn by a public lot, and the pack takes a random innocent."""

    def nominate(self, view: View, choices: Sequence[int]) -> int:
        return common_lot(view, choices, "purge")

    def vote(self, view: View, choices: Sequence[int]) -> int | None:
        drawn = common_lot(view, view.living, "purge")
        return drawn if drawn in choices else None

    def hunt(self, view: View, choices: Sequence[int]) -> int:
        return common_lot(view, set(choices) - view.pack, "prey")


class Naive(Lots):
    """Innocents vote at random. The pack votes as one, for an innocent. Nobody speaks."""

    def nominate(self, view: View, choices: Sequence[int]) -> int:
        if view.role is Role.NIGHTWOLF:
            return common_lot(view, set(choices) - view.pack, "scapegoat")
        return self.lot.choice([seat for seat in choices if seat != view.seat])

    def vote(self, view: View, choices: Sequence[int]) -> int | None:
        if view.role is Role.NIGHTWOLF:
            scapegoat = self.nominate(view, sorted(view.living))
            return scapegoat if scapegoat in choices else None
        others = [seat for seat in choices if seat != view.seat]
        return self.lot.choice(others) if others else None
