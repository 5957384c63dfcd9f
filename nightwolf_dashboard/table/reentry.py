"""The offer to an eliminated player (R1), and what it takes to pay its bond."""

from typing import NamedTuple

from nightwolf_client import ONE_TOKEN, Mode, Player, View
from nightwolf_dashboard.sockets import Json, button
from nightwolf_dashboard.table.prompts import way_back
from nightwolf_dashboard.words import tokens


class Shortfall(NamedTuple):
    """The wei that must first go into the deposit, and into the wallet."""

    deposit: int
    wallet: int


async def find_shortfall(player: Player, view: View, *, was_refused: bool = False) -> Shortfall:
    """Only the server knows what other games have reserved, which `was_refused` allows for."""
    balance = await player.balance(player.wallet.address)
    if view.mode is Mode.FRIENDLY:
        return Shortfall(0, max(0, ONE_TOKEN - balance))
    lacking = view.stake + ONE_TOKEN - (await player.account()).free
    deposit = max(lacking, ONE_TOKEN if was_refused else 0)
    return Shortfall(deposit, max(0, deposit - balance))


def offer(view: View, short: Shortfall) -> Json:
    """The terms, and the next step towards taking them."""
    is_friendly = view.mode is Mode.FRIENDLY
    source = "wallet" if is_friendly else "deposit"
    if short.wallet:
        step = button(f"Take {tokens(short.wallet)} from the faucet", "faucet", is_next=True)
    elif short.deposit:
        step = button(f"Deposit {tokens(short.deposit)} and return", "deposit", is_next=True)
    else:
        step = button("Return for 1 token", "reenter", is_next=True)
    if short.deposit:
        caution = (
            f"Your deposit is {tokens(short.deposit)} short. Moving tokens is public, "
            "so doing it now hints at who is behind your avatar."
        )
    else:
        caution = f"Your wallet is {tokens(short.wallet)} short." if short.wallet else ""
    return {
        "text": (
            f"For one token from your {source}, you return at {way_back(view)}. Your new faction "
            "is secret, and drawn in the ratio of the living. The token goes to the survivors."
        ),
        "caution": caution,
        "buttons": [step, button("Stay out", "decline", sure="Stay out for good?")],
    }
