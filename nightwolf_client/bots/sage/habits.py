"""What ballots, nominations and accusations say about a world.

The sage does not know how this pack plays, so it weighs several ways at once, and the game shows
which one fits. In one of them the pack does just as the innocents do. That is why a lone dissenter
is hardly suspected, and a pack's worth of them is.
"""

from collections import Counter
from collections.abc import Sequence, Set
from functools import cached_property

import numpy as np

from nightwolf_client.bots.sage.aims import Aims
from nightwolf_client.bots.sage.arrays import Array, any_of, within
from nightwolf_client.bots.sage.facts import Facts

_STRAYING = np.array(
    [
        # The way's weight. Then the chance that a ballot leaves the majority: an innocent's, when
        # an innocent is purged and when a nightwolf is, and a nightwolf's in the same two cases.
        (0.20, 0.03, 0.03, 0.03, 0.03),
        (0.15, 0.03, 0.03, 0.03, 0.95),
        (0.10, 0.03, 0.03, 0.10, 0.40),
        (0.10, 0.03, 0.03, 0.50, 0.80),
        (0.10, 0.03, 0.03, 0.90, 0.95),
        (0.10, 0.25, 0.25, 0.25, 0.25),
        (0.10, 0.30, 0.20, 0.20, 0.80),
        (0.08, 0.60, 0.60, 0.60, 0.60),
        (0.07, 0.70, 0.50, 0.15, 0.90),
    ]
)
_OWN_MINDED = 0.08
"""The chance that a player follows none of these ways, whatever their faction."""
_OWN_WAYS = np.array([0.2, 0.5, 0.8])
_FORGIVEN_FROM = 3
"""While the pack is this large, a lone dissenter is taken for a person with their own mind."""
_BLOC = np.log([0.7, 0.3])
"""The weights of a pack that does not vote as one, and of one that does."""
_BLOC_BROKEN = np.log(0.1)


class Habits:
    def __init__(self, cards: int) -> None:
        self._ballots = np.zeros((cards, 2, 2))
        """By card, the purged player's faction, and whether the ballot strayed."""
        self._nominations, self._accusations = Aims(cards), Aims(cards)
        self._together = np.zeros((cards, cards))

    def note(self, day: Facts, cards: Sequence[int], living: Set[int], pack: float) -> None:
        purged = day.purge.seat if day.purge else None
        ballots = [(voter, target) for voter, target in day.ballots if voter != purged]
        if pack >= _FORGIVEN_FROM and sum(target != purged for _, target in ballots) == 1:
            ballots = [(voter, purged) for voter, _ in ballots]
        strays = {(voter, target) for voter, target in ballots if target != purged}
        for aims, pairs in (
            (self._nominations, day.nominations),
            (self._accusations, strays.union(day.accusations)),
        ):
            named = [(cards[a], cards[b]) for a, b in pairs if b is not None and a != b]
            aims.note(named, (cards[seat] for seat in living), pack)
        if day.purge:
            for voter, target in ballots:
                self._ballots[
                    cards[voter], int(day.purge.was_nightwolf), int(target != purged)
                ] += 1
        if ballots and pack > 1:
            self._note_company(
                [cards[voter] for voter, _ in ballots], [t for _, t in ballots], pack
            )

    def log_weights(self, worlds: Array) -> Array:
        base, slopes = self._straying
        weights = any_of(base + worlds @ slopes)
        weights += np.logaddexp(_BLOC[0], _BLOC[1] + within(worlds, self._together))
        weights += self._nominations.log_weights(worlds) + self._accusations.log_weights(worlds)
        return weights

    def _note_company(self, voters: list[int], targets: list[int | None], pack: float) -> None:
        """The rarer a ballot, the more it says that two have cast it."""
        votes = Counter(targets)
        rarity = np.log([(len(voters) + 1) / votes[target] for target in targets])
        chosen = np.array([-1 if target is None else target for target in targets])
        pairs = np.where(chosen[:, None] == chosen, rarity, _BLOC_BROKEN)
        np.fill_diagonal(pairs, 0)
        self._together[np.ix_(voters, voters)] += pairs / pack

    @cached_property
    def _straying(self) -> tuple[Array, Array]:
        """For each way: the log weight if all were innocent, and what each nightwolf adds."""

        def fit(chances: Array) -> Array:
            kept, strayed = self._ballots[:, :, 0], self._ballots[:, :, 1]
            fits: Array = np.exp(kept @ np.log(1 - chances).T + strayed @ np.log(chances).T)
            return fits

        own = _OWN_MINDED * fit(np.outer(_OWN_WAYS, [1, 1])).mean(axis=1, keepdims=True)
        innocent, nightwolf = (
            np.log(own + (1 - _OWN_MINDED) * fit(ways)) for ways in np.hsplit(_STRAYING[:, 1:], 2)
        )
        return np.log(_STRAYING[:, 0]) + innocent.sum(axis=0), nightwolf - innocent
