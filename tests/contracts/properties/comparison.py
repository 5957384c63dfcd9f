"""One seeded game, played by the model and the compiled rules side by side."""

import random
from functools import cache

from nightwolf_client.chain import rules
from nightwolf_client.chain.saga import Chapter, Outcome
from nightwolf_client.chain.structs import (
    NOBODY,
    ZERO,
    Comeback,
    Dawn,
    Deck,
    Hidden,
    Kind,
    Poll,
    Purge,
    Roles,
    SecretMove,
    Signature,
    Standing,
    to_bits,
    to_seats,
)
from nightwolf_client.record import Role
from tests.contracts.properties import model, packed
from tests.contracts.properties.crowd import Crowd, draw_terms

FACTION_BIT = 3
"""Of a pad. Each night's answer has a bit after it."""
FEATURES = {
    *("STANDARD", "STAKED", "FRIENDLY", "INNOCENTS", "NIGHTWOLVES", "TRUCE", "VOID"),
    *("ending by day", "ending by night", "six quiet turns", "no eligible survivor"),
    *("tied vote", "third nominee purged", "tied hunt", "nightwolf taken"),
    *("one of several attackers caught", "purged doctor", "several seeresses saw"),
    *("decoy hunt", "decoy scan", "decoy protect", "feint"),
    *("return at dusk", "return at dawn", "second bond", "bond after the end"),
    *("count without the returned", "idle survivor", "leftover wei"),
    *(
        f"{before} back as {after}"
        for before in ("nightwolf", "innocent", "seeress", "doctor")
        for after in ("nightwolf", "innocent")
    ),
}
"""All that a game can have in it. A sample must have each."""


def roles_of(game):
    held = dict.fromkeys(Role, 0)
    for seat, role in game.roles.items():
        held[role] |= 1 << seat
    return Roles(held[Role.NIGHTWOLF], held[Role.SEERESS], held[Role.DOCTOR])


def standing_of(game, roles=None):
    """The model's state, as the compiled rules take it."""
    today = 2 * game.day - 1
    by_day = [seat for seat, turn in game.fell_in.items() if turn == today]
    by_night = [seat for seat, turn in game.fell_in.items() if turn == today - 1]
    seats = map(to_bits, (game.living, game.returned, by_day, by_night))
    return Standing(*seats, roles or roles_of(game))


@cache
def unsigned(kind, seat, target=NOBODY):
    return SecretMove(kind, seat, target, 0, Signature(ZERO, ZERO))


def listed(moves):
    return [unsigned(kind, *move) for kind in moves for move in sorted(moves[kind].items())]


