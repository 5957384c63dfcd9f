"""One deployment, its people, and each thing that they do with tokens, entered in the ledger."""

import copy
from collections import Counter
from contextlib import contextmanager

from ape import project
from ape.contracts import ContractInstance
from eth_utils import keccak

from nightwolf_client import KeyWallet
from nightwolf_client.chain import messages
from nightwolf_client.chain.deployment import LOCAL_CHAIN_ID, Attesting, Deployment, plan
from nightwolf_client.chain.money import Stage
from tests.contracts.bank import MINUTE, TOKEN, Bank
from tests.contracts.court import Bench
from tests.contracts.issuer import Issuer, create_service
from tests.contracts.lobby import Lobby
from tests.contracts.properties.world.chain import refused
from tests.contracts.properties.world.ledger import Ledger, Purse
from tests.contracts.sending import create, next_timestamp, read, send, signed

PLAYERS, JURORS = 14, 6


def _contract(name, address):
    return ContractInstance(address, project.get_contract(name).contract_type)


def _wallet(name):
    return KeyWallet(keccak(text=name))


class World:
    def __init__(self, chain, accounts):
        self.chain, self.anyone = chain, accounts[0]
        # Each office's holder comes first, and then their successor.
        self.offices = {"ORACLE": list(accounts[1:3]), "DEVELOPERS": list(accounts[3:5])}
        service, _ = create_service(self.anyone)
        attesting = Attesting(service.address, [self.anyone.address])
        steps = plan(
            self.oracle.address, 0, self.oracle.address, self.developers.address, attesting
        )
        made = [create(name, *given, sender=self.oracle) for name, given in steps.items()]
        _, profiles, identity, self.treasury, self.lobbies, self.court, self.tournaments = made[:-1]
        self.game = made[-1]
        self.token = _contract("NightwolfToken", read(self.treasury, "TOKEN"))
        parts = {"treasury": self.treasury, "token": self.token, "profiles": profiles}
        self.deployment = Deployment(
            chain_id=LOCAL_CHAIN_ID,
            nightwolf=self.game.address,
            lobbies=self.lobbies.address,
            identity=identity.address,
            court=self.court.address,
            tournaments=self.tournaments.address,
            early_end=True,
            **{name: part.address for name, part in parts.items()},
        )
        self.bank = Bank(**parts, deployment=self.deployment, anyone=self.anyone)
        self.ledger, self.lobby_of, self.matches = Ledger(), {}, []
        self.bench = Bench(
            contract=self.court, deployment=self.deployment, bank=self.bank, anyone=self.anyone
        )
        self.cancelled, self.cases, self.tourneys = set(), [], []
        self.spent = []
        """The receipts of transactions that must never work a second time."""
        self.seen = Counter()
        """How often each thing has happened, in all runs."""

        self.everyone = [_wallet(f"player {number}") for number in range(PLAYERS + JURORS)]
        self.wallets, self.jurors = self.everyone[:PLAYERS], self.everyone[PLAYERS:]
        self.award_address = {w.address: _wallet(w.address).address for w in self.everyone}
        for number, wallet in enumerate(self.everyone):
            profile = f"Player {number}", self.award_address[wallet.address]
            signature = signed(wallet, messages.sign_up(self.deployment, *profile))
            send(profiles, "signUp", wallet, *profile, signature, sender=self.anyone)
            Issuer(service, identity, self.anyone).attest(wallet)
        for number, wallet in enumerate(self.wallets):
            self.deposit(wallet, (2 + number % 3) * TOKEN)

    @property
    def oracle(self):
        return self.offices["ORACLE"][0]

    @property
    def developers(self):
        return self.offices["DEVELOPERS"][0]

    @property
    def next_id(self):
        return 1 + len(self.ledger.pots.keys() | self.ledger.purses.keys())

    @contextmanager
    def undone(self):
        """Whatever happens meanwhile is taken back, on chain and here. Only `seen` keeps it."""
        books = copy.deepcopy((self.ledger, self.cancelled))
        lists = list(self.spent), list(self.matches), dict(self.lobby_of)
        althing = list(self.cases), list(self.tourneys)
        offices = {office: list(holders) for office, holders in self.offices.items()}
        records = [(m.table.record, dict(vars(m.table.record))) for m in self.matches]
        try:
            with self.chain.undone():
                yield
        finally:
            (self.ledger, self.cancelled), self.offices = books, offices
            self.spent, self.matches, self.lobby_of = lists
            self.cases, self.tourneys = althing
            for record, fields in records:
                vars(record).update(fields)

    def pass_time(self, seconds):
        """Every game and tournament with an oracle moves on as it falls due, whichever is first."""
        until = next_timestamp() + seconds
        while due := [each for each in (*self.matches, *self.tourneys) if each.is_due_by(until)]:
            min(due, key=lambda match: match.due_at).step()
            self.seen["games side by side"] += len({match.mode for match in due} - {None}) >= 3
        self.chain.skip_to(until)

    # Deposits

    def deposit(self, wallet, amount):
        self.spent.append(self.bank.deposit(wallet, amount))
        self.ledger.fund(wallet.address, amount)
        self.ledger.deposit(wallet.address, amount)

    def spare(self, wallet):
        """What an honest oracle counts on: nothing noticed, and nothing reserved for a game."""
        reserved = sum(match.reserved(wallet) for match in self.matches)
        account = self.bank.account(wallet)
        return account.deposit - account.noticed - reserved

    def top_up(self, wallet, amount):
        """To the wei, so that any flaw in the notice would leave a pot short."""
        if (missing := amount - self.spare(wallet)) > 0:
            self.deposit(wallet, missing)

    def give_notice(self, wallet, amount):
        self.spent.append(self.bank.give_notice(wallet, amount))
        self.ledger.notices[wallet.address] = amount, self.spent[-1].timestamp + 24 * 60 * MINUTE

    def withdraw(self, wallet):
        """Anyone may ask at any time. It must work just when the wallet's notice has run out."""
        noticed, due_at = self.ledger.notices.get(wallet.address, (0, 0))
        amount = min(noticed, self.ledger.deposits[wallet.address])
        if not amount or next_timestamp() < due_at:
            with refused("NoticeNotDue" if amount else "NothingToWithdraw"):
                self.bank.withdraw(wallet)
            return
        self.bank.withdraw(wallet)
        self.ledger.deposit(wallet.address, -amount)
        del self.ledger.notices[wallet.address]
        self.seen["withdrawal"] += 1

    # The operator

    def add_bond(self, amount):
        self.bank.add_bond(amount)
        self.ledger.fund(self.anyone.address, amount)
        self.ledger.add_bond(self.anyone.address, amount)

    def remove_bond(self, amount):
        send(self.treasury, "removeBond", amount, sender=self.oracle)
        self.ledger.add_bond(self.oracle.address, -amount)

    def hand_over(self, office):
        contract = _contract("Office", read(self.treasury, office))
        holder, successor = self.offices[office]
        send(contract, "transferOwnership", successor, sender=holder)
        send(contract, "acceptOwnership", sender=successor)
        self.offices[office].reverse()

    # Lobbies

    def create_lobby(self, host, house):
        parts = {"contract": self.lobbies, "deployment": self.deployment, "bank": self.bank}
        people = {"host": host, "oracle": self.oracle, "anyone": self.anyone}
        lobby = Lobby(**parts, **people, house_rules=house, game=self.next_id)
        self.lobby_of[lobby.id], self.ledger.purses[lobby.id] = lobby, Purse()
        return lobby

    def open_lobbies(self):
        """But for those in their last minutes, which a rule might outlast."""
        soon = next_timestamp() + 2 * MINUTE
        books = ((lobby, lobby.books) for lobby in self.lobby_of.values())
        return [lobby for lobby, its in books if its.stage is Stage.OPEN and its.expiry > soon]

    def post(self, lobby, wallet, amount):
        self.spent.append(lobby.post(wallet, amount))
        self.ledger.fund(wallet.address, amount)
        self.ledger.post(lobby.id, wallet.address, amount)

    def post_bond(self, lobby, wallet):
        self.spent.append(lobby.post_bond(wallet))
        self.ledger.fund(wallet.address, TOKEN)
        self.ledger.post(lobby.id, wallet.address, TOKEN, is_bond=True)

    def take_back(self, lobby, wallet):
        self.spent.append(lobby.take_back(wallet))
        posting = self.ledger.purses[lobby.id].postings[wallet.address]
        self.ledger.refund_posting(lobby.id, wallet.address, posting)
        self.seen["take-back"] += 1

    def cancel(self, lobby):
        self.spent.append(lobby.cancel())
        assert lobby.books.stage is Stage.CLOSED
        self.cancelled.add(lobby.id)
        self.seen["cancellation"] += 1

    def creditors(self, lobby):
        purse = self.ledger.purses[lobby.id]
        return [wallet for wallet in self.wallets if purse.owed(wallet.address)]

    def refund(self, lobby, wallet):
        """From a closed lobby. The rules leave the rounding open: a wei for each funder at most."""
        purse = self.ledger.purses[lobby.id]
        owed, is_exact = purse.owed(wallet.address), purse.unused == 1
        posted, used = lobby.books[-2:]
        if posted == used and wallet.address not in purse.bonds:
            amount = 0  # Others' refunds were rounded up by all that was left.
        else:
            self.spent.append(lobby.refund(wallet))
            [(_, _, amount)] = self.spent[-1].emitted("Refunded")
        assert abs(amount - owed) <= (0 if is_exact else PLAYERS)
        self.ledger.refund_posting(lobby.id, wallet.address, amount)
        self.seen["refund" if is_exact else "refund of a part"] += 1
