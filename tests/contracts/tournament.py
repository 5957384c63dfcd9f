"""One tournament on chain, a line for each thing that an entrant or the oracle does."""

from fractions import Fraction

from nightwolf_client.chain import tournaments
from nightwolf_client.chain.messages import Terms
from nightwolf_client.chain.structs import struct
from nightwolf_client.chain.tournaments import POINT, Entrant, Fixture, Plan
from tests.contracts import sending
from tests.contracts.bank import HOUR, TOKEN
from tests.contracts.sending import read, send, signed


def plan(**changes):
    usual = {"fee": 2 * TOKEN, "rounds": 1, "starts_at": sending.next_timestamp() + HOUR}
    return Plan(**usual | {"pause": HOUR} | changes)


class Tournament:
    def __init__(self, *, contract, deployment, bank, new_table, oracle, anyone):
        self.contract, self._deployment, self._bank = contract, deployment, bank
        self._new_table, self._oracle, self._anyone = new_table, oracle, anyone
        self._games = 0

    def create(self, organiser, name="Winter Nights", *, signer=None, **changes):
        self.plan, nonce = plan(**changes), read(self.contract, "nonces", organiser)
        message = tournaments.create(self._deployment, name, self.plan, nonce)
        arguments = organiser, name, self.plan, signed(signer or organiser, message)
        self.creation = send(self.contract, "create", *arguments, sender=self._anyone)
        [(self.id, *_)] = self.creation.emitted("TournamentCreated")

    def submit(self, function, *arguments):
        return send(self.contract, function, self.id, *arguments, sender=self._anyone)

    @property
    def books(self):
        return struct(tournaments.Tournament, read(self.contract, "tournamentOf", self.id))

    def points(self, wallets):
        entrants = (Entrant(*read(self.contract, "entrantOf", self.id, each)) for each in wallets)
        return [Fraction(each.points, POINT) for each in entrants]

    # Entrants

    def fee(self, wallet):
        return self._bank.payment(wallet, self.contract, self.plan.fee, self.books.terms)

    def enter(self, wallet):
        return self.submit("enter", self.fee(wallet))

    def leaving(self, wallet):
        nonce = read(self.contract, "nonces", wallet)
        return signed(wallet, tournaments.leave(self._deployment, self.id, nonce))

    def leave(self, wallet):
        return self.submit("leave", wallet, self.leaving(wallet))

    # The oracle

    def call(self, turnout, *, sender=None):
        """Waits until the round is due."""
        if sending.next_timestamp() < self.books.due_at:
            sending.set_next_timestamp(self.books.due_at)
        return send(self.contract, "callRound", self.id, turnout, sender=sender or self._oracle)

    def terms(self, number=None):
        lobby = read(self.contract, "ticketTerms", self.id, number or self.books.round)
        return Terms(stake=self.plan.fee, lobby=lobby)

    def table(self, wallets, **changes):
        """A table that can be opened, if it has the right size: the oracle's bond is there."""
        self._bank.add_bond(len(wallets) * self.plan.fee)
        self._games += 1
        fixture = Fixture(
            self.id, self.books.round, prize=0
        )  # The oracle has no use for the prize.
        usual = {"game": 100 * self.id + self._games, "terms": self.terms(), "fixture": fixture}
        return self._new_table(**usual | changes, wallets=wallets)

    def seat(self, wallets):
        """Calls the round, and deals each of its tables."""
        self.call(len(wallets))
        tables = []
        while wallets:
            size = read(self.contract, "nextTable", len(wallets))
            tables.append(self.table(wallets[:size]).deal())
            wallets = wallets[size:]
        return tables


def won_by(table, count):
    """Plays a table to its payment, with so many innocents as its only winners. Gives them."""
    seats = table.innocents[:count]
    table.speak(*seats)
    table.defeat_the_pack().finish()
    return [table.wallets[seat] for seat in seats]
