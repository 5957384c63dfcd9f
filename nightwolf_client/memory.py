"""All that a seat has been told, and the view that follows from it."""

from contextlib import suppress
from functools import cache, partial

from nightwolf_client.chain import rules
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.structs import (
    DECISIONS,
    NOBODY,
    TARGETED,
    ZERO,
    Kind,
    Position,
    Roles,
    to_bits,
    to_seats,
)
from nightwolf_client.channels import CHANNELS, listeners
from nightwolf_client.chat import Cipher
from nightwolf_client.errors import Refused
from nightwolf_client.keyring import Keyring, SeatKeys
from nightwolf_client.protocol import (
    Briefing,
    Channel,
    Declined,
    Haste,
    Heard,
    Letter,
    Move,
    Moved,
    Push,
    Receipted,
    Seated,
)
from nightwolf_client.record import Day, Record, Result, Role
from nightwolf_client.view import Message, Scan, View
from nightwolf_client.witness import Witness


class Memory(Witness):
    def __init__(
        self, deployment: Deployment, keyring: Keyring, keys: SeatKeys, seated: Seated
    ) -> None:
        super().__init__(deployment, Record(seated.game, seated.names))
        self.seat = seated.seat
        self.cipher = Cipher(deployment, keys, seated)
        self.moves: dict[tuple[int, Kind], Move] = {}
        """The seat's own standing moves, by day and kind."""
        self._keyring, self._terms = keyring, keys.entry.terms
        self._pads = (ZERO, ZERO) * self.seat + keys.entry.ticket.pad  # It knows only its own.
        self._unmask = cache(partial(rules.mask_answers, self._pads))
        self._pack: frozenset[int] | None = None
        self._messages: dict[Letter, Message] = {}
        self._scans: dict[int, Scan] = {}
        self._haste = Haste()
        self._view: View | None = None

    @property
    def is_dealt(self) -> bool:
        return self._pack is not None

    @property
    def view(self) -> View:
        self._view = self._view or self._look()
        return self._view

    @property
    def position(self) -> Position:
        own = Roles(*(seats & to_bits([self.seat]) for seats in self.record.roles(self._pads)))
        return self.record.position(own, reentry=self._terms.allow_reentry(self.record.rules))

    def learn(self, push: Push) -> None:
        self._view = None
        super().learn(push)
        match push:
            case Briefing(sealed_pack=sealed):
                self._pack = to_seats(self.cipher.open_pack(sealed))
            case Moved(receipted=receipted, saw_nightwolf=saw_nightwolf):
                move = receipted.move
                if move.seat == self.seat and self._is_good(receipted):
                    self._keyring.save_receipt(receipted)
                    self.note(move)
                if saw_nightwolf is not None:
                    self._scans[move.day] = Scan(move.day, move.target, saw_nightwolf)
            case Declined(move=move):
                self.note(move)
            case Haste():
                self._haste = push
            case Heard(letter=letter, key=key):
                text, exhibit = self.cipher.open(letter, key, self.record.roster)
                to = letter.to if letter.channel is Channel.WHISPER else None
                message = Message(letter.channel, letter.day, letter.sender, text, to, exhibit)
                # The first delivery stands: a letter sent again neither repeats nor unsays it.
                self._messages.setdefault(letter, message)

    def note(self, move: Move) -> None:
        """One of the seat's own moves, by either route."""
        standing = self.moves.get((move.day, move.kind), move)
        self.moves[move.day, move.kind] = max(move, standing, key=lambda each: each.number)
        self._view = None

    def next_number(self, kind: Kind) -> int:
        if not kind.is_numbered:
            return 0
        last = self.moves.get((self.record.day, kind))
        posted = self.record.posted.get(self.seat, -1) if kind is Kind.VOTE else -1
        return max(last.number if last else -1, posted) + 1

    def listeners(self, channel: Channel, to: int = NOBODY) -> frozenset[int]:
        return listeners(self.record, self._pack or frozenset(), channel, self.seat, to)

    def _is_good(self, receipted: Receipted) -> bool:
        with suppress(Refused):
            is_ours = receipted.move.game == self.record.game
            return is_ours and receipted.issuer(self._deployment) == self.record.oracle
        return False

    def _look(self) -> View:
        record, position, public = self.record, self.position, self.public_view()
        moves = self._targets(record.day)
        if self.seat in public.today.nominations:
            moves[Kind.NOMINATE] = public.today.nominations[self.seat]
        decisions = (kind for _, kind in self.moves if kind in DECISIONS)
        return View(
            **vars(public),
            seat=self.seat,
            role=Role.of(self.seat, position.standing.roles),
            pack=self._pack or frozenset(),
            messages=tuple(self._messages.values()),
            scans=tuple(self._scans.values()),
            moves=moves,
            last_moves=self._targets(record.day - 1),
            on_chain=frozenset(filter(self._is_on_chain, moves)),
            decision=None if self.seat in record.returned else next(decisions, None),
            channel=self._channel(),
            is_hurried=self._haste.is_on,
            warnings=self._warnings(),
            _position=position,
            _is_skip_offered=self._haste.is_offered,
        )

    def _targets(self, day: int) -> dict[Kind, int | None]:
        return {
            kind: None if move.target == NOBODY else move.target
            for kind in TARGETED
            if (move := self.moves.get((day, kind)))
        }

    def _is_on_chain(self, kind: Kind) -> bool:
        """Of one of today's moves. A ballot on chain does not count once it has been replaced."""
        record, today = self.record, self.record.days[-1]
        if kind is Kind.NOMINATE:
            return self.seat in today.nominations
        if kind is Kind.VOTE:
            is_posted = record.posted.get(self.seat, -1) >= self.moves[record.day, kind].number
            return is_posted or self.seat in to_seats(today.poll.voters & ~today.poll.posted)
        return today.dawn is not None

    def _channel(self) -> Channel | None:
        with suppress(Refused):
            channel = CHANNELS.get(self.record.phase)
            return channel if channel and self.listeners(channel) else None
        return None

    def _warnings(self) -> tuple[str, ...]:
        record, result = self.record, self.record.result
        warnings = [
            f"The oracle put another answer to your scan of night {scan.day} on chain."
            for scan in self._scans.values()
            if self._answer_on_chain(record.days[scan.day - 1]) not in (None, scan.is_nightwolf)
        ]
        if result and result.roles:
            told = self._pack or frozenset()
            # A nightwolf knows the living pack of the last deal or re-entry that it lived to see.
            era = max(n for n, each in enumerate(record.eras) if self.seat in each.living)
            living = record.eras[era].living
            pack = self._nightwolves(result, era) & living
            if self.seat in pack and pack != told & living:
                warnings.append("The oracle misnamed your pack.")
            warnings += (
                f"The oracle lied about your scan of night {scan.day}."
                for scan in self._scans.values()
                if scan.is_nightwolf
                != (scan.target in self._nightwolves(result, record.era_of(scan.day)))
            )
        return tuple(warnings)

    def _nightwolves(self, result: Result, era: int) -> frozenset[int]:
        back = (
            seat for each in self.record.eras[: era + 1] for seat in to_seats(each.comeback.seats)
        )
        roles = dict(enumerate(result.roles)) | {seat: result.returns[seat] for seat in back}
        return frozenset(seat for seat, role in roles.items() if role is Role.NIGHTWOLF)

    def _answer_on_chain(self, day: Day) -> bool | None:
        if day.dawn is None:
            return None
        answers = to_seats(self._unmask(day.number, day.dawn.answers))
        return (self.seat in answers) != ((day.number, Kind.FEINT) in self.moves)