class Comparison:
    """Asserts each announcement as it is made. `seen` names what the game had in it."""

    def __init__(self, seed, compiled=packed):
        lot = self.lot = random.Random(seed)
        self._compiled = compiled
        self.mode, self.stake, self.house = draw_terms(lot)
        house, seats = self.house, range(self.house.seats)
        self.deck = Deck(
            house.seats, model.pack_size(house, house.seats), house.seeresses, house.doctors
        )
        pads = [lot.randbytes(32) for _ in range(2 * len(seats))]
        self.hidden = Hidden(lot.randbytes(32), lot.randbytes(32), pads)
        self._pads = [int.from_bytes(pads[2 * seat + 1] + pads[2 * seat]) for seat in seats]
        self.dealt = self._roles = compiled.deal(self.hidden, self.deck)
        self.game = model.Game({seat: Role.of(seat, self.dealt) for seat in seats}, set(seats))
        self.crowd = Crowd(lot, self.game, reentry=house.reentry)
        self.game.active.update(self.crowd.speakers)
        self.chapters, self.seen = [], {self.mode.name}

    def play(self):
        assert [seats.bit_count() for seats in roles_of(self.game)] == list(self.deck[1:])
        while not self.game.is_over:
            self.chapters.append(self._day_and_night())
        self._payment()
        return self

    def _day_and_night(self):
        game, crowd = self.game, self.crowd
        protections = crowd.protections()
        poll, purge = self._vote()
        bonds = crowd.bonds()
        dusk = Comeback() if game.is_over else self._dusk(bonds)
        if game.is_over:
            self.seen.add("ending by day")
            return Chapter(poll, purge, dusk, Dawn(), [])
        return Chapter(poll, purge, dusk, *self._night(crowd.night_moves(protections, bonds)))

    def _vote(self):
        game, nominations = self.game, self.crowd.nominations()
        if not (nominees := set(nominations.values())):
            return Poll(), Purge()
        ballots = self.crowd.ballots(nominees)
        choices = list(ballots.values())
        told = self._compiled.purge(self._standing(), to_bits(nominees), choices)

        game.active.update(nominations, ballots)
        expected, seat = Purge(), model.purged(nominees, choices)
        if seat != NOBODY:
            game.eliminate(seat)
            expected = Purge(seat, game.roles[seat] is Role.NIGHTWOLF, *game.census(), game.is_over)
        assert told == expected

        top = model.leaders({nominee: choices.count(nominee) for nominee in nominees})
        self._note("tied vote", len(top) > 1 and seat == NOBODY)
        self._note("third nominee purged", len(top) > 1 and seat != NOBODY)
        self._note("count without the returned", seat != NOBODY and game.living & game.returned)
        return Poll(to_bits(nominations), to_bits(ballots)), told

    def _dusk(self, bonds):
        told = self._compiled.dusk(self.hidden, self._standing(), listed({Kind.REENTER: bonds}))
        self._note("return at dusk", told.seats)
        self._end_turn(told, bonds)
        return told

    def _night(self, moves):
        game, saga = self.game, listed(moves)
        told, actors = self._compiled.dawn(self.hidden, self._standing(), game.day, saga)

        night, caught = game.night(moves), to_seats(told.caught)
        assert told.taken == to_bits(night.taken)
        assert caught <= night.attackers
        assert len(caught) == min(1, len(night.attackers))
        answers = night.saw_nightwolf ^ moves[Kind.FEINT].keys()
        assert told.answers == to_bits(answers ^ self._masked(game.living, FACTION_BIT + game.day))
        assert actors == to_bits(night.actors)

        self._note_night(night, moves)
        game.active |= night.actors
        for seat in night.taken | caught:
            game.eliminate(seat)
        assert told.game_over == game.is_over
        self._note("ending by night", game.is_over)
        self._note("return at dawn", told.comeback.seats)
        self._end_turn(told.comeback, moves[Kind.REENTER])
        return told, saga

    def _end_turn(self, told, bonds):
        game, returning = self.game, self.game.returning(bonds)
        assert told.seats == to_bits(returning)
        turned = to_seats(told.factions) ^ self._masked(returning, FACTION_BIT)
        assert turned <= returning

        for seat in returning:
            self.seen.add(
                f"{game.roles[seat]} back as {'nightwolf' if seat in turned else 'innocent'}"
            )
        due = {seat for seat in bonds if game.fell_in[seat] == game.turn - 1}
        self._note("second bond", due & game.returned)
        self._note("bond after the end", due - game.returned and game.is_over)
        game.end_turn(returning, turned)
        if returning:
            self._roles = roles_of(game)

    def _payment(self):
        game = self.game
        self.seen.add(game.outcome.name)
        self._note("six quiet turns", game.ending is Outcome.VOID)
        self._note("no eligible survivor", game.ending is not game.outcome)
        if game.winners:
            terms = self.mode, self.stake, self.house.seats, len(game.returned)
            award, developers_part = model.division(*terms)
            assert rules.divide(*terms) == (award, developers_part)
            shares = model.shares(award, len(game.winners))
            assert list(rules.shares(award, len(game.winners))) == shares
            self._note("leftover wei", shares[0] != shares[-1])
            self._note("idle survivor", game.living - game.winners)

    def _standing(self):
        return standing_of(self.game, self._roles)

    def _masked(self, seats, bit):
        return {seat for seat in seats if self._pads[seat] >> bit & 1}

    def _note(self, feature, is_there):
        if is_there:
            self.seen.add(feature)

    def _note_night(self, night, moves):
        hunts = moves[Kind.HUNT]
        prey = {hunts[seat] for seat in night.actors & hunts.keys()} - {NOBODY}
        self._note("tied hunt", prey and not night.taken and not night.attackers)
        self._note("nightwolf taken", night.taken & self.game.pack)
        self._note("one of several attackers caught", len(night.attackers) > 1)
        self._note("several seeresses saw", len(night.saw_nightwolf) > 1)
        self._note("purged doctor", moves[Kind.PROTECT].keys() - self.game.living)
        self._note("feint", moves[Kind.FEINT])
        for kind in model.GIFTS:
            self._note(f"decoy {kind.name.lower()}", moves[kind].keys() - night.actors)
