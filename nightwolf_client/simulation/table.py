"""One game's state, and each seat's view of it. The compiled rules decide all that happens."""

from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from nightwolf_client import avatars
from nightwolf_client.bots import names
from nightwolf_client.chain import rules
from nightwolf_client.chain.saga import Outcome
from nightwolf_client.chain.structs import (
    DECISIONS,
    NOBODY,
    SECRET,
    Comeback,
    Dawn,
    Hidden,
    HouseRules,
    Kind,
    Mode,
    Phase,
    Position,
    Roles,
    SecretMove,
    Standing,
    to_bits,
    to_seats,
)
from nightwolf_client.channels import CHANNELS, listeners
from nightwolf_client.chat import as_said
from nightwolf_client.protocol import Channel
from nightwolf_client.record import Day, Record, Role
from nightwolf_client.simulation.sharing import Fixed, amended
from nightwolf_client.view import Message, Scan, View

_deck = lru_cache(rules.deck)


class Played(NamedTuple):
    day: int
    kind: Kind
    seat: int
    target: int | None


class Knowledge:
    """What one seat knows beyond the public record."""

    def __init__(self) -> None:
        self.role, self.roles = Role.INNOCENT, Roles()
        self.pack: frozenset[int] = frozenset()
        self.messages: tuple[Message, ...] = ()
        self.scans: tuple[Scan, ...] = ()
        self.moves: dict[Kind, int | None] = {}
        self.last_moves: dict[Kind, int | None] = {}
        self.decision: Kind | None = None


