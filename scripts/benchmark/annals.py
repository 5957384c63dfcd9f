"""A long past that nobody played: the logs of profiles, games, cases and tournaments."""

import itertools
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from eth_abi import abi

from nightwolf_client import ONE_TOKEN, Mode, Outcome
from nightwolf_client.chain import rules
from nightwolf_client.chain.contracts import CONTRACTS
from nightwolf_client.chain.court import Payout, Ruling
from nightwolf_client.chain.saga import Verdict
from nightwolf_client.chain.structs import ZERO, Roles, to_bits
from nightwolf_client.chain.tournaments import POINT

FIRST_ID = 1_000
"""Of a game or a tournament. Those below it are left for real ones."""
_SEATS, _PLAINTIFF, _JURY, _OPEN_CASES = 13, 12, 5, 30
_GAMES_PER_CASE, _GAMES_PER_TOURNAMENT = 10, 50
_EVENTS = {
    name: (topic, types) for c in CONTRACTS.values() for topic, (name, types) in c.events.items()
}


class Log(NamedTuple):
    topics: tuple[bytes, bytes]
    data: bytes
    time: int


class Annals:
    """The first of the `wallets` plays in half of all games, and the first five are the jury."""

    def __init__(self, wallets: Sequence[str], games: int, now: int) -> None:
        self.wallets, self._count, self._now = wallets, games, now
        self.games: list[int] = []
        self.cases: list[int] = []
        """Their games."""
        self.tournaments: list[int] = []
        self._chance, self._time = Random(games), now - 600 * (games + 1_000)  # noqa: S311
        self._zeal = list(itertools.accumulate(1 / (n + 50) for n in range(len(wallets))))

    def sign_ups(self, wallets: Sequence[str]) -> Iterator[Log]:
        for number, wallet in enumerate(wallets):
            yield self._log("SignedUp", int(wallet, 16), f"Guðrún of Farm {number}", wallet)

    def play(self) -> Iterator[Log]:
        for turn in itertools.count():
            if (left := self._count - len(self.games)) <= 0:
                return
            entrants = 169 if turn == 0 else self._chance.choice([13, 26, 39])
            if turn % _GAMES_PER_TOURNAMENT == 0 and left > 3 * entrants // _SEATS:
                yield from self._tournament(entrants)
                yield from self._announce(
                    self._now + self._chance.randint(3_600, 10**6), self._draw(20)
                )
            else:
                mode = self._chance.choice([Mode.STANDARD] * 3 + [Mode.STAKED, Mode.FRIENDLY])
                is_disputed = turn % _GAMES_PER_CASE == 1
                yield from self._game(mode, self._draw(_SEATS), is_disputed=is_disputed)

    def _draw(self, count: int) -> list[str]:
        drawn = dict.fromkeys(self.wallets[: self._chance.randrange(2)])
        while len(drawn) < count:
            drawn[self._chance.choices(self.wallets, cum_weights=self._zeal)[0]] = None
        return self._chance.sample(list(drawn), count)

    def _game(self, mode: Mode, players: list[str], *, is_disputed: bool = False) -> Iterator[Log]:
        self.games.append(game := FIRST_ID + len(self.games))
        self._time += 600
        outcome, winners = self._chance.choice(
            [(Outcome.INNOCENTS, [4, 7, 9]), (Outcome.NIGHTWOLVES, [0, 2]), (Outcome.TRUCE, [1, 5])]
        )
        verdict = Verdict(
            outcome=outcome,
            mode=mode,
            stake=ONE_TOKEN * (mode in (Mode.STAKED, Mode.TOURNAMENT)),
            roles=Roles(to_bits(range(4)), to_bits([4])),
            returned=0,
            turned=0,
            players=players,
            winners=to_bits(winners),
            eligible=to_bits(range(_SEATS)),
            opened_at=self._time,
            transcript=ZERO,
        )
        yield self._log("GameSettled", game, verdict)
        if is_disputed:
            yield from self._sue(game, accused=winners[0])
        yield self._log("GamePaid", game, rules.divide(mode, verdict.stake, _SEATS, 0)[0])
        if is_disputed and self._count - len(self.games) > _OPEN_CASES * _GAMES_PER_CASE:
            yield from self._judge(game, players, accused=winners[0])

    def _sue(self, game: int, accused: int) -> Iterator[Log]:
        self.cases.append(game)
        plea = "He sold his vote. " * 40, [(1, accused, "I sold my vote", (ZERO, ZERO))] * 3
        yield self._log("CaseFiled", game, _PLAINTIFF, 1 << accused, plea, [31])
        yield self._log("JuryDrawn", game, _PLAINTIFF, self.wallets[:_JURY], self._time)
        yield self._log("Replied", game, _PLAINTIFF, accused, plea)

    def _judge(self, game: int, players: Sequence[str], accused: int) -> Iterator[Log]:
        for juror in range(_JURY):
            yield self._log("JurorSealed", game, _PLAINTIFF, juror)
            yield self._log("JurorOpened", game, _PLAINTIFF, juror, 50)
        yield self._log("CaseClosed", game, _PLAINTIFF, Ruling.DECIDED, 50)
        paid = [(Payout.FEE, juror) for juror in self.wallets[:_JURY]]
        paid += [
            (Payout.AWARD if s == accused else Payout.RELIEF, w) for s, w in enumerate(players)
        ]
        for payout, wallet in (*paid, (Payout.BOND, players[_PLAINTIFF])):
            yield self._log("CasePaid", game, _PLAINTIFF, payout, wallet, ONE_TOKEN // 5)

    def _announce(self, start: int, entrants: Sequence[str]) -> Iterator[Log]:
        self.tournaments.append(number := FIRST_ID + len(self.tournaments))
        plan, name = (ONE_TOKEN, 2, start, 600), f"The Yule Cup, number {number}"
        yield self._log("TournamentCreated", number, self.wallets[1], name, plan)
        for wallet in entrants:
            yield self._log("Entered", number, wallet)

    def _tournament(self, count: int) -> Iterator[Log]:
        yield from self._announce(self._time + 1, entrants := self._draw(count))
        number = self.tournaments[-1]
        for round_, seated in enumerate((count, count, _SEATS), 1):
            self._chance.shuffle(entrants)
            for first in range(0, seated, _SEATS):
                yield self._log("TableOpened", number, round_, FIRST_ID + len(self.games))
                yield from self._game(Mode.TOURNAMENT, entrants[first : first + _SEATS])
                for wallet in entrants[first : first + _SEATS] if round_ < 3 else ():
                    yield self._log(
                        "Scored", number, round_, wallet, self._chance.randrange(5) * POINT
                    )
            if round_ < 3:
                yield self._log("RoundEnded", number, round_, self._time)
        yield self._log("Crowned", number, self.games[-1], entrants[0])

    def _log(self, name: str, subject: int, *values: object) -> Log:
        topic, types = _EVENTS[name]
        return Log((topic, subject.to_bytes(32)), abi.encode(types, values), self._time)
