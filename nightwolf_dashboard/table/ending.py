"""How a game came out, what it pays, and what may follow it."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, field

from nightwolf_client import (
    Fault,
    Kind,
    Mode,
    NightwolfError,
    Outcome,
    Player,
    PublicView,
    Result,
    View,
    format_tokens,
)
from nightwolf_dashboard.places import IN_HALL, in_saga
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


async def find_profiles(player: Player, view: PublicView) -> dict[int, str]:
    """Who was behind each avatar. A Friendly has had their names all along."""
    if view.result is None or view.mode is Mode.FRIENDLY:
        return {}
    profiles = await asyncio.gather(*map(player.profile, view.result.players))
    return {seat: each.name for seat, each in enumerate(profiles) if each}


async def follow_rematch(player: Player, game: int, aftermath: Aftermath) -> AsyncIterator[None]:
    """Yields at each change of a Friendly's lobby, which is where a rematch is announced."""
    if (invitation := player.invitations.get(game)) is None:
        return
    async for view in (await player.lobby(invitation)).views():
        aftermath.is_host = view.host.wallet == player.wallet.address
        aftermath.has_rematch = view.rematch is not None
        yield


def result_panel(view: PublicView, result: Result, aftermath: Aftermath) -> Json:
    is_void = result.outcome is Outcome.VOID
    return {
        "title": OUTCOMES[result.outcome],
        "text": _why_void(view, result) if is_void else _award(view, result, aftermath.balance),
        "note": _REFUNDS[view.mode] if is_void else _pot(view, result),
        "rows": [
            {"seat": seat, "term": view.avatars[seat], "detail": tokens(wei)}
            for seat, wei in result.awards.items()
        ],
    }


def onward_links(view: PublicView) -> list[Json]:
    links = [("Read the saga", in_saga(view.game))] if view.result else []
    if view.is_over or (isinstance(view, View) and not (view.is_alive or view.may_reenter)):
        links.append(("Back to the hall", IN_HALL))
    return [{"label": label, "place": place} for label, place in links]


def again_buttons(view: PublicView, aftermath: Aftermath) -> list[Json]:
    if view.mode is not Mode.FRIENDLY:
        price = f" for {tokens(view.stake)}" if view.mode is Mode.STAKED else ""
        label = f"Play again{price}" if view.result and isinstance(view, View) else ""
    elif aftermath.has_rematch:
        label = "Go to the rematch"
    else:
        label = "Host a rematch" if aftermath.is_host else ""
    return [button(label, "again", is_next=True)] if label else []


def _why_void(view: PublicView, result: Result) -> str:
    if result.fault is None:
        is_decided = view.today.is_decisive
        return (
            "No survivor took part." if is_decided else "Six turns passed with nobody eliminated."
        )
    forfeit = ", and forfeits its bond. The command “nightwolf recover” collects your share"
    return f"{_FAULTS[result.fault]}{'' if view.mode is Mode.STANDARD else forfeit}."


def _award(view: PublicView, result: Result, balance: int | None) -> str:
    if not isinstance(view, View):
        return f"The award goes to {plural(len(result.awards), 'survivor', 'survivors')}."
    if view.seat not in result.awards:
        cause = (
            "A survivor must have spoken or moved" if view.is_alive else "Only survivors are paid"
        )
        return f"{cause}, so you have no share this time."
    award = format_tokens(result.awards[view.seat])
    if balance is None:
        return f"Your {award} tokens arrive when the clock runs out, even if you leave."
    return f"Your {award} tokens have arrived. You now hold {format_tokens(balance)}."


def _pot(view: PublicView, result: Result) -> str:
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
