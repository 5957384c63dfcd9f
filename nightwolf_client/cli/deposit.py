"""The deposit from which `nightwolf bot` pays stakes and bonds, and getting it back."""

import asyncio
from contextlib import suppress
from datetime import timedelta

import click

from nightwolf_client import NightwolfError, Player
from nightwolf_client.bots import contender
from nightwolf_dashboard.words import tokens

_TIME_TO_ASK = 5
_WAY_BACK = "It pays for later games. To take it back, add --withdraw to this command."


class Deposit:
    def __init__(self, player: Player) -> None:
        self._player, self._is_used = player, False

    async def fill(self, wei: int) -> None:
        """Sees that so much is free."""
        self._is_used |= wei > 0
        if (lacking := wei - (await self._player.account()).free) > 0:
            await contender.top_up(self._player, lacking)
            await self._player.deposit(lacking)

    async def report(self) -> None:
        """Says what is left in it, if anything."""
        with suppress(NightwolfError, TimeoutError):
            if wei := (await asyncio.wait_for(self._player.account(), _TIME_TO_ASK)).deposit:
                click.echo(f"The bot's deposit holds {tokens(wei)}. {_WAY_BACK}")
            return
        if self._is_used:
            click.echo(f"The bot's deposit may still hold tokens. {_WAY_BACK}")


async def take_back(player: Player) -> None:
    """Gives notice the first time, and withdraws once that has run out."""
    account = await player.account()
    if not account.deposit:
        click.echo("The bot's deposit is empty.")
        return
    if not account.noticed:
        account = await player.give_notice()
    if (wait := account.due_at - await player.now()) > 0:
        amount, when = tokens(min(account.noticed, account.deposit)), timedelta(seconds=wait)
        click.echo(f"Notice is given for {amount}. Run this again in {when}, to withdraw.")
    else:
        click.echo(f"Withdrew {tokens(await player.withdraw())} to the wallet.")
        await Deposit(player).report()
