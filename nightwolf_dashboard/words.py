"""The page's names for the game's own terms."""

from collections.abc import Iterable

from nightwolf_client import Channel, Outcome, Phase, Role, View

ROLES = {Role.INNOCENT: "an innocent", Role.SEERESS: "the seeress", Role.NIGHTWOLF: "a nightwolf"}
OUTCOMES = {
    Outcome.INNOCENTS: "The innocents won",
    Outcome.NIGHTWOLVES: "The nightwolves won",
    Outcome.TRUCE: "A truce",
    Outcome.VOID: "The game was void",
}
PHASES = {
    Phase.DISCUSSION: "Discussion",
    Phase.VOTE: "The vote",
    Phase.REVEAL: "The reveal",
    Phase.DUSK: "Dusk",
    Phase.COUNCIL: "Council",
    Phase.HUNT: "The hunt",
    Phase.ENDED: "The audit",
    Phase.SETTLED: "Awards are paid in",
    Phase.FINALIZED: "The saga ends",
}
CHANNELS = {Channel.LONGHOUSE: "Longhouse", Channel.NIGHTWOLF: "Pack only"}


def faction(is_nightwolf: bool) -> str:
    return ROLES[Role.NIGHTWOLF if is_nightwolf else Role.INNOCENT]


def names(view: View, seats: Iterable[int]) -> str:
    """Such as "Aud, Egil and Unn"."""
    *others, last = [view.avatars[seat] for seat in seats] or ["nobody"]
    return f"{', '.join(others)} and {last}" if others else last


def plural(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"
