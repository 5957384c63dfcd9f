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
    Phase,
    Player,
    PublicView,
    Result,
    View,
    format_tokens,
)
from nightwolf_dashboard.places import IN_HALL, at_tournament, in_saga
from nightwolf_dashboard.sockets import Json, button
from nightwolf_dashboard.words import OUTCOMES, plural, points, tokens

_FAULTS = {
    Fault.SILENCE: "The oracle fell silent",
    Fault.OMISSION: "The oracle was proved to have left out a move",
}
_REFUNDS = {
    Mode.STANDARD: "Nothing is paid, and no re-entry bond is kept.",
    Mode.STAKED: "Every stake and re-entry bond stays with its owner, or goes back.",
    Mode.FRIENDLY: "Every posted token and re-entry bond goes back to its owner.",
    Mode.TOURNAMENT: "Everyone at a void table scores one point.",
}
_VOID_FINAL = "The tournament is cancelled, and every fee goes back to its owner."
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
    is_accused: bool = False
    """Whether the player's award went to the Court."""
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


async def find_accusation(player: Player, game: int) -> bool:
    cases = await player.court.cases_of(game)
    held = (case for case in cases if case.ruling is None or case.percent)
    return any(case.defendant(player.wallet.address) for case in held)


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
    if result.outcome is Outcome.VOID:
        is_final = view.fixture and view.fixture.is_final
        text, note = _why_void(view, result), _VOID_FINAL if is_final else _REFUNDS[view.mode]
        shares = {}
    elif result.points:
        text = _score(view, result)
        note = f"The table's {len(view.avatars)} points are split among its survivors."
        shares = {seat: f"{points(each)} points" for seat, each in result.points.items()}
    else:
        text, note = _award(view, result, aftermath), _pot(view, result)
        shares = {seat: tokens(wei) for seat, wei in result.awards.items()}
    return {
        "title": OUTCOMES[result.outcome],
        "text": text,
        "note": note,
        "rows": [
            {"seat": seat, "term": view.avatars[seat], "detail": share}
            for seat, share in shares.items()
        ],
    }


def onward_links(view: PublicView) -> list[Json]:
    links = [("Read the saga", in_saga(view.game))] if view.result else []
    if view.is_over or (isinstance(view, View) and not (view.is_alive or view.may_reenter)):
        if view.fixture:
            links.append(("Back to the tournament", at_tournament(view.fixture.tournament)))
        else:
            links.append(("Back to the hall", IN_HALL))
    return [{"label": label, "place": place} for label, place in links]


def again_buttons(view: PublicView, aftermath: Aftermath) -> list[Json]:
    if view.fixture:
        may_go_on = view.result and isinstance(view, View) and not view.fixture.is_final
        label = "Wait for the next round" if may_go_on else ""
    elif view.mode is not Mode.FRIENDLY:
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


def _no_share(view: View, reward: str) -> str:
    cause = "A survivor must have spoken or moved" if view.is_alive else f"Only survivors {reward}"
    return f"{cause}, so you have no share this time."


def _score(view: PublicView, result: Result) -> str:
    if not isinstance(view, View):
        return f"The points go to {plural(len(result.points), 'survivor', 'survivors')}."
    if view.seat not in result.points:
        return _no_share(view, "score")
    scored = f"Your {points(result.points[view.seat])} points"
    if view.phase is Phase.FINALIZED:
        return f"{scored} are in the standings."
    return f"{scored} count when the clock runs out, even if you leave."


def _award(view: PublicView, result: Result, aftermath: Aftermath) -> str:
    if not isinstance(view, View):
        return f"The award goes to {plural(len(result.awards), 'survivor', 'survivors')}."
    if view.seat not in result.awards:
        return _no_share(view, "are paid")
    award, balance = format_tokens(result.awards[view.seat]), aftermath.balance
    if aftermath.is_accused:
        return (
            f"A grievance was brought against you, so your {award} tokens went to the Court. "
            "The saga leads to the case."
        )
    if balance is None:
        return f"Your {award} tokens arrive when the clock runs out, even if you leave."
    return f"Your {award} tokens have arrived. You now hold {format_tokens(balance)}."


def _pot(view: PublicView, result: Result) -> str:
    size = len(view.avatars)
    source = {
        Mode.STANDARD: f"seven eighths of {size} newly minted",
        Mode.STAKED: f"all {size} stakes of {format_tokens(view.stake)}",
        Mode.FRIENDLY: f"seven eighths of the {size} posted",
        Mode.TOURNAMENT: "all the entry fees. The survivor with the most points is champion",
    }[view.mode]
    bonds = plural(len(result.returns), "re-entry bond", "re-entry bonds")
    return (
        f"The award is {tokens(sum(result.awards.values()))}: {source}"
        f"{f', and {bonds}' if result.returns else ''}."
    )
