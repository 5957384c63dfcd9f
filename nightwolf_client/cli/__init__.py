"""The `nightwolf` command. Each subcommand imports what it needs only when it runs."""

import logging
import signal
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nightwolf_client.cli.bot import bot
from nightwolf_client.cli.running import FILE, data_dir_option, run
from nightwolf_client.cli.simulate import simulate

if TYPE_CHECKING:
    from nightwolf_client.cli.chains import Chain

_contract = click.option("--contract", metavar="ADDRESS", help="The game contract on that chain.")
_no_browser = click.option(
    "--no-browser", is_flag=True, help="Print the page's address without opening it."
)


def _port(default: int) -> Callable[[Callable[..., None]], Callable[..., None]]:
    ports = click.IntRange(1, 65_535)
    return click.option(
        "--port",
        type=ports,
        default=default,
        show_default=True,
        metavar="N",
        help="The page's port.",
    )


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="nightwolf")
def main() -> None:
    """Werewolf in a Saga-era longhouse, played for tokens on Ethereum."""
    logging.basicConfig(format="%(levelname)s: %(message)s")


main.add_command(bot)
main.add_command(simulate)


@main.command()
@_no_browser
@_port(8513)
@data_dir_option
@click.option("--party", is_flag=True, help="Invite friends on the local network, by a QR code.")
@click.option("--address", metavar="IP", help="The party's address, if not the one that is found.")
def play(no_browser: bool, port: int, data_dir: Path, party: bool, address: str | None) -> None:
    """Play with bots and friends, on a chain of your own. Ctrl-C stops it."""
    if address is not None and not party:
        raise click.UsageError("--address is the address of a --party.")
    from nightwolf_client.cli.play import run_play

    folder = data_dir.expanduser().resolve()
    run(run_play(folder, port, open_browser=not no_browser, is_party=party, address=address))
    click.echo("Stopped. Your profile, tokens and games will be here next time.")


@main.command()
@click.option("--server", required=True, metavar="URL", help="The Nightwolf server to play on.")
@_no_browser
@_port(8514)
@data_dir_option
def dashboard(server: str, no_browser: bool, port: int, data_dir: Path) -> None:
    """Run your own page against someone else's server, so that your seats' keys stay with you."""
    from nightwolf_client.cli.dashboard import run_dashboard

    run(run_dashboard(server, data_dir.expanduser().resolve(), port, open_browser=not no_browser))
    click.echo("Stopped. Your seats will be here next time.")


@main.command()
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE..."
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
def scenario(files: tuple[Path, ...], as_json: bool) -> None:
    """Play games that are written down move by move, each on a throwaway chain.

    The exit status is 1 if a result is not what the file expects, and 2 if a file cannot be played.
    """
    from nightwolf_client.cli.scenario import run_scenarios

    status = run(run_scenarios(files, as_json=as_json))
    raise SystemExit(128 + signal.SIGINT if status is None else status)


@main.command()
@click.argument("game", type=click.IntRange(1, 2**63))
@data_dir_option
@click.option("--server", metavar="URL", help="Read the chain through this Nightwolf server.")
@click.option("--node", metavar="URL", help="Read the chain from this JSON-RPC node.")
@_contract
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def verify(
    game: int,
    data_dir: Path,
    server: str | None,
    node: str | None,
    contract: str | None,
    as_json: bool,
) -> None:
    """Retell a finished game from chain data alone, and say what was checked.

    The exit status is 1 if a check fails, and 2 if the game cannot be read or has not finished.
    """
    if bool(node) != bool(contract) or (node and server):
        raise click.UsageError("Give --server, or --node with --contract, or neither.")
    from nightwolf_client.cli.verify import run_verify

    at_node, folder = (node, contract) if node and contract else None, data_dir.expanduser()
    work = run_verify(game, folder=folder, server=server, node=at_node, as_json=as_json)
    raise SystemExit({True: 0, False: 1, None: 128 + signal.SIGINT}[run(work, failure=2)])


@main.command()
@click.option("--node", required=True, metavar="URL", help="The chain's JSON-RPC address.")
@click.option("--wallet", required=True, type=FILE, help="The player's key, in hexadecimal.")
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The player's folder, with each game's keys and receipts.",
)
@click.option("--payer", type=FILE, help="A key with ETH for gas.  [default: the wallet]")
@_contract
def recover(
    node: str, wallet: Path, folder: Path | None, payer: Path | None, contract: str | None
) -> None:
    """Bring all of a wallet's tokens home, with no server.

    It voids games whose oracle is silent or left out your move, claims your share of the oracle's
    bond, takes tokens back from lobbies, and withdraws the deposit. Run it until nothing waits.
    """
    from nightwolf_client.cli.recover import run_recover

    run(run_recover(node, contract, wallet, payer, folder))


@main.command()
@click.argument(
    "order",
    type=click.Choice(
        ["reports", "hide", "unhide", "keep", "moderators", "appoint", "dismiss"],
        case_sensitive=False,
    ),
)
@click.argument("subject", required=False, metavar="[POST|ADDRESS]")
@click.option("--server", required=True, metavar="URL", help="As `nightwolf play` prints it.")
@click.option("--key", type=FILE, help="A moderator's key.  [default: DIR/developers.key]")
@data_dir_option
def moderate(
    order: str, subject: str | None, server: str, key: Path | None, data_dir: Path
) -> None:
    """Read the boards' reports, hide or keep a post by its number, or appoint a moderator.

    Appoint your own profile's wallet, and you can do the rest in the dashboard.
    """
    from nightwolf_client.cli.moderate import run_moderate

    run(run_moderate(server, key or data_dir.expanduser() / "developers.key", order, subject))


@main.group()
@click.option("--server", metavar="URL", help="Reach the chain through this Nightwolf server.")
@click.option("--node", metavar="URL", help="Reach the chain at this JSON-RPC node.")
@_contract
@click.pass_context
def identity(
    context: click.Context, server: str | None, node: str | None, contract: str | None
) -> None:
    """Issue, revoke and look up the attestations that tie a person to one profile."""
    context.obj = server, node, contract


_issuer = click.option(
    "--key", required=True, type=FILE, help="The issuer's key, in hexadecimal. It pays the gas."
)


@identity.command()
@click.argument("wallet")
@click.option(
    "--person", required=True, help="A reference that is the same for a person each time."
)
@click.option(
    "--days", type=click.IntRange(1, 36_500), help="How long it lasts.  [default: for good]"
)
@_issuer
def issue(wallet: str, person: str, days: int | None, key: Path) -> None:
    """Attest that WALLET is this person's one profile."""
    from nightwolf_client.cli.identity import run_issue

    run(run_issue(_named_chain(), key, wallet, person, days))


@identity.command()
@click.argument("wallet")
@_issuer
def revoke(wallet: str, key: Path) -> None:
    """Revoke WALLET's attestation. Games that have opened are not affected."""
    from nightwolf_client.cli.identity import run_revoke

    run(run_revoke(_named_chain(), key, wallet))


@identity.command()
@click.argument("wallet")
def show(wallet: str) -> None:
    """Print WALLET's latest attestation. The exit status is 1 unless it is valid."""
    from nightwolf_client.cli.identity import run_show

    raise SystemExit(0 if run(run_show(_named_chain(), wallet)) else 1)


def _named_chain() -> "Chain":
    from nightwolf_client.cli.chains import at_node, at_server

    match click.get_current_context().obj:
        case str(server), None, None:
            return at_server(server)
        case None, str(node), str(contract):
            return at_node(node, contract)
    raise click.UsageError("Put --server, or --node with --contract, after `identity`.")
