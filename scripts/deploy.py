"""`ape run deploy`: put the contracts on a chain, and print where they are."""

import re

import click
from ape import accounts, chain, project
from ape.api import AccountAPI
from ape.cli import ConnectedProviderCommand
from ape.contracts import ContractInstance

from nightwolf_client.addresses import parse_address
from nightwolf_client.chain.attestations import compiled
from nightwolf_client.chain.deployment import (
    DEFAULT_DAILY_CAP,
    LOCAL_CHAIN_ID,
    NO_IDENTITY,
    Attesting,
    Deployment,
    plan,
)
from nightwolf_client.chain.structs import ZERO
from nightwolf_client.errors import Refused


def deploy(
    deployer: AccountAPI,
    oracle: str,
    developers: str,
    attesting: Attesting,
    daily_cap: int = DEFAULT_DAILY_CAP,
) -> ContractInstance:
    """The game contract, which knows the others. The deployer keeps no power over any of them."""
    steps = plan(deployer.address, deployer.nonce, oracle, developers, attesting, daily_cap)
    made = [deployer.deploy(project.get_contract(name), *given) for name, given in steps.items()]
    return made[-1]


def deploy_service(deployer: AccountAPI) -> str:
    """The Ethereum Attestation Service, for a chain that has none."""

    def create(name: str, *arguments: str) -> str:
        data = compiled(name).creation(*arguments)
        creation = chain.provider.network.ecosystem.create_transaction(data=data)
        return str(deployer.call(creation).contract_address)

    return create("EAS", create("SchemaRegistry"))


def describe(game: ContractInstance) -> Deployment:
    treasury = project.Treasury.at(game.TREASURY())
    return Deployment(
        chain_id=chain.chain_id,
        nightwolf=game.address,
        profiles=game.PROFILES(),
        token=treasury.TOKEN(),
        treasury=game.TREASURY(),
        lobbies=game.LOBBIES(),
        identity=game.IDENTITY(),
        court=treasury.COURT(),
        tournaments=game.TOURNAMENTS(),
        early_end=game.EARLY_END(),
    )


def choose_attesting(
    chain_id: int, eas: str | None, issuers: tuple[str, ...], schema: bytes, *, no_identity: bool
) -> Attesting | None:
    """`None` if nothing was said. Only the local chain may go on from there."""
    is_named = bool(eas or issuers or schema != ZERO)
    if no_identity and is_named:
        raise click.UsageError("--no-identity goes with none of --eas, --issuer and --schema.")
    if no_identity:
        return NO_IDENTITY
    if eas and issuers:
        return Attesting(eas, issuers, schema)
    if is_named or chain_id != LOCAL_CHAIN_ID:
        raise click.UsageError(
            "Say whose word on identity to take, with --eas and --issuer. "
            "To let one person hold many profiles, give --no-identity."
        )
    return None


def _address(typed: str) -> str:
    try:
        return parse_address(typed)
    except Refused as refused:
        raise click.BadParameter(str(refused)) from None


def _uid(typed: str) -> bytes:
    if found := re.fullmatch("(?:0x)?([0-9a-f]{64})", typed.strip().lower()):
        return bytes.fromhex(found[1])
    raise click.BadParameter("A schema's UID is 0x and 64 hexadecimal digits.")


@click.command(cls=ConnectedProviderCommand)
@click.option("--account", help="The Ape account that pays.  [default: a test account, locally]")
@click.option("--oracle", type=_address, help="The oracle's address.  [default: the account's]")
@click.option("--developers", type=_address, help="Who gets 1/8 of a pot.  [default: the account]")
@click.option("--daily-cap", type=click.IntRange(1), default=DEFAULT_DAILY_CAP, show_default=True)
@click.option("--eas", type=_address, help="The chain's Ethereum Attestation Service.")
@click.option(
    "--issuer", "issuers", type=_address, multiple=True, help="Whom to trust. Repeatable."
)
@click.option("--schema", type=_uid, help="A schema's UID.  [default: a new schema]")
@click.option("--no-identity", is_flag=True, help="Ask for no attestation.")
def cli(
    account: str | None,
    oracle: str | None,
    developers: str | None,
    daily_cap: int,
    eas: str | None,
    issuers: tuple[str, ...],
    schema: bytes | None,
    no_identity: bool,
) -> None:
    """Deploy Nightwolf, and print its addresses as JSON.

    The local chain by default gets an attestation service of its own, with the oracle as issuer.
    """
    if account is None and not chain.provider.network.is_local:
        raise click.UsageError("Name the account that pays, with --account.")
    attesting = choose_attesting(
        chain.chain_id, eas, issuers, schema or ZERO, no_identity=no_identity
    )
    deployer = accounts.load(account) if account else accounts.test_accounts[0]
    oracle = oracle or deployer.address
    attesting = attesting or Attesting(deploy_service(deployer), [oracle])
    game = deploy(deployer, oracle, developers or deployer.address, attesting, daily_cap)
    click.echo(describe(game).model_dump_json(indent=2))
