"""One deployment, its players, and a table of each mode. Each test's chain is rolled back."""

import itertools

import pytest
from ape_foundry import FoundryProvider, provider

from nightwolf_client import KeyWallet
from nightwolf_client.chain import messages
from nightwolf_client.chain.deployment import NO_IDENTITY, Attesting, plan
from nightwolf_client.chain.messages import Terms
from scripts.deploy import deploy, describe
from tests.contracts.bank import TOKEN, Bank
from tests.contracts.court import Bench
from tests.contracts.issuer import Issuer, create_service
from tests.contracts.lobby import Lobby, house
from tests.contracts.sending import create, send, signed
from tests.contracts.table import Table
from tests.contracts.tournament import Tournament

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
def eas(anyone):
    """The attestation service, and its registry."""
    return create_service(anyone)


@pytest.fixture(scope="session")
def game(oracle, developers, eas, accounts):
    attesting = Attesting(eas[0].address, [accounts[8].address, accounts[9].address])
    return deploy(oracle, oracle.address, developers.address, attesting)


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
def identity(project, game):
    return project.Identity.at(game.IDENTITY())


@pytest.fixture(scope="session")
def court(project, treasury):
    return project.Court.at(treasury.COURT())


@pytest.fixture(scope="session")
def tournaments(project, game):
    return project.Tournaments.at(game.TOURNAMENTS())


@pytest.fixture(scope="session")
def issuer(eas, identity, accounts):
    """One of the deployment's two."""
    return Issuer(eas[0], identity, accounts[9])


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
def newcomers(sign_up, issuer):
    """Makes wallets with attested profiles. Each one's awards go to another address."""
    numbers = itertools.count()

    def newcomers(count):
        wallets = [KeyWallet() for _ in range(count)]
        for wallet in wallets:
            sign_up(wallet, f"Player {next(numbers)}", KeyWallet().address)
            issuer.attest(wallet)
        return wallets

    return newcomers


@pytest.fixture(scope="session")
def crowd(newcomers):
    return newcomers(64)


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
def redeploy(profiles, identity, deployment, oracle, developers, anyone):
    """Makes other contracts for the same profiles, and gives what `new_table` needs for them.

    Unless `attesting` is given, they also have the same attestations.
    """

    def redeploy(daily_cap=1, attesting=None):
        offices = oracle.address, developers.address
        steps = plan(anyone.address, anyone.nonce, *offices, attesting or NO_IDENTITY, daily_cap)
        kept = {steps["Identity"][0]: profiles}
        if attesting is None:
            kept[steps["Court"][1]] = identity
        for name, given in steps.items():
            given = [kept.get(each, each) if isinstance(each, str) else each for each in given]
            game = create(name, *given, sender=anyone)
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


@pytest.fixture(scope="session")
def bench(court, deployment, bank, anyone):
    return Bench(contract=court, deployment=deployment, bank=bank, anyone=anyone)


@pytest.fixture(scope="session")
def new_tournament(tournaments, deployment, bank, new_table, crowd, oracle, anyone):
    """Makes an open tournament, with so many of the crowd entered. See `plan` for the rest."""

    def new_tournament(entrants=13, **changes):
        parts = {"contract": tournaments, "deployment": deployment, "bank": bank}
        tournament = Tournament(**parts, new_table=new_table, oracle=oracle, anyone=anyone)
        tournament.create(crowd[0], **changes)
        for wallet in crowd[:entrants]:
            tournament.enter(wallet)
        return tournament

    return new_tournament


@pytest.fixture
def table(new_table):
    """A Standard game on Day 1."""
    return new_table().deal()


@pytest.fixture
def jurors(bench, crowd):
    """Five who are not at the usual table."""
    bench.enlist(*crowd[-5:])
    return crowd[-5:]


@pytest.fixture
def settled(jurors, new_table):  # noqa: ARG001
    """A Standard game in its grievance window, with a jury to be had.

    The seeress and `innocents[0]` have won 5.6875 tokens each. Every wolf is eligible too.
    """
    table = new_table().deal()
    table.speak(table.seeress, table.innocents[0], *table.wolves)
    table.defeat_the_pack().settle()
    return table


@pytest.fixture
def case(bench, settled):
    """The first wolf's case against the seeress, with its jury drawn."""
    return bench.file(settled, settled.wolves[0], [settled.seeress]).draw()


@pytest.fixture
def staked(new_staked):
    """A game for two tokens each, on Day 1. Each deposit is the stake and no more."""
    return new_staked().deal()


@pytest.fixture
def friendly(new_friendly):
    """A Friendly of seven on Day 1, with two nightwolves, a seeress and a doctor."""
    return new_friendly(doctors=1).deal()
