"""A game on chain, driven a move at a time, with the product's own oracle and no server."""

import asyncio
import secrets

from nightwolf_client.chain import signing
from nightwolf_client.chain.messages import Terms
from nightwolf_client.chain.node import Log
from nightwolf_client.chain.structs import NOBODY, Kind, Phase, to_seats
from nightwolf_client.keyring import SeatKeys
from nightwolf_client.protocol import Move
from nightwolf_client.record import Record, pack_roster
from nightwolf_client.server.oracle import Oracle
from nightwolf_client.server.store import Sitter, StoredGame
from tests.contracts import sending

TOKEN = 10**18


def plain(value):
    """Ape takes a named tuple for a mapping, so structs go to it as plain ones."""
    if isinstance(value, tuple | list):
        return (list if isinstance(value, list) else tuple)(map(plain, value))
    return int(value) if isinstance(value, Kind | Phase) else value


class Table:
    """Seats are numbers. After `deal`, `wolves`, `seeress` and `innocents` say who is who.

    `nominate`, `vote`, `hunt`, `scan` and `speak` hand a move to the oracle unchecked, so that the
    contracts are its only judge.
    """

    def __init__(
        self,
        *,
        contract,
        deployment,
        wallets,
        sender,
        anyone,
        game=1,
        expiry=None,
        terms=None,
        host_word=None,
    ):
        self.contract, self.deployment, self.wallets, self.id = contract, deployment, wallets, game
        self._sender, self._anyone = sender, anyone
        terms, expiry = terms or Terms(), expiry or sending.next_timestamp() + 3600
        self.keys = [asyncio.run(SeatKeys.create(deployment, w, terms, expiry)) for w in wallets]
        join = signing.join_digest(deployment, game)
        sitters = [
            Sitter(entry=k.entry, join=signing.sign(k.seat_key, join), wallet=w.address, name="")
            for k, w in zip(self.keys, wallets, strict=True)
        ]
        self.roster = pack_roster([keys.entry.seat_address for keys in self.keys])
        self.record = Record(game)
        stored = StoredGame(game, secrets.token_bytes(32), 0, sitters, host_word)
        self.oracle = Oracle(stored, self.record)

    # Transactions

    def send(self, function, *arguments, sender=None):
        sender = sender or self._sender
        receipt = sending.send(self.contract, function, self.id, *arguments, sender=sender)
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
        while self.record.phase not in (phase, Phase.ENDED):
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

    def speak(self, *seats):
        for seat in seats:
            self.oracle.hold(self.sign(Kind.SPOKE, seat, day=0))

    def nominate(self, seat, target):
        self.oracle.hold(self.sign(Kind.NOMINATE, seat, target))

    def vote(self, seat, target, number=0):
        self.oracle.hold(self.sign(Kind.VOTE, seat, target, number=number))

    def hunt(self, seat, target):
        self.oracle.hold(self.sign(Kind.HUNT, seat, target))

    def scan(self, seat, target):
        self.oracle.hold(self.sign(Kind.SCAN, seat, target))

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
        self.until(Phase.HUNT).hunt(max(self.record.living & set(self.wolves)), seat)
        self.close(lie)

    def defeat_the_pack(self, lie=None):
        """The shortest game: two nights and two days, each the end of one nightwolf."""
        first, second, third, last = self.wolves
        self.take(first)
        self.purge(second)
        self.take(third)
        self.purge(last, lie)

    def settle(self, lie=None):
        """Idles to the game's end, and settles. `lie` may change the secrets."""
        self.until(Phase.ENDED).close(lie)
        return self.record.result
