"""A game on chain, driven a move at a time, with the product's own oracle and no server."""

import asyncio
import secrets

from nightwolf_client.chain import messages, signing
from nightwolf_client.chain.messages import Terms
from nightwolf_client.chain.node import Log
from nightwolf_client.chain.structs import NOBODY, Kind, Phase, Signature, to_seats
from nightwolf_client.keyring import SeatKeys
from nightwolf_client.protocol import Move, Receipted
from nightwolf_client.record import Record, pack_roster
from nightwolf_client.server.oracle import Oracle
from nightwolf_client.server.store import Sitter, StoredGame
from tests.contracts import sending
from tests.contracts.bank import MINUTE, NEVER
from tests.contracts.evidence import evidence


class Table:
    """Seats are numbers. After `deal`, `wolves`, `innocents` and so on say who was dealt what.

    `nominate`, `vote`, `hunt` and the like hand a move to the oracle unchecked, so that the
    contracts are its only judge. Each returns the move.
    """

    def __init__(
        self,
        *,
        contract,
        deployment,
        wallets,
        treasury,
        sender,
        anyone,
        game=1,
        expiry=None,
        terms=None,
        lobby=None,
        host_word=None,
        fixture=None,
    ):
        self.contract, self.deployment, self.wallets, self.id = contract, deployment, wallets, game
        self.lobby, self._treasury, self._sender, self._anyone = lobby, treasury, sender, anyone
        self.fixture = fixture
        terms, expiry = terms or Terms(reentry_bond=True), expiry or NEVER
        self.keys = [asyncio.run(SeatKeys.create(deployment, w, terms, expiry)) for w in wallets]
        join = signing.join_digest(deployment, game)
        sitters = [
            Sitter(
                entry=k.entry,
                join=None if fixture else signing.sign(k.seat_key, join),
                wallet=w.address,
                name="",
            )
            for k, w in zip(self.keys, wallets, strict=True)
        ]
        self.roster = pack_roster([keys.entry.seat_address for keys in self.keys])
        self.pads = [word for keys in self.keys for word in keys.entry.ticket.pad]
        self.record, self.secret = Record(game), secrets.token_bytes(32)
        stored = StoredGame(game, self.secret, 0, sitters, host_word, fixture)
        self.oracle, self.sent = Oracle(stored, self.record), []

    @property
    def pack(self):
        """The living nightwolves, with any who came back as one."""
        return self.record.living & to_seats(self.oracle.roles.nightwolves)

    # Transactions

    def send(self, function, *arguments, sender=None):
        sender = sender or self._sender
        receipt = sending.send(self.contract, function, self.id, *arguments, sender=sender)
        self.sent.append((function, receipt))
        logs = [
            Log(
                block_hash=receipt.block_hash,
                transaction=bytes(log["transactionHash"]),
                topics=tuple(map(bytes, log["topics"])),
                data=bytes(log["data"]),
            )
            for log in receipt.logs
            if log["address"] == self.contract.address
        ]
        self.record.follow(logs)
        if not self.oracle.has_dusk_returns:
            self.record.follow([], receipt.timestamp)
        return receipt

    def submit(self, function, *arguments):
        """Sends a transaction from an account with no privilege."""
        return self.send(function, *arguments, sender=self._anyone)

    def emitted(self, name):
        """As `Receipt.emitted`, for every transaction of this game so far."""
        return [event for _, receipt in self.sent for event in receipt.emitted(name)]

    @property
    def status(self):
        """The phase, day, deadline and living seats, as the contract gives them."""
        return sending.read(self.contract, "status", self.id)

    def wait_until(self, timestamp):
        """The next transaction will have this timestamp."""
        sending.set_next_timestamp(timestamp)

    def run_out(self):
        if sending.next_timestamp() < self.record.deadline:
            self.wait_until(self.record.deadline)

    def close(self, lie=None):
        """Lets the phase run out and closes it. `lie` may change the oracle's last argument."""
        self.run_out()
        if self.record.phase in (Phase.DUSK, Phase.COUNCIL) and not self.oracle.has_dusk_returns:
            sending.mine()
            return self.record.follow([], self.record.deadline)
        function, (*arguments, last) = self.oracle.next_step()
        return self.send(function, *arguments, lie(last) if lie else last)

    def until(self, phase):
        """Closes phases up to the next one of this kind, or the game's end."""
        while self.record.phase is not phase and self.record.phase < Phase.ENDED:
            self.close()
        return self

    def deal(self, lie=None):
        self.close()
        self.close(lie)
        self.wolves = sorted(to_seats(self.oracle.roles.nightwolves))
        self.seeresses = sorted(to_seats(self.oracle.roles.seeresses))
        self.doctors = sorted(to_seats(self.oracle.roles.doctors))
        self.seeress = min(self.seeresses, default=None)
        self.innocents = sorted(self.record.living - {*self.wolves, *self.seeresses, *self.doctors})
        return self

    # Moves

    def sign(self, kind, seat, target=NOBODY, *, key_of=None, deployment=None, **changes):
        fields = {"game": self.id, "day": self.record.day, "phase": self.record.phase}
        move = Move(
            kind=kind, seat=seat, target=target, salt=secrets.token_bytes(32), **fields | changes
        )
        key = self.keys[seat if key_of is None else key_of].seat_key
        return move.signed(deployment or self.deployment, key)

    def play(self, kind, seat, target=NOBODY, **changes):
        move = self.sign(kind, seat, target, **changes)
        self.oracle.hold(move)
        return move

    def speak(self, *seats):
        return [self.play(Kind.SPOKE, seat, day=0) for seat in seats]

    def nominate(self, seat, target):
        return self.play(Kind.NOMINATE, seat, target)

    def vote(self, seat, target, number=0):
        return self.play(Kind.VOTE, seat, target, number=number)

    def hunt(self, seat, target, number=0):
        return self.play(Kind.HUNT, seat, target, number=number)

    def scan(self, seat, target):
        return self.play(Kind.SCAN, seat, target)

    def protect(self, seat, target, number=0):
        return self.play(Kind.PROTECT, seat, target, number=number)

    def reenter(self, seat):
        """The move alone. The bond is in a deposit, or posted to the lobby."""
        return self.play(Kind.REENTER, seat)

    # Moves that bypass the relay

    def post_nomination(self, seat, target):
        move = self.sign(Kind.NOMINATE, seat, target)
        return self.submit("nominate", self.roster, move.as_nomination)

    def post_ballot(self, seat, target, number=0):
        move = self.sign(Kind.VOTE, seat, target, number=number)
        self.submit("postBallot", self.roster, move.as_sealed)
        return move

    def readies(self, seats=None, **changes):
        """What `endEarly` takes. By default every living seat is ready."""
        seats = sorted(self.record.living) if seats is None else seats
        return [Signature.split(self.sign(Kind.READY, seat, **changes).signature) for seat in seats]

    # Whole turns

    def day_two(self):
        return self.until(Phase.HUNT).until(Phase.DISCUSSION)

    def put_to_vote(self, *nominees):
        """Goes to the next day that has a vote. Each nominee names themselves."""
        if self.record.day == 1:
            self.day_two()
        self.until(Phase.DISCUSSION)
        for nominee in nominees:
            self.nominate(nominee, nominee)
        return self.until(Phase.VOTE)

    def purge(self, seat, lie=None):
        """Plays a day on which `seat` is purged, by its own ballot alone."""
        self.put_to_vote(seat).vote(seat, seat)
        self.until(Phase.REVEAL).close(lie)

    def take(self, seat, lie=None):
        """Plays a night in which the last living nightwolf takes `seat`."""
        self.until(Phase.HUNT).hunt(max(self.pack), seat)
        self.close(lie)

    def eliminate(self, *seats):
        """One a turn, from the next turn that can eliminate anyone."""
        for seat in seats:
            is_day = self.record.day > 1 and self.record.phase is Phase.DISCUSSION
            (self.purge if is_day else self.take)(seat)

    def defeat_the_pack(self):
        """The shortest way to the end: each turn is the end of one nightwolf."""
        while self.record.phase is not Phase.ENDED:
            self.eliminate(min(self.pack))
        return self

    # After the end

    def settle(self, lie=None):
        """Idles to the game's end, and settles. `lie` may change each page."""
        self.until(Phase.ENDED)
        while self.record.phase is Phase.ENDED:
            self.close(lie)
        return self.record.result

    def finish(self):
        """Settles if need be, waits out the grievance window, and pays."""
        if self.record.phase < Phase.SETTLED:
            self.settle()
        if self.record.phase is Phase.SETTLED:
            self.close()
        return self.record.result

    # Redress

    def receipt(self, move, issuer=None):
        key = bytes.fromhex((issuer or self._sender).private_key.removeprefix("0x"))
        return Receipted.issue(self.deployment, key, move, secrets.token_bytes(32)).receipt

    def prove_omission(self, move):
        """With the oracle's receipt for `move`, whether or not the game has it."""
        proof = self.receipt(move), evidence(self, max(move.day, 1))
        return self.submit("proveOmission", self.record.verdict, *proof)

    def fall_silent(self):
        """The oracle does nothing more, and someone voids the game."""
        while self.record.phase in (Phase.DUSK, Phase.COUNCIL):
            self.record.follow([], self.record.deadline)
        self.wait_until(self.record.deadline + 10 * MINUTE)
        return self.submit("voidSilent")

    def claiming(self, seat, to):
        digest = signing.typed_digest(messages.claim(self.deployment, self.id, to.address))
        return Signature.split(signing.sign(self.keys[seat].seat_key, digest))

    def claim(self, seat, to):
        """A seat's share of the bond of a game that is forfeit."""
        arguments = self.id, self.roster, seat, to, self.claiming(seat, to)
        return sending.send(self._treasury, "claim", *arguments, sender=self._anyone)
