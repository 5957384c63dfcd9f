"""The keeper of one game's secrets, and the transaction that each phase needs from it."""

from functools import cached_property
from typing import NamedTuple

from nightwolf_client.chain import rules
from nightwolf_client.chain.structs import (
    Kind,
    Marker,
    Night,
    NightMove,
    Nomination,
    Opening,
    Phase,
    Roles,
    SealedBallot,
    Secrets,
    Signature,
    to_bits,
)
from nightwolf_client.protocol import Move
from nightwolf_client.record import Record
from nightwolf_client.server.store import StoredGame


class Call(NamedTuple):
    """A function of the game contract, and its arguments after the game's id."""

    function: str
    arguments: tuple[object, ...] = ()


class Oracle:
    def __init__(self, game: StoredGame, record: Record) -> None:
        self._game, self._record = game, record
        self._tickets = [sitter.entry.ticket for sitter in game.sitters]
        self._roster = b"".join(bytes.fromhex(s.entry.seat_address[2:]) for s in game.sitters)
        self._pads = [ticket.pad for ticket in self._tickets]
        self._moves: dict[tuple[int, Kind], dict[int, Move]] = {}

    @cached_property
    def roles(self) -> Roles:
        """Not to be asked for before the game has opened."""
        return rules.deal(self._game.secret, self._record.block_hash)

    def moves(self, kind: Kind, day: int) -> dict[int, Move]:
        """The moves that stand, by seat."""
        return self._moves.setdefault((day, kind), {})

    def hold(self, move: Move) -> None:
        self.moves(move.kind, move.day)[move.seat] = move

    def readies(self) -> dict[int, Move]:
        """The moves of the seats that are ready to leave the current phase."""
        today = self.moves(Kind.READY, self._record.day)
        return {
            seat: move for seat, move in sorted(today.items()) if move.phase == self._record.phase
        }

    @property
    def is_everyone_ready(self) -> bool:
        return bool(self._record.living) and self.readies().keys() == self._record.living

    def end_early(self) -> Call:
        """The call that brings the deadline forward, once everyone is ready (T4)."""
        return Call("endEarly", (self._roster, [_signature(m) for m in self.readies().values()]))

    def next_call(self) -> Call:
        """The call that moves the game on, once its deadline has come."""
        return {
            Phase.UNOPENED: self._open,
            Phase.DEAL: self._deal,
            Phase.DISCUSSION: self._close_discussion,
            Phase.VOTE: self._close_vote,
            Phase.REVEAL: self._reveal,
            Phase.HUNT: self._close_hunt,
            Phase.ENDED: self._settle,
            Phase.SETTLED: self._finalize,
        }[self._record.phase]()

    def _open(self) -> Call:
        return Call("open", (self._roster, rules.commitment(self._game.secret, self._tickets)))

    def _deal(self) -> Call:
        return Call("deal", (self._record.block_hash, rules.mask_roles(self._pads, self.roles)))

    def _close_discussion(self) -> Call:
        moves = self.moves(Kind.NOMINATE, self._record.day).values()
        nominations = [Nomination(move.seat, move.target, _signature(move)) for move in moves]
        return Call("closeDiscussion", (self._roster if moves else b"", nominations))

    def _close_vote(self) -> Call:
        ballots = [
            SealedBallot(m.seat, m.number, m.commitment, _signature(m)) for m in self._ballots()
        ]
        return Call("closeVote", (self._roster, ballots))

    def _reveal(self) -> Call:
        record = self._record
        openings = [
            Opening(m.seat, m.target, m.salt) for m in self._ballots() if m.seat in record.relayed
        ]
        choices = [*(opening.choice for opening in openings), *record.opened.values()]
        living, nominees = to_bits(record.living), to_bits(record.nominees)
        return Call(
            "reveal", (openings, rules.purge(living, self.roles.nightwolves, nominees, choices))
        )

    def _close_hunt(self) -> Call:
        day, living = self._record.day, to_bits(self._record.living)
        dawn = rules.dawn(self._game.secret, self._pads, self.roles, day, living, self._night(day))
        return Call("closeHunt", (dawn,))

    def _settle(self) -> Call:
        record = self._record
        told = record.announcements
        nights = [Night(self._night(day + 1)) for day in range(len(told.dawns))]
        by_night = (move for night in nights for move in night.moves)
        active = record.active | {move.seat for move in by_night if move.kind is not Kind.FEINT}
        spoke = self.moves(Kind.SPOKE, 0)
        speakers = sorted((record.living - active) & spoke.keys())
        markers = [Marker(seat, _signature(spoke[seat])) for seat in speakers]
        joins = [
            Signature.split(sitter.join)
            for seat, sitter in enumerate(self._game.sitters)
            if seat not in active and seat not in speakers
        ]
        secrets = Secrets(self._game.secret, self._tickets, nights, markers, joins)
        return Call("settle", (self._roster, told, secrets))

    def _finalize(self) -> Call:
        result = self._record.result
        return Call(
            "finalize", ([result.players[seat] for seat in result.awards] if result else [],)
        )

    def _ballots(self) -> list[Move]:
        """In seat order, so that the batch does not show who voted first."""
        return [move for _, move in sorted(self.moves(Kind.VOTE, self._record.day).items())]

    def _night(self, day: int) -> list[NightMove]:
        return [
            NightMove(kind, seat, move.target, move.number, _signature(move))
            for kind in (Kind.HUNT, Kind.SCAN, Kind.FEINT)
            for seat, move in sorted(self.moves(kind, day).items())
        ]


def _signature(move: Move) -> Signature:
    return Signature.split(move.signature)
