"""One deployment, its players, and a table of each mode. Each test's chain is rolled back."""

import pytest
from ape_foundry import FoundryProvider, provider

from nightwolf_client import KeyWallet
from nightwolf_client.chain import messages
from nightwolf_client.chain.deployment import plan
from nightwolf_client.chain.messages import Terms
from scripts.deploy import deploy, describe
from tests.contracts.bank import TOKEN, Bank
from tests.contracts.lobby import Lobby, house
from tests.contracts.sending import create, send, signed
from tests.contracts.table import Table

# Ape's isolation would ask anvil this again for every fixture of every test.
FoundryProvider.auto_mine = FoundryProvider.auto_mine.getter(lambda _: True)
# Ape would have it record every opcode, which for a long saga takes more memory than there is.
_traced = FoundryProvider.build_command
FoundryProvider.build_command = lambda self: [
    *(word for word in _traced(self) if word != "--steps-tracing"),
    *("--prune-history", "64"),  # Or it leaves gigabytes of old states on disk.
]
# It picks anvil's port blindly, so keep it out of the range that outgoing connections use.
provider.EPHEMERAL_PORTS_START, provider.EPHEMERAL_PORTS_END = 20_000, 32_000


@pytest.fixture(scope="session")
def oracle(accounts):
    return accounts[0]


@pytest.fixture(scope="session")
def developers(accounts):
    return accounts[1]


@pytest.fixture(scope="session")
def anyone(accounts):
    return accounts[2]


@pytest.fixture(scope="session")
def game(oracle, developers):
    return deploy(oracle, oracle.address, developers.address)


@pytest.fixture(scope="session")
def deployment(game):
    return describe(game)


@pytest.fixture(scope="session")
def treasury(project, game):
    return project.Treasury.at(game.TREASURY())


@pytest.fixture(scope="session")
def lobbies(project, game):
    return project.Lobbies.at(game.LOBBIES())


@pytest.fixture(scope="session")
def token(project, treasury):
    return project.NightwolfToken.at(treasury.TOKEN())


@pytest.fixture(scope="session")
def profiles(project, game):
    return project.Profiles.at(game.PROFILES())


@pytest.fixture(scope="session")
def sign_up(profiles, deployment, anyone):
    def sign_up(wallet, name, award_address=None, *, signer=None):
        award_address = award_address or wallet.address
        message = messages.sign_up(deployment, name, award_address)
        arguments = wallet, name, award_address, signed(signer or wallet, message)
        return send(profiles, "signUp", *arguments, sender=anyone)

    return sign_up


@pytest.fixture(scope="session")
def bank(treasury, token, profiles, deployment, anyone):
    return Bank(
        treasury=treasury, token=token, profiles=profiles, deployment=deployment, anyone=anyone
    )


@pytest.fixture(scope="session")
def crowd(sign_up):
    """Sixty-four wallets with profiles. Each one's awards go to another address."""
    wallets = [KeyWallet() for _ in range(64)]
    for number, wallet in enumerate(wallets):
        sign_up(wallet, f"Player {number}", KeyWallet().address)
    return wallets


@pytest.fixture(scope="session")
def wallets(crowd):
    return crowd[:13]


@pytest.fixture(scope="session")
def new_table(game, treasury, deployment, wallets, oracle, anyone):
    """Makes a table that has not been opened. By default it is for a Standard game."""

    def new_table(**changes):
        usual = {"contract": game, "deployment": deployment, "wallets": wallets, "sender": oracle}
        return Table(**usual | changes, treasury=treasury, anyone=anyone)

    return new_table


@pytest.fixture(scope="session")
def redeploy(profiles, deployment, oracle, developers, anyone):
    """Makes other contracts for the same profiles, and gives what `new_table` needs for them."""

    def redeploy(daily_cap=1):
        steps = plan(anyone.address, anyone.nonce, oracle.address, developers.address, daily_cap)
        game_to_be, _, *others = steps["Treasury"]
        steps["Treasury"] = game_to_be, profiles, *others
        *_, game = (create(name, *given, sender=anyone) for name, given in steps.items())
        moved = deployment.model_copy(update={"nightwolf": game.address})
        return {"contract": game, "deployment": moved}

    return redeploy


@pytest.fixture(scope="session")
def new_staked(new_table, bank, wallets):
    """Makes a Staked table that can be opened: the bond and the deposits are there."""

    def new_staked(stake=2 * TOKEN, *, deposit=None, **changes):
        bank.add_bond(13 * stake)
        for wallet in changes.get("wallets", wallets):
            bank.deposit(wallet, deposit or stake)
        return new_table(terms=Terms(stake=stake, reentry_bond=True), **changes)

    return new_staked


@pytest.fixture(scope="session")
def new_lobby(lobbies, deployment, bank, wallets, oracle, anyone):
    """Makes an open lobby, whose host is the first wallet. See `house` for its rules."""

    def new_lobby(game=1, **changes):
        usual = {"contract": lobbies, "deployment": deployment, "bank": bank, "host": wallets[0]}
        return Lobby(**usual, house_rules=house(**changes), oracle=oracle, anyone=anyone, game=game)

    return new_lobby


@pytest.fixture(scope="session")
def seat_lobby(new_table, bank, crowd):
    """Makes a lobby's table, and adds the bond that it needs. By default every seat is taken."""

    def seat_lobby(lobby, players=None, **changes):
        wallets = crowd[: players or lobby.rules.seats]
        bank.add_bond(len(wallets) * TOKEN)
        usual = {"wallets": wallets, "terms": Terms(lobby=lobby.terms)}
        usual["host_word"] = lobby.word(wallets)
        return new_table(**usual | changes, game=lobby.id, lobby=lobby)

    return seat_lobby


@pytest.fixture(scope="session")
def new_friendly(new_lobby, seat_lobby):
    """Makes a Friendly table that can be opened: its host has posted every token."""

    def new_friendly(game=1, **changes):
        lobby = new_lobby(game, **changes)
        lobby.post(lobby.host, lobby.rules.seats * TOKEN)
        return seat_lobby(lobby)

    return new_friendly


@pytest.fixture
def table(new_table):
    """A Standard game on Day 1."""
    return new_table().deal()


@pytest.fixture
def staked(new_staked):
    """A game for two tokens each, on Day 1. Each deposit is the stake and no more."""
    return new_staked().deal()


@pytest.fixture
def friendly(new_friendly):
    """A Friendly of seven on Day 1, with two nightwolves, a seeress and a doctor."""
    return new_friendly(doctors=1).deal()
