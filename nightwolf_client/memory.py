"""All that a seat has been told, and the view that follows from it."""

import time
from dataclasses import replace
from functools import cached_property

from nightwolf_client.chain import rules
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.structs import NOBODY, TARGETED, Kind, Phase, Roles, to_bits, to_seats
from nightwolf_client.chat import Cipher
from nightwolf_client.keyring import SeatKeys
from nightwolf_client.protocol import (
    CHANNELS,
    Briefing,
    Channel,
    Heard,
    Letter,
    Mined,
    Move,
    Moved,
    Push,
    Readiness,
    Seated,
)
from nightwolf_client.record import Day, Record, Role
from nightwolf_client.view import Message, Scan, View


class Memory:
    def __init__(self, deployment: Deployment, keys: SeatKeys, seated: Seated) -> None:
        self.seat = seated.seat
        self.record = Record(seated.game)
        self.cipher = Cipher(deployment, keys, seated)
        self.moves: dict[tuple[int, Kind], Move] = {}
        """The seat's own standing moves, by day and kind."""
        self._deployment = deployment
        self._pads = [bytes(32)] * self.seat + [keys.entry.pad]  # It knows no pad but its own.
        self._pack: frozenset[int] | None = None
        self._nominations: dict[int, int] = {}
        self._ready: frozenset[int] = frozenset()
        self._messages: dict[Letter, Message] = {}
        self._scans: dict[int, Scan] = {}
        self._clock_offset = 0.0
        self._view: View | None = None

    @property
    def is_dealt(self) -> bool:
        return self._pack is not None

    @property
    def view(self) -> View:
        self._view = self._view or self._look()
        return self._view

    def learn(self, push: Push) -> None:
        self._view = None
        match push:
            case Mined(now=now, logs=logs):
                self._clock_offset = now - time.time()
                before = self.record.moment
                self.record.follow(logs, now)
                if self.record.moment != before:
                    self._ready, self._nominations = frozenset(), {}
            case Briefing(sealed_pack=sealed):
                self._pack = to_seats(self.cipher.open_pack(sealed))
            case Moved(move=move, saw_nightwolf=saw_nightwolf):
                if move.seat == self.seat:
                    self.moves[move.day, move.kind] = move
                if saw_nightwolf is not None:
                    self._scans[move.day] = Scan(move.day, move.target, saw_nightwolf)
                in_discussion = (move.day, Phase.DISCUSSION) == self.record.moment
                if move.kind is Kind.NOMINATE and in_discussion:
                    self._nominations[move.seat] = move.target
            case Readiness(seats=seats):
                self._ready = frozenset(seats)
            case Heard(letter=letter, key=key):
                text = self.cipher.open(letter, key, self.record.roster)
                message = Message(letter.channel, letter.day, letter.sender, text)
                # The first delivery stands: a letter sent again neither repeats nor unsays it.
                self._messages.setdefault(letter, message)

    def members(self, channel: Channel) -> frozenset[int]:
        living = self.record.living
        return living if channel is Channel.LONGHOUSE else living & (self._pack or frozenset())

    @cached_property
    def _own_role(self) -> Roles:
        unmasked = rules.mask_roles(self._pads, self.record.masked_roles)
        return Roles(*(seats & to_bits([self.seat]) for seats in unmasked))

    def _look(self) -> View:
        record = self.record
        *earlier, today = record.days
        today = replace(today, nominations={**self._nominations, **today.nominations})
        moves: dict[Kind, int | None] = {
            kind: None if move.target == NOBODY else move.target
            for kind in TARGETED
            if (move := self.moves.get((record.day, kind)))
        }
        if self.seat in today.nominations:
            moves[Kind.NOMINATE] = today.nominations[self.seat]
        channel = CHANNELS.get(record.phase)
        return View(
            game=record.game,
            seat=self.seat,
            avatars=record.avatars,
            role=Role.of(self.seat, self._own_role),
            pack=self._pack or frozenset(),
            phase=record.phase,
            deadline=record.deadline,
            clock_offset=self._clock_offset,
            living=record.living,
            days=(*earlier, today),
            messages=tuple(self._messages.values()),
            scans=tuple(self._scans.values()),
            moves=moves,
            channel=channel if channel and self.seat in self.members(channel) else None,
            early_end=self._deployment.early_end,
            ready=self._ready,
            result=record.result,
            warnings=self._warnings(),
            _position=record.position(self._own_role),
        )

    def _warnings(self) -> tuple[str, ...]:
        days, result = self.record.days, self.record.result
        warnings = [
            f"The oracle put another answer to your scan of night {scan.day} on chain."
            for scan in self._scans.values()
            if self._answer_on_chain(days[scan.day - 1]) not in (None, scan.is_nightwolf)
        ]
        if result:
            pack = frozenset(s for s, role in enumerate(result.roles) if role is Role.NIGHTWOLF)
            if self.seat in pack and pack != self._pack:
                warnings.append("The oracle misnamed your pack.")
            warnings += (
                f"The oracle lied about your scan of night {scan.day}."
                for scan in self._scans.values()
                if scan.is_nightwolf != (scan.target in pack)
            )
        return tuple(warnings)

    def _answer_on_chain(self, day: Day) -> bool | None:
        if day.dawn is None:
            return None
        answers = to_seats(rules.mask_answers(self._pads, day.number, day.dawn.answers))
        return (self.seat in answers) != ((day.number, Kind.FEINT) in self.moves)
