"""The offer to an eliminated player (R1), and what it takes to pay its bond."""

from typing import NamedTuple

from nightwolf_client import ONE_TOKEN, Mode, Phase, Player, Role, View
from nightwolf_dashboard.sockets import Json, button
from nightwolf_dashboard.table.knowledge import living_nightwolves
from nightwolf_dashboard.table.prompts import way_back
from nightwolf_dashboard.table.sight import Sight
from nightwolf_dashboard.words import span, tokens


class Shortfall(NamedTuple):
    """The wei that must first go into the deposit, and into the wallet."""

    deposit: int
    wallet: int
    has_faucet: bool


async def find_shortfall(player: Player, view: View, *, was_refused: bool = False) -> Shortfall:
    """Only the server knows what other games have reserved, which `was_refused` allows for."""
    balance = await player.balance(player.wallet.address)
    has_faucet = player.deployment.is_local
    if view.mode is Mode.FRIENDLY:
        return Shortfall(0, max(0, ONE_TOKEN - balance), has_faucet)
    lacking = view.stake + ONE_TOKEN - (await player.account()).free
    deposit = max(lacking, ONE_TOKEN if was_refused else 0)
    return Shortfall(deposit, max(0, deposit - balance), has_faucet)


def offer(sight: Sight, short: Shortfall) -> Json:
    view = sight.view
    return {
        "text": f"One token returns you at {way_back(view)}, in a secret faction. {_odds(sight)}",
        "caution": _caution(short),
        "seconds_after_phase": _seconds_after_phase(view),
    }


def offer_buttons(short: Shortfall) -> list[Json]:
    """The next step towards taking the offer, and the way to refuse it."""
    if short.wallet and short.has_faucet:
        step = button(f"Take {tokens(short.wallet)} from the faucet", "faucet", is_next=True)
    elif short.wallet:
        step = button("Check my wallet again", "recount")
    elif short.deposit:
        step = button(f"Deposit {tokens(short.deposit)} and return", "deposit", is_next=True)
    else:
        step = button("Return for 1 token", "reenter", is_next=True)
    return [step, button("Stay out", "decline", sure="Stay out for good?")]


def _caution(short: Shortfall) -> str:
    if short.deposit:
        return (
            f"Your deposit is {tokens(short.deposit)} short. Moving tokens is public, "
            "and hints at who you are."
        )
    return f"Your wallet is {tokens(short.wallet)} short." if short.wallet else ""


def _odds(sight: Sight) -> str:
    """R3, on what this seat knows now. The turn may yet fell another."""
    view, known = sight.view, dict(sight.roles)
    if sight.is_turned and view.role is Role.NIGHTWOLF:
        known = dict.fromkeys(range(len(view.avatars)), Role.INNOCENT) | known
    fewest, most = living_nightwolves(view, known)
    living = len(view.living)
    percent = span(round(100 * fewest / living), round(100 * most / living))
    return f"The odds of a nightwolf, for now: {span(fewest, most)} in {living} ({percent}%)."


def _seconds_after_phase(view: View) -> int:
    """How long the offer is sure to outlast this phase: to the end of the next turn (R1)."""
    rules = view.rules
    vote = rules.vote if view.today.nominees else 0
    if view.seat in view.today.purged:
        later = {Phase.DUSK: rules.council + rules.hunt, Phase.COUNCIL: rules.hunt}
    else:
        later = {Phase.DISCUSSION: vote + rules.dusk, Phase.VOTE: rules.dusk}
    return later.get(view.phase, 0)
