"""`ape run deploy`: put the contracts on a chain, and print where they are."""

import click
from ape import accounts, chain, project
from ape.api import AccountAPI
from ape.cli import ConnectedProviderCommand
from ape.contracts import ContractInstance

from nightwolf_client.chain.deployment import DEFAULT_DAILY_CAP, Deployment, plan


def deploy(
    deployer: AccountAPI, oracle: str, developers: str, daily_cap: int = DEFAULT_DAILY_CAP
) -> ContractInstance:
    """The game contract, which knows the others. The deployer keeps no power over any of them."""
    steps = plan(deployer.address, deployer.nonce, oracle, developers, daily_cap)
    made = [deployer.deploy(project.get_contract(name), *given) for name, given in steps.items()]
    return made[-1]


def describe(game: ContractInstance) -> Deployment:
    return Deployment(
        chain_id=chain.chain_id,
        nightwolf=game.address,
        profiles=game.PROFILES(),
        token=project.Treasury.at(game.TREASURY()).TOKEN(),
        treasury=game.TREASURY(),
        lobbies=game.LOBBIES(),
        early_end=game.EARLY_END(),
    )


@click.command(cls=ConnectedProviderCommand)
@click.option("--account", help="The Ape account that pays.  [default: a test account, locally]")
@click.option("--oracle", help="The oracle's address.  [default: the account's]")
@click.option("--developers", help="Who gets 1/8 of each pot.  [default: the account]")
@click.option("--daily-cap", type=click.IntRange(1), default=DEFAULT_DAILY_CAP, show_default=True)
def cli(account: str | None, oracle: str | None, developers: str | None, daily_cap: int) -> None:
    """Deploy Nightwolf, and print its addresses as JSON."""
    if account is None and not chain.provider.network.is_local:
        raise click.UsageError("Name the account that pays, with --account.")
    deployer = accounts.load(account) if account else accounts.test_accounts[0]
    game = deploy(deployer, oracle or deployer.address, developers or deployer.address, daily_cap)
    click.echo(describe(game).model_dump_json(indent=2))
