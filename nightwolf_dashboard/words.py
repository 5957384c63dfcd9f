"""The page's names for the game's own terms."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from nightwolf_client import (
    ONE_TOKEN,
    Deck,
    HouseRules,
    Mode,
    Outcome,
    Phase,
    PublicView,
    Purge,
    Role,
    format_tokens,
)

MODES = {mode: mode.name.title() for mode in Mode}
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
LENGTHS = ("discussion", "vote", "dusk", "council", "hunt")
"""The fields of `HouseRules` that are a phase's length."""
SWITCHES = {
    "early_end": "A phase ends early once everyone is ready",
    "reentry": "The eliminated may come back once, for a token",
    "whispers": "The living may whisper to one another",
    "dead_listen": "The eliminated may listen to the Longhouse",
}


def a_role(role: Role, rules: HouseRules) -> str:
    if role is Role.INNOCENT:
        return "an innocent"
    count = {Role.SEERESS: rules.seeresses, Role.DOCTOR: rules.doctors}.get(role)
    return f"{'the' if count == 1 else 'a'} {role}"


def faction(is_nightwolf: bool) -> str:
    return "a nightwolf" if is_nightwolf else "an innocent"


def cast_of(deck: Deck) -> str:
    """Such as "2 nightwolves, 1 doctor and 4 other innocents"."""
    gifted = deck.seeresses + deck.doctors
    innocent = "other innocent" if gifted else "innocent"
    counts = [
        (deck.nightwolves, "nightwolf", "nightwolves"),
        (deck.seeresses, "seeress", "seeresses"),
        (deck.doctors, "doctor", "doctors"),
        (deck.seats - deck.nightwolves - gifted, innocent, f"{innocent}s"),
    ]
    return listed([plural(*each) for each in counts if each[0]])


def headcount(purge: Purge) -> str:
    """Such as "1 nightwolf and 4 innocents"."""
    nightwolves = plural(purge.nightwolves, "nightwolf", "nightwolves")
    return f"{nightwolves} and {plural(purge.innocents, 'innocent', 'innocents')}"


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


def names(view: PublicView, seats: Iterable[int]) -> str:
    return listed([view.avatars[seat] for seat in seats] or ["nobody"])


def listed(items: Sequence[str]) -> str:
    """Such as "Aud, Egil and Unn"."""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def plural(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def tokens(wei: int) -> str:
    amount = format_tokens(wei)
    if wei and amount == "0":
        return "less than 0.00001 tokens"
    return f"{amount} {'token' if wei == ONE_TOKEN else 'tokens'}"


def points(scored: Fraction) -> str:
    """Such as "6.5" or "4.33"."""
    return f"{round(float(scored), 2):g}"


def round_name(number: int, *, is_final: bool) -> str:
    return "the final" if is_final else f"round {number}"


def duration(seconds: int) -> str:
    """Such as "1 h 30 s"."""
    parts = {"h": seconds // 3_600, "min": seconds // 60 % 60, "s": seconds % 60}
    return " ".join(f"{count}\N{NO-BREAK SPACE}{unit}" for unit, count in parts.items() if count)
