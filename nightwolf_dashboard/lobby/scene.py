"""What the lobby shows one visitor. Every decision is made here; the page's script only draws."""

from collections.abc import Sequence
from dataclasses import dataclass

from nightwolf_client import ONE_TOKEN, LobbyView, Member, Refused, Stage, deck_for, format_tokens
from nightwolf_dashboard.places import at_table
from nightwolf_dashboard.sockets import Json, button
from nightwolf_dashboard.words import LENGTHS, SWITCHES, cast_of, duration, plural, tokens

_FEWEST = 7


@dataclass(frozen=True)
class Visitor:
    wallet: str
    has_profile: bool
    balance: int
    posted: int
    has_faucet: bool
    had_place: bool
    """Whether they have been among the members while the page was open."""

    def hosts(self, view: LobbyView) -> bool:
        return view.host.wallet == self.wallet

    def is_in(self, view: LobbyView) -> bool:
        return any(member.wallet == self.wallet for member in view.members)


def scene(view: LobbyView, visitor: Visitor, players: Sequence[str], invitation: Json) -> Json:
    """`players` are the wallets that the game opened with, if it has."""
    is_open = view.stage is Stage.OPEN
    return {
        "title": f"{view.host.name} hosts a Friendly",
        "prompt": _prompt(view, visitor) if is_open else _epitaph(view, players),
        "hosts": visitor.hosts(view),
        "asks_name": _may_join(view, visitor) and not visitor.has_profile,
        "buttons": _buttons(view, visitor) if is_open else _sequel(view, visitor),
        "invitation": invitation if is_open else None,
        "rules": _rules(view),
        "count": f"{len(view.members)} of {view.rules.seats}",
        "members": [_member(view, visitor, member) for member in view.members] if is_open else None,
        "bots": _bots(view) if is_open and visitor.hosts(view) else [],
        "pot": _pot(view, visitor) if is_open else None,
        "watch": at_table(view.game) if players else None,
        "go": at_table(view.game) if visitor.wallet in players else None,
    }


def _may_join(view: LobbyView, visitor: Visitor) -> bool:
    has_room = len(view.members) < view.rules.seats
    return view.stage is Stage.OPEN and has_room and not visitor.is_in(view)


def _obstacle(view: LobbyView) -> str | None:
    """Why the game cannot start with the members that it has."""
    if (lacking := _FEWEST - len(view.members)) > 0:
        return f"It takes at least {plural(lacking, 'more player', 'more players')} to start."
    try:
        deck_for(view.rules, len(view.members))
    except Refused as refused:
        return f"More players are needed. {refused}"
    return f"It takes {tokens(view.missing)} more to start." if view.missing else None


def _prompt(view: LobbyView, visitor: Visitor) -> str:
    if visitor.hosts(view):
        return _obstacle(view) or "All is ready. Start when you like."
    if visitor.is_in(view):
        return f"You have a place. {_obstacle(view) or 'The host can start at any moment.'}"
    if visitor.had_place:
        return "You are no longer in this lobby."
    if not _may_join(view, visitor):
        return "Every seat is taken."
    return "You are invited. Joining binds you to these rules, and you play under your own name."


def _epitaph(view: LobbyView, players: Sequence[str]) -> str:
    if not players:
        return "This lobby was cancelled, or has expired. Tokens go back to those who posted them."
    return "The game has started." if view.stage is Stage.STARTED else "The game is over."


def _buttons(view: LobbyView, visitor: Visitor) -> list[Json]:
    buttons = []
    if visitor.hosts(view) and not _obstacle(view):
        players = [member.wallet for member in view.members]
        buttons.append(button(f"Start with {len(players)}", "start", is_next=True, players=players))
    if _may_join(view, visitor):
        buttons.append(button("Join", "join", is_next=not visitor.hosts(view)))
    if visitor.is_in(view):
        buttons.append(button("Give up my place", "leave"))
    if visitor.hosts(view):
        buttons.append(button("Cancel the game", "cancel", sure="Cancel it for everyone?"))
    return buttons


def _sequel(view: LobbyView, visitor: Visitor) -> list[Json]:
    if view.rematch:
        return [button("Go to the rematch", "rematch", is_next=True)]
    return [button("Host another like it", "rematch")] if visitor.hosts(view) else []


def _rules(view: LobbyView) -> list[tuple[str, str]]:
    rules = view.rules._asdict()
    may_shrink = not view.rules.nightwolves and view.rules.seats > _FEWEST
    pack = " With fewer players, 4 in 13 are nightwolves." if may_shrink else ""
    full_table = cast_of(deck_for(view.rules, view.rules.seats))
    return [
        ("Roles", f"At a full table, {full_table}.{pack}"),
        ("Phases", ", ".join(f"{each} {duration(rules[each])}" for each in LENGTHS).capitalize()),
        *(("Yes" if rules[rule] else "No", meaning) for rule, meaning in SWITCHES.items()),
    ]


def _member(view: LobbyView, visitor: Visitor, member: Member) -> Json:
    is_you = member.wallet == visitor.wallet
    may_remove = visitor.hosts(view) and not is_you
    remove = button("Remove", "remove", sure="For good?", wallet=member.wallet)
    return {
        "name": member.name,
        "note": ", ".join(["host"] * (member == view.host) + ["you"] * is_you),
        "buttons": [remove] if may_remove else [],
    }


def _bots(view: LobbyView) -> list[Json]:
    empty = view.rules.seats - len(view.members)
    if not view.has_bots or not empty:
        return []
    fill = button(f"Fill {plural(empty, 'seat', 'seats')} with bots", "add bots", count=empty)
    return [button("Add a bot", "add bots", count=1), *[fill] * (empty > 1)]


def _pot(view: LobbyView, visitor: Visitor) -> Json:
    buttons = []
    if visitor.has_faucet and visitor.balance < view.room:
        label = f"Take {tokens(view.room - visitor.balance)} from the faucet"
        buttons.append(button(label, "faucet"))
    if view.room:
        label = f"Fund everyone: {tokens(view.room)}"
        buttons.append(button(label, "fund", is_next=view.missing > 0 and not buttons))
    if visitor.posted:
        buttons.append(button(f"Take back my {tokens(visitor.posted)}", "take back"))
    missing = f"{format_tokens(view.missing)} missing" if view.missing else "none missing"
    return {
        "state": f"{format_tokens(view.posted)} posted, {missing} for those who have joined",
        "filled": view.posted / (view.rules.seats * ONE_TOKEN),
        "wallet": f"Your wallet holds {tokens(visitor.balance)}.",
        "has_room": view.room > 0,
        "buttons": buttons,
    }
