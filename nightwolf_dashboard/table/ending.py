"""How a game came out, what it pays, and what may follow it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from nightwolf_client import (
    Fault,
    Kind,
    Mode,
    NightwolfError,
    Outcome,
    Player,
    Result,
    View,
    format_tokens,
)
from nightwolf_dashboard.sockets import Json, button
from nightwolf_dashboard.words import OUTCOMES, plural, tokens

_FAULTS = {
    Fault.SILENCE: "The oracle fell silent",
    Fault.OMISSION: "The oracle was proved to have left out a move",
}
_REFUNDS = {
    Mode.STANDARD: "Nothing is paid, and no re-entry bond is kept.",
    Mode.STAKED: "Every stake and re-entry bond stays with its owner, or goes back.",
    Mode.FRIENDLY: "Every posted token and re-entry bond goes back to its owner.",
}
_MOVES = {
    Kind.NOMINATE: "nomination of day {}",
    Kind.VOTE: "ballot of day {}",
    Kind.PROTECT: "protection of day {}",
    Kind.HUNT: "hunt of night {}",
    Kind.SCAN: "scan of night {}",
    Kind.FEINT: "feint of night {}",
    Kind.REENTER: "re-entry of day {}",
    Kind.SPOKE: "having spoken",
}


@dataclass
class Aftermath:
    """What is looked up once a game is over."""

    profiles: Mapping[int, str] = field(default_factory=dict)
    balance: int | None = None
    omissions: Sequence[str] = ()
    has_rematch: bool = False
    is_host: bool = False


async def find_omissions(player: Player, game: int) -> list[str]:
    try:
        moves = await player.omissions(game)
    except NightwolfError as error:
        return [f"Your receipts could not be checked. {error}"]
    return [
        f"The oracle left out your {_MOVES[move.kind].format(move.day)}, despite its receipt. "
        "Until the awards are paid, the command “nightwolf recover” can prove it."
        for move in moves
    ]


def result_panel(view: View, result: Result, aftermath: Aftermath) -> Json:
    is_void = result.outcome is Outcome.VOID
    return {
        "title": OUTCOMES[result.outcome],
        "text": _why_void(view, result) if is_void else _award(view, result, aftermath.balance),
        "note": _REFUNDS[view.mode] if is_void else _pot(view, result),
        "rows": [(view.avatars[seat], tokens(wei)) for seat, wei in result.awards.items()],
    }


def rematch_buttons(aftermath: Aftermath) -> list[Json]:
    if aftermath.has_rematch:
        return [button("Go to the rematch", "rematch", is_next=True)]
    return [button("Host a rematch", "rematch", is_next=True)] if aftermath.is_host else []


def _why_void(view: View, result: Result) -> str:
    if result.fault is None:
        is_decided = view.today.is_decisive
        return (
            "No survivor took part." if is_decided else "Six turns passed with nobody eliminated."
        )
    forfeit = ", and forfeits its bond. The command “nightwolf recover” collects your share"
    return f"{_FAULTS[result.fault]}{'' if view.mode is Mode.STANDARD else forfeit}."


def _award(view: View, result: Result, balance: int | None) -> str:
    if view.seat not in result.awards:
        cause = (
            "A survivor must have spoken or moved" if view.is_alive else "Only survivors are paid"
        )
        return f"{cause}, so you have no share this time."
    award = format_tokens(result.awards[view.seat])
    if balance is None:
        return f"Your {award} tokens arrive when the clock runs out, even if you leave."
    return f"Your {award} tokens have arrived. You now hold {format_tokens(balance)}."


def _pot(view: View, result: Result) -> str:
    size = len(view.avatars)
    source = {
        Mode.STANDARD: f"seven eighths of {size} newly minted",
        Mode.STAKED: f"all {size} stakes of {format_tokens(view.stake)}",
        Mode.FRIENDLY: f"seven eighths of the {size} posted",
    }[view.mode]
    bonds = plural(len(result.returns), "re-entry bond", "re-entry bonds")
    return (
        f"The award is {tokens(sum(result.awards.values()))}: {source}"
        f"{f', and {bonds}' if result.returns else ''}."
    )
