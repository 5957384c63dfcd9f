"""The invariants that can be read from the chain. `docs/invariants.md` has them all in words."""

from nightwolf_client.chain.structs import Phase
from tests.contracts.bank import TOKEN


class Books:
    """What the contracts say that they hold and owe."""

    def __init__(self, world):
        on, ledger, words = world.deployment, world.ledger, world.chain.words
        players = list(world.award_address)
        holders = sorted(
            {*ledger.balances, *players, on.treasury, on.lobbies, on.court, on.tournaments}
        )

        def each(keys, call):
            return dict(zip(keys, words(list(map(call, keys))), strict=True))

        [self.supply], [self.bond] = words([on.on_token("totalSupply"), on.on_treasury("bond")])
        balances = each(holders, lambda holder: on.on_token("balanceOf", holder))
        self.balances = {holder: wei for holder, [wei] in balances.items() if wei}
        self.in_treasury = self.balances.pop(on.treasury, 0)
        self.in_lobbies = self.balances.pop(on.lobbies, 0)
        self.in_court = self.balances.pop(on.court, 0)
        self.in_tournaments = self.balances.pop(on.tournaments, 0)
        jurors = each(players, lambda wallet: on.on_court("jurorOf", wallet))
        self.stakes = {wallet: wei for wallet, (wei, *_) in jurors.items() if wei}
        accounts = each(players, lambda wallet: on.on_treasury("accountOf", wallet))
        self.deposits = {wallet: wei for wallet, (wei, *_) in accounts.items() if wei}
        pots = each(ledger.pots, lambda game: on.on_treasury("potOf", game))
        self.pots = {game: (locked, gathered) for game, (locked, gathered, *_) in pots.items()}
        lobbies = each(ledger.purses, lambda game: on.on_lobbies("lobbyOf", game))
        self.unspent = {game: posted - used for game, (*_, posted, used) in lobbies.items()}
        bonded = [(game, w) for game, purse in ledger.purses.items() for w in purse.ever_bonded]
        for (game, _), [has_bond] in each(bonded, lambda at: on.on_lobbies("hasBond", *at)).items():
            self.unspent[game] += has_bond * TOKEN


def check_solvent(world):
    books, ledger = Books(world), world.ledger
    minted = ledger.from_faucet + 13 * TOKEN * ledger.standard_games_paid
    assert books.supply == minted, "Solvent 1: the supply."

    owed = sum(books.deposits.values()) + books.bond + sum(map(sum, books.pots.values()))
    assert books.in_treasury == owed, "Solvent 2: the Treasury holds what it owes."

    assert books.in_lobbies == sum(books.unspent.values()), "Solvent 3: so do the lobbies."
    held = {game: purse.held for game, purse in ledger.purses.items()}
    assert books.unspent == held, "Solvent 3: each lobby's tokens are its own."

    assert books.balances == _nonzero(ledger.balances), "Solvent 4: every balance."
    assert books.deposits == _nonzero(ledger.deposits), "Solvent 4: every deposit."

    pots = {game: (pot.locked, sum(pot.charges.values())) for game, pot in ledger.pots.items()}
    assert (books.bond, books.pots) == (ledger.bond, pots), "Solvent 5: the bond and the pots."

    assert books.stakes == _nonzero(ledger.stakes), "Solvent 7: every juror's stake."
    in_cases = sum(TOKEN + sum(suit.frozen.values()) for suit in ledger.suits.values())
    assert books.in_court == ledger.stakes.total() + in_cases, "Solvent 7: the Court's tokens."
    fees = sum(sum(each.values()) for each in ledger.fees.values())
    assert books.in_tournaments == fees, "Solvent 8: the tournaments hold their fees."
    return books


def check_wound_up(world):
    calls = [world.deployment.on_game("status", game) for game in world.ledger.pots]
    phases = {phase for phase, *_ in world.chain.words(calls)}
    assert phases <= {Phase.FINALIZED}, "Live 1: every game is final."
    books = check_solvent(world)
    held = books.in_treasury, books.in_lobbies, books.in_court, books.in_tournaments
    assert held == (books.bond, 0, 0, 0), "Live 2: every wei is out."


def _nonzero(amounts):
    return {holder: wei for holder, wei in amounts.items() if wei}
