"""`nightwolf recover`."""

from datetime import UTC, datetime
from pathlib import Path

import click

from nightwolf_client import KeyWallet, NightwolfError, Payer, format_tokens, recover


async def run_recover(
    node: str, contract: str | None, wallet_file: Path, payer_file: Path | None, folder: Path | None
) -> None:
    wallet = KeyWallet.from_file(wallet_file)
    async with Payer(node, KeyWallet.from_file(payer_file) if payer_file else wallet) as payer:
        report = await recover(payer, wallet, contract or _only_contract(folder), folder=folder)
    for errand in report.done:
        click.echo(f"Done: {errand}.")
    for errand, time in report.waiting.items():
        click.echo(f"From {datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M:%S} UTC: {errand}.")
    then = "Run this again then." if report.waiting else "Nothing more is owed to it."
    click.echo(f"{wallet.address} holds {format_tokens(report.balance)} tokens. {then}")


def _only_contract(folder: Path | None) -> str:
    """A player's folder has one inside for each game contract that it has used."""
    match [path.name for path in folder.glob("0x*/")] if folder else []:
        case [contract]:
            return contract
    raise NightwolfError("Give the game contract's address with --contract.")
