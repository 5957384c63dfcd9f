"""The `Wallet` of a browser that has signed in, and of one that may only look on."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from nightwolf_client import Deployment, NightwolfError
from nightwolf_dashboard.althing.boards import purposes as boards
from nightwolf_dashboard.althing.court import purposes as court
from nightwolf_dashboard.althing.tournaments import purposes as tournaments
from nightwolf_dashboard.wallets.provider import Provider, short
from nightwolf_dashboard.words import plural, tokens


@dataclass(frozen=True)
class BrowserWallet:
    address: str
    find_provider: Callable[[], Awaitable[Provider]]

    async def sign_typed_data(self, message: dict[str, Any]) -> bytes:
        provider = await self.find_provider()
        async with provider.tab.asking(purpose_of(message, provider.deployment)):
            if (account := await provider.unlock()) != self.address:
                raise NightwolfError(
                    f"Your wallet has changed to {short(account)}. Switch it back to "
                    f"{short(self.address)}, or sign in again from the hall."
                )
            await provider.switch_chain()
            return await provider.sign_typed_data(self.address, message)


class Onlooker:
    address = f"0x{0:040}"

    async def sign_typed_data(self, message: dict[str, Any]) -> bytes:  # noqa: ARG002
        raise NightwolfError("Guests play on the local chain only. Connect a wallet to play here.")


def purpose_of(message: dict[str, Any], on: Deployment) -> str:
    """Read from the message itself. A wallet shows the same fields, with amounts in wei."""
    for explain in (boards.purpose_of, court.purpose_of, tournaments.purpose_of):
        if purpose := explain(message):
            return purpose
    fields = message["message"]
    match message["primaryType"]:
        case "SignUp":
            return f"Take the name {fields['name']}, for good."
        case "AwardAddress":
            return f"Send your awards to {fields['awardAddress']} from now on."
        case "Ticket" if fields["mode"] == "Tournament":
            return "Your ticket for one round of a tournament. It moves no tokens."
        case "Ticket":
            stake = f", staking {tokens(fields['stake'])}" if fields["stake"] else ""
            bond = " You may later choose to re-enter, for 1 token." * fields["reentryBond"]
            return f"Your ticket for one {fields['mode']} game{stake}.{bond} Moves need no prompt."
        case "Permit":
            return f"Move {tokens(fields['value'])} from your wallet to your deposit."
        case "Notice" if fields["amount"]:
            return f"Give 24 hours of notice, to withdraw {tokens(fields['amount'])}."
        case "Notice":
            return "Cancel your notice of withdrawal."
        case "ReceiveWithAuthorization" if fields["to"] == on.court:
            return f"Put {tokens(fields['value'])} into the Court, as a bond or a juror's stake."
        case "ReceiveWithAuthorization" if fields["to"] == on.tournaments:
            return f"Pay {tokens(fields['value'])} to enter this tournament."
        case "ReceiveWithAuthorization":
            return f"Post {tokens(fields['value'])} to this Friendly."
        case "TakeBack":
            return "Take your tokens back from this lobby."
        case "Cancel":
            return "Cancel this game for everyone."
        case "Start":
            return f"Start the game with {plural(len(fields['players']), 'player', 'players')}."
        case _:
            return str(fields["order"]).partition("\n")[0]
