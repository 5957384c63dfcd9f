"""Where every wei ought to be. It is kept from the rules alone, and never reads the chain."""

import statistics
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from nightwolf_client.chain.structs import Mode
from tests.contracts.properties import model
from tests.contracts.properties.model import TOKEN


@dataclass
class Pot:
    """A game's part of the Treasury."""

    locked: int
    """Of the oracle's bond."""
    share: int
    """What each seat may claim of that, if the game is forfeit."""
    charges: dict[str, int] = field(default_factory=dict)
    """What settlement took from each player's deposit, in seat order."""
    is_forfeit: bool = False
    claimed: set[int] = field(default_factory=set)


@dataclass
class Purse:
    """A lobby's tokens."""

    held: int = 0
    postings: Counter = field(default_factory=Counter)
    bonds: set[str] = field(default_factory=set)
    ever_bonded: set[str] = field(default_factory=set)
    unused: Fraction = Fraction(1)
    """The part of each posting that no game has used."""

    def owed(self, wallet):
        """M2."""
        return self.postings[wallet] * self.unused + TOKEN * (wallet in self.bonds)


@dataclass
class Suit:
    """A case that is not closed. It holds its bond, and whatever is frozen."""

    plaintiff: str
    accused: dict[int, str]
    """Award addresses by seat."""
    wronged: list[str]
    """The award addresses that would share any relief, in seat order."""
    jurors: dict[str, str] = field(default_factory=dict)
    """Each one's award address."""
    sealed: dict[int, int] = field(default_factory=dict)
    opened: dict[int, int] = field(default_factory=dict)
    frozen: dict[int, int] = field(default_factory=dict)


@dataclass
class Ledger:
    balances: Counter = field(default_factory=Counter)
    """Of every address but the contracts'."""
    deposits: Counter = field(default_factory=Counter)
    notices: dict[str, tuple[int, int]] = field(default_factory=dict)
    """What each wallet has asked to withdraw, and when it may."""
    bond: int = 0
    pots: dict[int, Pot] = field(default_factory=dict)
    purses: dict[int, Purse] = field(default_factory=dict)
    stakes: Counter = field(default_factory=Counter)
    serving: set[str] = field(default_factory=set)
    suits: dict[tuple[int, int], Suit] = field(default_factory=dict)
    """By game, and the plaintiff's seat."""
    fees: dict[int, dict[str, int]] = field(default_factory=dict)
    """What each tournament holds of each entrant's."""
    from_faucet: int = 0
    standard_games_paid: int = 0

    def fund(self, address, amount):
        self.balances[address] += amount
        self.from_faucet += amount

    def deposit(self, wallet, amount):
        """A negative amount is a withdrawal, here and in `add_bond`."""
        self.balances[wallet] -= amount
        self.deposits[wallet] += amount

    def add_bond(self, address, amount):
        self.balances[address] -= amount
        self.bond += amount

    # Lobbies

    def post(self, game, wallet, amount, *, is_bond=False):
        purse = self.purses[game]
        self.balances[wallet] -= amount
        purse.held += amount
        if is_bond:
            purse.bonds.add(wallet)
            purse.ever_bonded.add(wallet)
        else:
            purse.postings[wallet] += amount

    def refund_posting(self, game, wallet, amount):
        purse = self.purses[game]
        self.balances[wallet] += amount
        purse.held -= amount
        purse.bonds.discard(wallet)
        del purse.postings[wallet]

    # Games

    def open(self, game, share, seats):
        self.pots[game] = Pot(share * seats, share)
        self.bond -= share * seats

    def gather(self, game, owed):
        """Each player's stake and re-entry bond, as far as their deposit goes."""
        charges = {wallet: min(amount, self.deposits[wallet]) for wallet, amount in owed.items()}
        self.pots[game].charges = charges
        self.deposits.subtract(charges)

    def release(self, game):
        """A game is final, and the oracle has its bond back. Returns what the game had gathered."""
        pot, self.pots[game] = self.pots[game], Pot(0, 0)
        self.bond += pot.locked
        return sum(pot.charges.values())

    def pay(self, game, mode, stake, *, seats, returned, winners, developers):
        """Modes, E3, R2. Returns what was missing from the pot, which the oracle's bond covers."""
        pot = self.release(game)
        if mode is Mode.STANDARD:
            self.standard_games_paid += 1
            pot += 13 * TOKEN
        elif mode is Mode.FRIENDLY:
            pot += self._spend(self.purses[game], seats, returned)
        award, developers_part = model.division(mode, stake, seats, len(returned))
        shortfall = award + developers_part - pot
        covered = min(shortfall, self.bond)
        self.bond -= covered
        self.balances[developers] += developers_part
        self.award(game, winners, award - shortfall + covered)
        return shortfall

    def award(self, game, winners, amount):
        """E3, G1. `winners` are award addresses by seat, in order."""
        suits = [suit for (its_game, _), suit in self.suits.items() if its_game == game]
        for seat, share in zip(winners, model.shares(amount, len(winners)), strict=True):
            if suit := next((each for each in suits if seat in each.accused), None):
                suit.frozen[seat] = share
            else:
                self.balances[winners[seat]] += share

    def claim(self, game, seat, to):
        pot = self.pots[game]
        pot.claimed.add(seat)
        pot.locked -= pot.share
        self.balances[to] += pot.share

    def refund_pot(self, game):
        self.deposits.update(self.pots[game].charges)
        self.pots[game].charges = {}

    # The Court

    def close(self, game, seat):
        """G2, G3. Returns the verdict, or `None` if there is none."""
        suit, is_void = self.suits.pop((game, seat)), self.pots[game].is_forfeit
        votes = {} if is_void else suit.opened
        verdict = statistics.median_low(votes.values()) if len(votes) >= 3 else None
        relief = sum(wei * (verdict or 0) // 100 for wei in suit.frozen.values())
        for accused, wei in suit.frozen.items():
            self.balances[suit.accused[accused]] += wei - wei * (verdict or 0) // 100

        fee, fines, voters = 0 if verdict is None else min(TOKEN, relief or TOKEN), 0, []
        for place, (juror, award_address) in enumerate(suit.jurors.items()):
            if place in votes:
                voters.append(award_address)
            elif not is_void:
                fines += (fine := min(TOKEN if votes else 0, self.stakes[juror]))
                self.stakes[juror] -= fine
                self.serving.discard(juror)
        if voters:
            self._share(fee + fines, voters)
        self._share(max(0, relief - fee), suit.wronged)
        self.balances[suit.plaintiff] += TOKEN if relief else TOKEN - fee
        return verdict

    def _share(self, amount, addresses):
        for address, wei in zip(addresses, model.shares(amount, len(addresses)), strict=True):
            self.balances[address] += wei

    def _spend(self, purse, seats, returned):
        spent = (seats + len(purse.bonds & returned)) * TOKEN
        purse.unused = 1 - Fraction(seats * TOKEN, purse.postings.total())
        purse.bonds -= returned
        purse.held -= spent
        return spent
