"""What claims say about a world. It sums over who, among its innocents, the seeresses are."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from nightwolf_client import Deck
from nightwolf_client.bots.sage.arrays import Array
from nightwolf_client.bots.sage.facts import Facts

_NIGHTWOLF_CLAIMS = 0.06
_NIGHTWOLF_CLAIMS_AT_THE_BRINK = 0.12
_NIGHTWOLF_ANSWERS = 0.07
"""The chances that a nightwolf claims: unprompted, when one more mistake wins, and second."""
_INNOCENT_BLUFFS = 0.002
_SEERESS_KEEPS_QUIET = 0.15
"""The chance that a living seeress lets a false claim pass."""
_SEERESS_SPARED = 0.4
_SAYS_NIGHTWOLF = {"seeress": (0.002, 0.998), "nightwolf": (0.55, 0.2), "bluffer": (0.5, 0.6)}
"""The chances that each kind of claimant says it of an innocent, and of a nightwolf."""
_DESERTER_NAMES = (0.3, 2.5)
"""How readily one who has left the pack for good accuses an innocent, and an old packmate."""


@dataclass
class _Claim:
    first_card: int
    lie: float
    """The chance that a nightwolf would have made it."""
    verdicts: dict[int, bool] = field(default_factory=dict)
    nights_spared: int = 0


class Testimony:
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._claims: dict[int, _Claim] = {}
        self._memories: set[tuple[int, int]] = set()
        self._seeress_lives = 1.0

    def note(
        self, day: Facts, cards: Sequence[int], shown: Mapping[int, bool], living: int, pack: float
    ) -> None:
        for speaker, subject, is_nightwolf in day.reports:
            if not self._claims:
                innocents = self._deck.seats - self._deck.nightwolves
                self._seeress_lives = min(1, (living - pack) / innocents)
            lie = _NIGHTWOLF_CLAIMS if living - 2 * pack > 2 else _NIGHTWOLF_CLAIMS_AT_THE_BRINK
            if len(self._claims) >= self._deck.seeresses:
                lie = _NIGHTWOLF_ANSWERS
            claim = self._claims.setdefault(cards[speaker], _Claim(speaker, lie))
            if subject is not None and cards[subject] not in shown:
                claim.verdicts[cards[subject]] = is_nightwolf
        self._memories |= {
            (cards[speaker], cards[subject])
            for speaker, subject in day.accusations
            if shown.get(speaker) and cards[subject] == subject
        }

    def note_night(self, survivors: Iterable[int]) -> None:
        """A pack seldom lets a seeress live, unless it fears a doctor or has a rival to her."""
        if len(self._claims) == 1 and not self._deck.doctors:
            for card in self._claims.keys() & survivors:
                self._claims[card].nights_spared += 1

    def log_weights(self, worlds: Array) -> Array:
        weights = np.zeros(len(worlds))
        if self._memories:
            deserters, named = np.transpose(sorted(self._memories))
            honest = np.where(worlds[:, named], *np.log(_DESERTER_NAMES)[::-1])
            weights += ((1 - worlds[:, deserters]) * honest).sum(axis=1)
        return weights + np.log(self._claimed(worlds) + 1e-300) if self._claims else weights

    def _claimed(self, worlds: Array) -> Array:
        """`ways[n]` weighs the claims so far, given that just `n` of them are a seeress's."""
        seeresses, innocents = self._deck.seeresses, self._deck.seats - self._deck.nightwolves
        ways = np.zeros((min(seeresses, len(self._claims)) + 1, len(worlds)))
        ways[0] = 1
        drawn = np.arange(len(ways) - 1)[:, None]
        for card, claim in self._claims.items():
            is_nightwolf = worlds[:, card] > 0
            said = {who: _said(claim, worlds, *odds) for who, odds in _SAYS_NIGHTWOLF.items()}
            true = said["seeress"] * _SEERESS_SPARED ** min(claim.nights_spared, 1)
            true *= ~is_nightwolf * (1 - worlds[:, claim.first_card])
            lying, bluffing = claim.lie * said["nightwolf"], _INNOCENT_BLUFFS * said["bluffer"]
            one_more = ways[:-1] * true * (seeresses - drawn) / (innocents - drawn)
            ways *= np.where(is_nightwolf, lying, bluffing)
            ways[1:] += one_more
        is_silent = 1 - self._seeress_lives * (1 - _SEERESS_KEEPS_QUIET)
        # Where there are several, another's claim is no reason to speak.
        total: Array = np.where(np.arange(len(ways)) == 0, is_silent, 1) @ ways
        return total


def _said(claim: _Claim, worlds: Array, of_innocent: float, of_nightwolf: float) -> Array:
    chances = np.where(worlds[:, list(claim.verdicts)], of_nightwolf, of_innocent)
    product: Array = np.where(list(claim.verdicts.values()), chances, 1 - chances).prod(axis=1)
    return product
