"""Choosing a Friendly's rules (M3)."""

from typing import Any, TypedDict, Unpack

from nightwolf_client.chain import rules
from nightwolf_client.chain.structs import Deck, HouseRules
from nightwolf_client.errors import NightwolfError, Refused

_COUNTS = ("seats", "nightwolves", "seeresses", "doctors")
_LENGTHS = ("discussion", "vote", "dusk", "council", "hunt")
_WIDEST = dict.fromkeys(_COUNTS, 2**8 - 1) | dict.fromkeys(_LENGTHS, 2**24 - 1)


class Changes(TypedDict, total=False):
    seats: int
    nightwolves: int | None
    seeresses: int
    doctors: int
    discussion: int
    vote: int
    dusk: int
    council: int
    hunt: int
    early_end: bool
    reentry: bool
    whispers: bool
    dead_listen: bool


def house_rules(**changes: Unpack[Changes]) -> HouseRules:
    """The Standard rules with early end, and these changes. Impossible ones raise `Refused`."""
    if unknown := sorted(changes.keys() - set(HouseRules._fields)):
        raise NightwolfError(
            f"No rule is {unknown[0]!r}. There are {', '.join(HouseRules._fields)}."
        )
    if changes.get("nightwolves") == 0:
        raise Refused("NoNightwolves")
    given: dict[str, Any] = {name: value for name, value in changes.items() if value is not None}
    chosen = HouseRules(**rules.standard()._asdict() | {"early_end": True} | given)
    deck_for(chosen, chosen.seats)
    return chosen


def deck_for(house: HouseRules, players: int) -> Deck:
    """The roles that so many players are dealt. Raises `Refused` if they cannot play so."""
    values = house._asdict()
    if any(type(value) is not HouseRules.__annotations__[name] for name, value in values.items()):
        raise Refused("WrongRuleType")
    if min(house) < 0:
        raise Refused("NegativeRule")
    # A number too wide for its field is as impossible as the widest that fits, for the same reason.
    fitted: dict[str, Any] = {name: min(values[name], widest) for name, widest in _WIDEST.items()}
    return rules.deck(house._replace(**fitted), max(0, min(players, _WIDEST["seats"])))
