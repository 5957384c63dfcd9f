"""One game between bots. All of it follows from its seed."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext

from nightwolf_client.bots.bot import Bot, Whisper
from nightwolf_client.bots.steward import TURNS, Lapse, Steward
from nightwolf_client.chain.saga import Outcome
from nightwolf_client.chain.structs import HouseRules, Kind, Phase, to_seats
from nightwolf_client.errors import Refused
from nightwolf_client.record import Role
from nightwolf_client.simulation.table import Table

_UNTIMED = nullcontext()


class Match:
    """A seat that re-enters on the other side passes to that side's bot."""

    def __init__(
        self,
        seed: int,
        house: HouseRules,
        innocents: type[Bot],
        nightwolves: type[Bot],
        timer: AbstractContextManager[object] = _UNTIMED,
        report: Callable[[Lapse], object] | None = None,
    ) -> None:
        self.seed, self._lot = seed, random.Random(f"game {seed}")  # noqa: S311
        self._innocents, self._nightwolves, self._timer = innocents, nightwolves, timer
        self.table = Table(house, self._lot)
        self.lapses: list[Lapse] = []
        """The moves that were lost, unless `report` is told of them."""
        self._report = report or self.lapses.append
        self._stewards: dict[int, Steward] = {}
        self._kinds: set[Kind] = set()

    def play(self) -> Outcome:
        table = self.table
        turns: list[Callable[[], None]] = [self._play_day, self._play_night]
        while table.outcome is Outcome.UNDECIDED:
            turns[0]()
            turns.reverse()
        return table.outcome

    def _play_day(self) -> None:
        table, record = self.table, self.table.record
        table.begin_day()
        self._seat_bots()
        self._offer_reentry(record.fell_by_night)
        self._take_turns()
        if record.nominees:
            table.begin(Phase.VOTE)
            self._take_turns()
            table.reveal()
        table.end_day()

    def _play_night(self) -> None:
        table, record = self.table, self.table.record
        table.begin(Phase.DUSK)
        self._offer_reentry(record.days[-1].purged)
        table.end_dusk()
        self._seat_bots()
        for phase in (Phase.COUNCIL, Phase.HUNT):
            table.begin(phase)
            self._take_turns()
        table.end_night()

    def _seat_bots(self) -> None:
        for seat in sorted(self.table.record.returned) if self._stewards else self.table.seats:
            is_nightwolf = self.table.known[seat].role is Role.NIGHTWOLF
            kind = self._nightwolves if is_nightwolf else self._innocents
            if seat not in self._stewards or self._stewards[seat].kind is not kind:
                lot = random.Random(self._lot.getrandbits(64))  # noqa: S311
                self._stewards[seat] = Steward(kind, lot, self._timer, self._report)
                self._kinds |= self._stewards[seat].kinds

    def _offer_reentry(self, fallen: frozenset[int]) -> None:
        for seat in filter(self.table.may_reenter, sorted(fallen)):
            reenters = self._stewards[seat].reenters(self.table.view(seat))
            self.table.move(Kind.REENTER if reenters else Kind.DECLINE, seat, None)

    def _take_turns(self) -> None:
        """The seats go in a fresh order each time round, and hear those before them."""
        for turn in TURNS[self.table.record.phase]:
            if self._kinds.isdisjoint(turn):
                continue
            due = self._due(turn)
            self._lot.shuffle(order := sorted(due))
            for seat in order:
                for kind in due[seat]:
                    if kind is Kind.SPOKE:
                        self._let_speak(seat)
                    else:
                        self._let_move(seat, kind)

    def _due(self, turn: Iterable[Kind]) -> dict[int, list[Kind]]:
        """What each seat is to be asked for: what it may still do, and has a method for."""
        table, due = self.table, defaultdict(list)
        for kind in filter(self._kinds.__contains__, turn):
            if kind is Kind.SPOKE:
                able = [seat for seat in table.seats if table.channel_of(seat)]
            else:
                able = [seat for seat, legal in enumerate(table.choices(kind)) if legal]
            for seat in able:
                if kind in self._stewards[seat].kinds and kind not in table.known[seat].moves:
                    due[seat].append(kind)
        return due

    def _let_speak(self, seat: int) -> None:
        table, steward = self.table, self._stewards[seat]
        if said := steward.talk(view := table.view(seat)):
            try:
                if isinstance(said, Whisper):
                    table.say(seat, said.text, said.to)
                else:
                    table.say(seat, said)
            except Refused as refusal:
                steward.refused(Kind.SPOKE, view, refusal)

    def _let_move(self, seat: int, kind: Kind) -> None:
        table, steward = self.table, self._stewards[seat]
        legal = sorted(to_seats(table.choices(kind)[seat]))
        if choice := steward.choose(kind, table.view(seat), legal):
            table.move(kind, seat, choice.target)
