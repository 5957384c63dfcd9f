"""Getting every token out with no server, from the chain's logs and views alone."""

from pathlib import Path

from nightwolf_client.addresses import parse_address
from nightwolf_client.althing.ballots import Ballots
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.direct import Payer
from nightwolf_client.keyring import Keyring
from nightwolf_client.purse import Purse
from nightwolf_client.recovery.court import CourtErrand
from nightwolf_client.recovery.errand import Recovery
from nightwolf_client.recovery.games import GamesErrand
from nightwolf_client.recovery.tournaments import TournamentsErrand
from nightwolf_client.wallet import Wallet

__all__ = ["Recovery", "recover"]


async def recover(
    payer: Payer, wallet: Wallet, nightwolf: str, *, folder: Path | None = None
) -> Recovery:
    """Does all that can be done now to bring a wallet's tokens home. Run it until nothing waits.

    `nightwolf` is the game contract's address, and `folder` the one that `Player` was given.
    """
    deployment = await Deployment.read(payer.node, parse_address(nightwolf))
    purse = Purse(payer.node, deployment, wallet, payer.sender.send)
    own, report = folder and folder / deployment.nightwolf, Recovery()
    keyring = Keyring(own)
    await TournamentsErrand(purse, report).run(keyring)  # First, for it may void a game of ours.
    await GamesErrand(purse, report).run(keyring)
    await CourtErrand(purse, report).run(Ballots(purse, own))
    report.balance = await payer.node.call(deployment.on_token("balanceOf", wallet.address))
    return report
