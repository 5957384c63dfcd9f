"""Seeded house rules, and players who move at random."""

from nightwolf_client.chain import rules
from nightwolf_client.chain.structs import NOBODY, SECRET, Kind, Mode
from tests.contracts.properties import model

SIZES = range(7, 65)


def draw_terms(lot):
    """A mode, its stake and its rules. Small tables are the likelier, as they reach more edges."""
    [mode] = lot.choices((Mode.STANDARD, Mode.STAKED, Mode.FRIENDLY), weights=(1, 1, 8))
    if mode is not Mode.FRIENDLY:
        stake = lot.randrange(model.TOKEN, 100 * model.TOKEN) if mode is Mode.STAKED else 0
        return mode, stake, rules.standard()
    [seats] = lot.choices(SIZES, weights=[1 / size**2 for size in SIZES])
    house = rules.standard()._replace(
        seats=seats,
        nightwolves=lot.choice((0, lot.randint(1, (seats - 1) // 2))),
        reentry=lot.random() < 0.7,
    )
    innocents = seats - model.pack_size(house, seats)
    gifted = lot.randint(0, lot.choice((3, 3, innocents)))
    doctors = lot.randint(0, gifted)
    return mode, 0, house._replace(seeresses=gifted - doctors, doctors=doctors)


class Crowd:
    """Each table has its own temper. Its moves are those that a relay would take."""

    def __init__(self, lot, game, *, reentry):
        self._lot, self._game = lot, game
        idleness = lot.choice((0, 0, 0, 0.1, 0.3, 0.85))
        self._awake = {seat for seat in game.roles if lot.random() >= idleness}
        self._zeal = lot.choice((0.5, 0.9, 1))
        self._guile = lot.choice((0, 0, 0.15))
        self._stubbornness = lot.choice((0.2, 0.6, 1)) if reentry else 0
        self.speakers = self._some(sorted(game.roles), lot.choice((0, 0, 0.2)))

    def nominations(self):
        if self._game.day == 1:
            return {}
        suspects, nominators = self._suspects(), self._movers(self._game.living)
        return {seat: self._pick(suspects) for seat in nominators[: self._pick((0, 1, 2, 3, 3, 5))]}

    def ballots(self, nominees):
        choices = [*sorted(nominees) * 2, NOBODY]
        return {seat: self._pick(choices) for seat in self._movers(self._game.living)}

    def bonds(self):
        """From those who may post one, and a few that must come to nothing."""
        game = self._game
        entitled = [seat for seat in game.fell_in if game.may_post_bond(seat)]
        hopeful = self._some(list(game.fell_in), self._guile) if self._stubbornness else []
        return dict.fromkeys(self._some(entitled, self._stubbornness) + hopeful, NOBODY)

    def protections(self):
        living = sorted(self._game.living)
        return {seat: self._pick(living) for seat in self._actors(Kind.PROTECT)}

    def night_moves(self, protections, bonds):
        living, suspects = sorted(self._game.living), self._suspects()
        marked = [self._pick(suspects), self._pick([*suspects, NOBODY])]
        if wards := [ward for ward in protections.values() if ward in self._game.living]:
            marked.append(self._pick(wards))
        hunts = {seat: self._pick(marked) for seat in self._actors(Kind.HUNT)}
        looks = {seat: self._pick(living) for seat in self._actors(Kind.SCAN)}
        scans = {seat: target for seat, target in looks.items() if target != seat}
        feints = dict.fromkeys(self._some(living, self._guile), NOBODY)
        return dict(zip(SECRET, (hunts, scans, feints, protections, bonds), strict=True))

    def _suspects(self):
        return sorted(self._game.living)

    def _actors(self, kind):
        """Those with the role for such a move, and decoys without it."""
        game, role = self._game, model.GIFTS[kind]
        gifted = {seat for seat in game.living if game.roles[seat] is role}
        return self._movers(gifted) + self._some(sorted(game.living - gifted), self._guile)

    def _movers(self, seats):
        return self._some(sorted(seats & self._awake), self._zeal)

    def _some(self, seats, odds):
        return [seat for seat in seats if self._lot.random() < odds] if odds else []

    def _pick(self, choices):
        return choices[int(self._lot.random() * len(choices))]


class Mob(Crowd):
    """It mostly turns on one nightwolf, which keeps a game on chain short."""

    def _suspects(self):
        return [min(self._game.pack)] if self._lot.random() < 0.85 else super()._suspects()
