"""Going through a scenario on the compiled rules alone, to learn what its lots depend on."""

from collections.abc import Iterator
from contextlib import suppress

from nightwolf_client import Refused, Role, deck_for
from nightwolf_client.chain import rules
from nightwolf_client.chain.structs import (
    NOBODY,
    ZERO,
    Comeback,
    Kind,
    SecretMove,
    Standing,
    to_bits,
    to_seats,
)
from nightwolf_client.scenario.labels import label_in_order
from nightwolf_client.scenario.lots import Catch, Lot, Return, Sealed
from nightwolf_client.scenario.script import Round, Scenario, ScenarioError

_ANY_DEAL = Sealed(ZERO, ZERO).hidden


def lots_of(scenario: Scenario) -> list[Lot]:
    """None, if it states none. Otherwise all, since each changes the odds of those after it."""
    lots: list[Lot] = []
    if any(moves.returns_as or moves.caught for moves in scenario.rounds):
        rehearsal = _Rehearsal(scenario)
        with suppress(KeyError, Refused):  # The real game says better what is wrong with a move.
            for day, moves in enumerate(scenario.rounds, 1):
                for lot in rehearsal.play(day, moves):
                    lots.append(lot)  # noqa: PERF402 - Those before a wrong move are kept.
    return lots


class _Rehearsal:
    def __init__(self, scenario: Scenario) -> None:
        players = scenario.rules.seats
        self._roles = rules.deal(_ANY_DEAL, deck_for(scenario.rules, players))
        self._seats = label_in_order({seat: Role.of(seat, self._roles) for seat in range(players)})
        self._labels = {seat: label for label, seat in self._seats.items()}
        self._living = set(range(players))
        self._fell_by_night: frozenset[int] = frozenset()

    def play(self, day: int, moves: Round) -> Iterator[Lot]:
        nominees = to_bits(map(self._seat, moves.nominate.values()))
        purge = rules.purge(self._standing, nominees, list(map(self._seat, moves.vote.values())))
        self._living.discard(purge.seat)
        bonded = set(map(self._seat, moves.reenter))
        yield from self._readmit(back := bonded & self._fell_by_night, moves)

        night = [
            SecretMove.bare(kind, self._seat(who), self._seat(whom))
            for kind, made in ((Kind.HUNT, moves.hunt), (Kind.PROTECT, moves.protect))
            for who, whom in made.items()
        ]
        dawn, _ = rules.dawn(_ANY_DEAL, self._standing, day, sorted(night))
        self._fell_by_night, hunters = to_seats(dawn.taken), []
        if dawn.caught:
            drawn = self._labels[min(to_seats(dawn.caught))]
            hunters = [who for who, prey in moves.hunt.items() if prey == moves.hunt[drawn]]
            catch = Catch(moves.caught or drawn, day, hunters)
            self._fell_by_night = frozenset([self._seat(catch.who)])
        if moves.caught and moves.caught not in hunters:
            problem = "that player did not hunt a protected player whom the pack chose (rule V3)"
            raise ScenarioError(f"round {day}, caught {moves.caught!r}: {problem}")
        if hunters:
            yield catch
        self._living -= self._fell_by_night

        if not dawn.game_over:
            yield from self._readmit(bonded & {purge.seat}, moves)
            back |= bonded & {purge.seat}
        for who in moves.returns_as:
            if self._seats.get(who) not in back:
                problem = "that player does not come back in this round (rule R1)"
                raise ScenarioError(f"round {day}, returns_as {who!r}: {problem}")

    def _readmit(self, back: set[int], moves: Round) -> list[Return]:
        pack = self._living & to_seats(self._roles.nightwolves)
        turned = {seat for seat in back if moves.returns_as.get(self._labels[seat]) == "nightwolf"}
        odds = len(self._living), len(pack)
        self._roles = rules.roles_after([], self._roles, Comeback(to_bits(back), to_bits(turned)))
        self._living |= back
        return [Return(self._labels[seat], *odds, seat in turned) for seat in sorted(back)]

    @property
    def _standing(self) -> Standing:
        return Standing(to_bits(self._living), roles=self._roles)

    def _seat(self, label: str | None) -> int:
        return NOBODY if label is None else self._seats[label]
