"""The keeper of one game's secrets, and the transaction that each phase needs from it."""

from typing import NamedTuple

from nightwolf_client.chain import rules
from nightwolf_client.chain.saga import Chapter, Epilogue, Marker, Page, Prologue
from nightwolf_client.chain.structs import (
    DECISIONS,
    NOBODY,
    SECRET,
    Dawn,
    Hidden,
    Kind,
    Mode,
    Phase,
    Position,
    Purge,
    Roles,
    SecretMove,
    Signature,
    to_bits,
    to_seats,
)
from nightwolf_client.protocol import Move
from nightwolf_client.record import Record, pack_roster
from nightwolf_client.server.store import StoredGame

PAGE_BYTES = 80_000
"""Of chapters. With 64 tickets, a page stays under the 128 KiB that nodes pass on."""
_CHAPTER_BYTES, _MOVE_BYTES = 672, 192


class Step(NamedTuple):
    """A function of the game contract, and its arguments after the game's id."""

    function: str
    arguments: tuple[object, ...] = ()


class Oracle:
    def __init__(self, game: StoredGame, record: Record) -> None:
        self._game, self._record = game, record
        self._tickets = [sitter.entry.ticket for sitter in game.sitters]
        self._roster = pack_roster([sitter.entry.seat_address for sitter in game.sitters])
        self._pads = tuple(word for ticket in self._tickets for word in ticket.pad)
        self._moves: dict[tuple[int, Kind], dict[int, Move]] = {}

    # What it knows. None of this is to be asked for before the deal.

    @property
    def roles(self) -> Roles:
        return self._record.roles(self._pads)

    def answer(self, scan: Move) -> bool | None:
        """What a scan showed. One that was only pretended shows nothing."""
        roles = self._record.roles(self._pads, self._record.era_of(scan.day))
        return rules.scan(roles, scan.target) if scan.seat in to_seats(roles.seeresses) else None

    def pack_known_to(self, seat: int) -> int:
        """Only the living pack learns who joins or leaves it (S1, R4)."""
        known = 0
        for number, era in enumerate(self._record.eras):
            if seat in era.living:
                living = to_bits(era.living)
                pack = self._record.roles(self._pads, number).nightwolves & living
                known = known & ~living | pack if seat in to_seats(pack) else 0
        return known

    def position(self, roles: Roles, kind: Kind, seat: int) -> Position:
        """Where the game stands for such a move by this seat."""
        record, terms = self._record, self._game.sitters[seat].entry.terms
        rivals = DECISIONS if kind in DECISIONS else [kind] if kind.is_final else []
        moved = {mover for rival in rivals for mover in self.moves(rival, record.day)}
        if kind is Kind.NOMINATE:
            moved.update(record.days[-1].nominations)
        return record.position(roles, moved, reentry=terms.allow_reentry(record.rules))

    # Moves

    def moves(self, kind: Kind, day: int) -> dict[int, Move]:
        """The moves that stand, by seat."""
        return self._moves.setdefault((day, kind), {})

    def hold(self, move: Move) -> None:
        self.moves(move.kind, move.day)[move.seat] = move

    def held(self) -> list[Move]:
        return [move for _, moves in sorted(self._moves.items()) for move in moves.values()]

    def secret_moves(self, day: int) -> list[SecretMove]:
        return [
            move.as_secret for kind in SECRET for _, move in sorted(self.moves(kind, day).items())
        ]

    def has_bonded(self, seat: int) -> bool:
        return any(seat in self.moves(Kind.REENTER, day.number) for day in self._record.days)

    def readies(self) -> dict[int, Move]:
        """The moves of the seats that are ready to leave the current phase."""
        today = self.moves(Kind.READY, self._record.day)
        return {
            seat: move for seat, move in sorted(today.items()) if move.phase == self._record.phase
        }

    @property
    def is_everyone_ready(self) -> bool:
        """Whether all the living are, and all who may re-enter have decided (T4)."""
        record = self._record
        if not record.living or self.readies().keys() != record.living:
            return False
        return all(
            rules.objection(self.position(Roles(), Kind.REENTER, seat), Kind.REENTER, seat, NOBODY)
            for seat in record.fell_by_night | record.days[-1].purged
        )

    @property
    def has_dusk_returns(self) -> bool:
        """Whether the night must wait for `readmit`."""
        record = self._record
        waiting = record.fell_by_night - record.returned
        return record.phase is Phase.DUSK and bool(
            waiting & self.moves(Kind.REENTER, record.day).keys()
        )

    # Transactions

    def end_early(self) -> Step:
        """The step that brings the deadline forward, once everyone is ready (T4)."""
        readies = [Signature.split(move.signature) for move in self.readies().values()]
        return Step("endEarly", (self._roster, readies))

    def next_step(self) -> Step:
        """The step that moves the game on, once its deadline has come."""
        return {
            Phase.UNOPENED: self._open,
            Phase.DEAL: self._deal,
            Phase.DISCUSSION: self._close_discussion,
            Phase.VOTE: self._close_vote,
            Phase.REVEAL: self._reveal,
            Phase.DUSK: self._readmit,
            Phase.HUNT: self._close_hunt,
            Phase.ENDED: self._settle,
            Phase.SETTLED: self._finalize,
        }[self._record.phase]()

    @property
    def _hidden(self) -> Hidden:
        return Hidden(self._game.secret, self._record.block_hash, list(self._pads))

    def _open(self) -> Step:
        terms, commitment = self._game.terms, rules.commitment(self._game.secret, self._tickets)
        if terms.mode is Mode.FRIENDLY:
            return Step("openFriendly", (self._game.start, self._roster, commitment))
        if fixture := self._game.fixture:
            return Step("openTable", (fixture.tournament, self._roster, commitment))
        return Step("open", (terms.stake, self._roster, commitment))

    def _deal(self) -> Step:
        record = self._record
        masked = rules.mask_roles(self._pads, rules.deal(self._hidden, record.charter.deck))
        return Step("deal", (record.charter, record.block_hash, masked))

    def _close_discussion(self) -> Step:
        moves = self.moves(Kind.NOMINATE, self._record.day).values()
        nominations = [move.as_nomination for move in moves]
        return Step("closeDiscussion", (self._roster if moves else b"", nominations))

    def _close_vote(self) -> Step:
        return Step("closeVote", (self._roster, [move.as_sealed for move in self._ballots()]))

    def _reveal(self) -> Step:
        record = self._record
        openings = [move.as_opening for move in self._ballots() if move.seat in record.relayed]
        choices = [*(opening.choice for opening in openings), *record.opened.values()]
        purge = rules.purge(record.standing(self.roles), to_bits(record.nominees), choices)
        return Step("reveal", (record.history, openings, purge))

    def _readmit(self) -> Step:
        standing, moves = self._record.standing(self.roles), self.secret_moves(self._record.day)
        return Step("readmit", (rules.dusk(self._hidden, standing, moves),))

    def _close_hunt(self) -> Step:
        day, standing = self._record.day, self._record.standing(self.roles)
        dawn, _ = rules.dawn(self._hidden, standing, day, self.secret_moves(day))
        return Step("closeHunt", (dawn,))

    def _settle(self) -> Step:
        record, secret = self._record, self._game.secret
        saga = [
            Chapter(
                day.poll,
                day.purge or Purge(),
                day.dusk,
                day.dawn or Dawn(),
                self.secret_moves(day.number) if day.dawn else [],
            )
            for day in record.days
        ]
        chapters = _page_of(saga[record.progress.day :])
        is_last = record.progress.day + len(chapters) == record.day
        page = Page(
            Prologue(record.charter, record.block_hash, record.masked_roles, secret, self._tickets),
            record.progress,
            chapters,
            record.day,
            self._epilogue(saga) if is_last else Epilogue([], []),
        )
        return Step("settle", (self._roster, page))

    def _epilogue(self, saga: list[Chapter]) -> Epilogue:
        polled = {
            seat for each in saga for seat in to_seats(each.poll.nominators | each.poll.voters)
        }
        spoke = self.moves(Kind.SPOKE, 0)
        speakers = sorted(spoke.keys() - polled)
        signers = {*polled, *speakers, *(move.seat for each in saga for move in each.moves)}
        return Epilogue(
            [Marker(seat, Signature.split(spoke[seat].signature)) for seat in speakers],
            [
                Signature.split(sitter.join)
                for seat, sitter in enumerate(self._game.sitters)
                if seat not in signers and sitter.join
            ],
        )

    def _finalize(self) -> Step:
        return Step("finalize", (self._record.verdict,))

    def _ballots(self) -> list[Move]:
        """In seat order, so that the batch does not show who voted first."""
        return [move for _, move in sorted(self.moves(Kind.VOTE, self._record.day).items())]


def _page_of(chapters: list[Chapter]) -> list[Chapter]:
    """As many of the chapters as fit a page. The fullest possible one does."""
    size = 0
    for count, chapter in enumerate(chapters):
        size += _CHAPTER_BYTES + _MOVE_BYTES * len(chapter.moves)
        if size > PAGE_BYTES:
            return chapters[: max(1, count)]
    return chapters
