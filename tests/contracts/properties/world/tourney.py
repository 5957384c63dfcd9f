"""One tournament among the other games. Its rounds are called as they fall due."""

from nightwolf_client.chain.structs import Phase
from nightwolf_client.chain.tournaments import Fixture, Stage
from tests.contracts import sending
from tests.contracts.bank import MINUTE
from tests.contracts.tournament import Tournament


class Tourney:
    mode = None

    def __init__(self, world, lot, fee, open_table):
        self._world, self._lot, self._open_table, self._matches = world, lot, open_table, []
        parts = {"contract": world.tournaments, "deployment": world.deployment, "bank": world.bank}
        self.tournament = Tournament(**parts, new_table=None, oracle=None, anyone=world.anyone)
        starts_at = sending.next_timestamp() + 5 * MINUTE
        self.tournament.create(world.wallets[0], fee=fee, starts_at=starts_at, pause=MINUTE)
        self._patience = lot.choice((1, 9, 9, 9))
        self._entrants = lot.sample(world.everyone, lot.choice((13, 14, 16, 18)))

        fees = world.ledger.fees[self.tournament.id] = {}
        for wallet in self._entrants:
            world.spent.append(self.tournament.enter(wallet))
            world.ledger.from_faucet += fee
            fees[wallet.address] = fee
        world.spent.append(self.tournament.leave(leaver := self._entrants.pop()))
        world.ledger.balances[leaver.address] += fees.pop(leaver.address)
        world.tourneys.append(self)

    @property
    def due_at(self):
        return self.tournament.books.due_at

    def is_due_by(self, time):
        is_idle = all(each.table.record.phase is Phase.FINALIZED for each in self._matches)
        return self._patience > 0 and is_idle and self.due_at <= time

    def step(self):
        world, tournament = self._world, self.tournament
        world.chain.skip_to(self.due_at)
        books, self._patience = tournament.books, self._patience - 1
        if books.stage is not Stage.RUNNING:
            self._patience = 0
            return
        turnout = self._lot.choice((7, 13) if books.is_final else (0, 7, len(self._entrants)))
        world.spent.append(tournament.call(turnout, sender=world.oracle))
        present = self._lot.sample(self._entrants, turnout)
        prize = sum(world.ledger.fees[tournament.id].values()) if books.is_final else 0
        while size := sending.read(world.tournaments, "nextTable", len(present)):
            fixture = Fixture(tournament.id, books.round, prize)
            self._matches.append(self._open_table(present[:size], tournament.terms(), fixture))
            present = present[size:]

    def refund_if_cancelled(self):
        world, tournament = self._world, self.tournament
        fees = world.ledger.fees[tournament.id]
        if fees and tournament.books.stage is Stage.CANCELLED:
            for wallet in list(fees):
                world.spent.append(tournament.submit("refund", wallet))
                world.ledger.balances[wallet] += fees.pop(wallet)
            world.seen["tournament refunded"] += 1