class Table:
    def __init__(self, house: HouseRules, lot: Random) -> None:
        self.seats = range(house.seats)
        pool = (*avatars.NAMES, *names.NAMES)[: max(house.seats, len(avatars.NAMES))]
        standard = rules.standard()._replace(reentry=house.reentry)
        is_standard = house._replace(early_end=standard.early_end) == standard
        self.record = Record(
            game=lot.getrandbits(48) + 1,
            avatars=tuple(lot.sample(pool, house.seats)),
            rules=standard if is_standard else house,
            mode=Mode.STANDARD if is_standard else Mode.FRIENDLY,
            roster=("",) * house.seats,
            living=frozenset(self.seats),
        )
        # With no pads nothing is masked, so what the rules announce is blanked before it is shown.
        self._hidden = Hidden(lot.randbytes(32), lot.randbytes(32), [])
        self.dealt = self.roles = rules.deal(self._hidden, _deck(house, house.seats))
        self.known = [Knowledge() for _ in self.seats]
        self.doings: list[tuple[Phase, Played | Message]] = []
        """Every move and message, in order."""
        self.outcome = Outcome.UNDECIDED
        self.winners: frozenset[int] = frozenset()
        self._secret_moves: list[SecretMove] = []
        self._eligible = self._quiet_turns = 0
        self._blank = _blank_view(self.record)
        self._tell_roles()

    @property
    def played(self) -> list[Played]:
        return [doing for _, doing in self.doings if isinstance(doing, Played)]

    @property
    def messages(self) -> list[Message]:
        return [doing for _, doing in self.doings if isinstance(doing, Message)]

    # What a seat sees and does

    def choices(self, kind: Kind) -> list[int]:
        """For each seat, as bits. They hold until the phase ends, or the seat has so moved."""
        if kind not in self._choices:
            self._choices[kind] = rules.all_choices(self._position, kind, len(self.seats))
        return self._choices[kind]

    def channel_of(self, seat: int) -> Channel | None:
        if (channel := CHANNELS.get(self.record.phase)) is None or seat not in self.record.living:
            return None
        return channel if channel is Channel.LONGHOUSE or seat in self.known[seat].pack else None

    def may_reenter(self, seat: int) -> bool:
        if not self.record.rules.reentry or self.known[seat].decision:
            return False
        return rules.objection(self._position, Kind.REENTER, seat, NOBODY) is None

    def view(self, seat: int) -> View:
        known, record = self.known[seat], self.record
        if known.roles not in self._seen_with:
            *public, standing = self._position
            seen = Standing._make([*standing[:-1], known.roles])
            self._seen_with[known.roles] = Position._make([*public, seen])
        return amended(
            self._blank,
            phase=record.phase,
            living=record.living,
            returned=record.returned,
            days=record.days,
            seat=seat,
            role=known.role,
            pack=known.pack,
            messages=known.messages,
            scans=known.scans,
            moves=known.moves.copy(),
            last_moves=known.last_moves.copy(),
            decision=known.decision,
            channel=self.channel_of(seat),
            _position=self._seen_with[known.roles],
        )

    def say(self, seat: int, text: str, to: int | None = None) -> None:
        """Raises `Refused` as the relay would."""
        record = self.record
        channel = CHANNELS[record.phase] if to is None else Channel.WHISPER
        hearers = listeners(record, self.known[seat].pack, channel, seat, to or 0)
        message = Message(channel, record.day, seat, as_said(text), to)
        self.doings.append((record.phase, message))
        for hearer in hearers:
            self.known[hearer].messages += (message,)
        if channel is Channel.LONGHOUSE:
            self._eligible |= 1 << seat

    def move(self, kind: Kind, seat: int, target: int | None) -> None:
        """One of the seat's `choices`, an abstention, or its decision on re-entry."""
        known, record = self.known[seat], self.record
        self.doings.append((record.phase, Played(record.day, kind, seat, target)))
        if kind in DECISIONS:
            known.decision = kind
        else:
            known.moves[kind] = target
        if kind in SECRET:
            named = NOBODY if target is None else target
            self._secret_moves.append(SecretMove.bare(kind, seat, named))
        elif kind is not Kind.DECLINE:
            self._eligible |= 1 << seat
        if kind is Kind.NOMINATE:
            self._amend(nominations=Fixed({**record.days[-1].nominations, seat: target}))
        elif kind is Kind.SCAN and target is not None:
            known.scans += (Scan(record.day, target, rules.scan(self.roles, target)),)

    # The course of a day and its night

    def begin_day(self) -> None:
        self.record.days += (Day(self.record.day + 1, Fixed({})),)
        self._secret_moves = []
        for known in self.known:
            known.last_moves, known.moves = known.moves, {}
        self.begin(Phase.DISCUSSION)

    def begin(self, phase: Phase) -> None:
        record = self.record
        record.phase = phase
        self._position = record.position(self.roles, reentry=record.rules.reentry)
        self._choices: dict[Kind, list[int]] = {}
        self._seen_with: dict[Roles, Position] = {}

    def reveal(self) -> None:
        ballots = {
            seat: self.known[seat].moves.get(Kind.VOTE) for seat in sorted(self.record.living)
        }
        cast = [target for target in ballots.values() if target is not None]
        purge = rules.purge(self._position.standing, self._position.nominees, cast)
        self._amend(ballots=Fixed(ballots), purge=None if purge.seat == NOBODY else purge)
        self.record.living -= {purge.seat}

    def end_day(self) -> None:
        today = self.record.days[-1]
        self._end_turn(has_fallen=bool(today.purge), is_decisive=today.is_decisive)

    def end_dusk(self) -> None:
        if any(move.kind is Kind.REENTER for move in self._secret_moves):
            back = rules.dusk(self._hidden, self._position.standing, self._sorted_moves())
            self._amend(dusk=self._readmit(back))

    def end_night(self) -> None:
        record, standing = self.record, self._position.standing
        told, active = rules.dawn(self._hidden, standing, record.day, self._sorted_moves())
        self._eligible |= active
        record.living -= to_seats(fallen := told.taken | told.caught)
        back = self._readmit(told.comeback)
        self._amend(dawn=Dawn(told.taken, told.caught, game_over=told.game_over, comeback=back))
        self._end_turn(has_fallen=bool(fallen), is_decisive=told.game_over)

    def _end_turn(self, *, has_fallen: bool, is_decisive: bool) -> None:
        self._quiet_turns = 0 if has_fallen else self._quiet_turns + 1
        if is_decisive or not has_fallen:
            standing = Standing(to_bits(self.record.living), roles=self.roles)
            self.outcome, self.winners = rules.ending(standing, self._eligible, self._quiet_turns)

    def _readmit(self, comeback: Comeback) -> Comeback:
        """Gives what the table is told of it."""
        if back := to_seats(comeback.seats):
            self.roles = rules.roles_after([], self.roles, comeback)
            self.record.living |= back
            self.record.returned |= back
            for seat in back:
                self.known[seat].decision = None
            self._tell_roles()
        return Comeback(comeback.seats)

    def _tell_roles(self) -> None:
        """Only the living pack learns who joins or leaves it (S1, R4)."""
        living = self.record.living
        pack = to_seats(self.roles.nightwolves) & living
        for seat in living:
            known = self.known[seat]
            known.role = Role.of(seat, self.roles)
            known.roles = Roles(*(seats & 1 << seat for seats in self.roles))
            known.pack = known.pack - living | pack if seat in pack else frozenset()

    def _sorted_moves(self) -> list[SecretMove]:
        return sorted(self._secret_moves)

    def _amend(self, **changes: Any) -> None:
        *earlier, today = self.record.days
        self.record.days = (*earlier, amended(today, **changes))


def _blank_view(record: Record) -> View:
    """It has what never changes. There is no clock, chain or server here."""
    return View(
        game=record.game,
        mode=record.mode,
        stake=0,
        rules=record.rules,
        avatars=record.avatars,
        phase=record.phase,
        deadline=0,
        clock_offset=0.0,
        living=record.living,
        returned=record.returned,
        days=(),
        early_end=False,
        ready=frozenset(),
        result=None,
        seat=NOBODY,
        role=Role.INNOCENT,
        pack=frozenset(),
        messages=(),
        scans=(),
        moves={},
        last_moves={},
        on_chain=frozenset(),
        decision=None,
        channel=None,
        is_hurried=False,
        warnings=(),
        _position=record.position(Roles(), reentry=record.rules.reentry),
        _is_skip_offered=False,
    )
