"""One deployment with thirteen profiles. Ape rolls the chain back after each test."""

import asyncio

import pytest
from ape_foundry import FoundryProvider

from nightwolf_client import KeyWallet
from nightwolf_client.chain import messages, signing
from nightwolf_client.chain.structs import Signature
from scripts.deploy import deploy, describe
from tests.contracts.sending import send
from tests.contracts.table import Table

# Ape's isolation would ask anvil this again for every fixture of every test.
FoundryProvider.auto_mine = FoundryProvider.auto_mine.getter(lambda _: True)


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
def rules(project, anyone):
    return anyone.deploy(project.Rules)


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
        signature = signing.compact(asyncio.run((signer or wallet).sign_typed_data(message)))
        arguments = wallet.address, name, award_address, Signature.split(signature)
        return send(profiles, "signUp", *arguments, sender=anyone)

    return sign_up


@pytest.fixture(scope="session")
def wallets(sign_up):
    """Each one's awards go to another address."""
    wallets = [KeyWallet() for _ in range(13)]
    for number, wallet in enumerate(wallets):
        sign_up(wallet, f"Player {number}", KeyWallet().address)
    return wallets


@pytest.fixture
def new_table(game, deployment, wallets, oracle, anyone):
    """Makes a table that has not been opened."""

    def new_table(**changes):
        usual = {"contract": game, "deployment": deployment, "wallets": wallets}
        return Table(**usual | changes, sender=oracle, anyone=anyone)

    return new_table


@pytest.fixture
def table(new_table):
    """A table on Day 1."""
    return new_table().deal()
