"""Reading a scenario file. The format is in `docs/scenarios.md`."""

import json
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, cast

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints, ValidationError

from nightwolf_client import (
    ONE_TOKEN,
    HouseRules,
    NightwolfError,
    Refused,
    house_rules,
    parse_tokens,
)
from nightwolf_client.house import Changes

MAX_FILE_BYTES = 1_000_000

_KEYS_OF = {"staked": ("stake",), "friendly": ("players", "nightwolves", "seeresses", "doctors")}


def _word(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _tokens(value: object) -> int | None:
    """A JSON number is never a float here, so no digit is lost."""
    is_plain = isinstance(value, Decimal) and abs(value.adjusted()) < 100
    try:
        return None if value is None else parse_tokens(f"{value:f}" if is_plain else str(value))
    except Refused as refusal:
        raise ValueError(str(refusal)) from None


Word = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]
Whole = Annotated[int, BeforeValidator(_word)]


class ScenarioError(NightwolfError):
    """A scenario cannot be read, or has an illegal move."""


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Round(_Section):
    speak: list[Word] = []
    nominate: dict[Word, Word] = {}
    vote: dict[Word, Word | None] = {}
    hunt: dict[Word, Word | None] = {}
    scan: dict[Word, Word] = {}
    protect: dict[Word, Word] = {}
    reenter: list[Word] = []
    returns_as: dict[Word, Annotated[Literal["innocent", "nightwolf"], BeforeValidator(_word)]] = {}
    caught: Word | None = None


class Results(_Section):
    """What a game came to. An `expect` may give any part of it."""

    outcome: Word | None = None
    eliminated: list[Word] | None = None
    scans: list[tuple[Word, Word, Word]] | None = None
    paid: list[Word] | None = None
    survivors_wei: Whole | None = None
    developers_wei: Whole | None = None
    minted_wei: Whole | None = None
    gas: int | None = None
    transactions: int | None = None
    ballot_gas: int | None = None

    def as_json(self) -> dict[str, Any]:
        """Wei are strings, since many JSON readers would round them."""
        given = self.model_dump(mode="json", exclude_none=True)
        return {key: str(value) if key.endswith("_wei") else value for key, value in given.items()}


class Scenario(_Section):
    title: str | None = None
    mode: Annotated[Literal["standard", "staked", "friendly"], BeforeValidator(_word)] = "standard"
    stake: Annotated[int | None, BeforeValidator(_tokens)] = None
    """In wei."""
    players: Whole | None = None
    nightwolves: Whole | None = None
    seeresses: Whole | None = None
    doctors: Whole | None = None
    rounds: list[Round]
    expect: Results | None = None

    @property
    def rules(self) -> HouseRules:
        given = {"seats": self.players} | self.model_dump(include=set(_KEYS_OF["friendly"][1:]))
        return house_rules(**cast("Changes", given))

    def check_mode(self) -> None:
        for mode, keys in _KEYS_OF.items():
            for key in keys:
                if mode != self.mode and getattr(self, key) is not None:
                    raise ScenarioError(
                        f"{key}: only a {mode} game has this, and this one is {self.mode}"
                    )
        if self.mode == "staked" and self.stake is None:
            raise ScenarioError("stake: a staked game needs one, in tokens")
        try:
            if self.stake is not None and self.stake < ONE_TOKEN:
                raise Refused("StakeTooSmall")
            _ = self.rules
        except Refused as refusal:
            place = "stake" if self.mode == "staked" else "rule M3"
            raise ScenarioError(f"{place}: {refusal} ({refusal.name})") from None


def read_scenario(path: Path) -> Scenario:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise ScenarioError(f"a scenario has at most {MAX_FILE_BYTES:,} bytes")
        document = json.loads(content, object_pairs_hook=_object, parse_float=Decimal)
    except OSError as error:
        raise ScenarioError(f"cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise ScenarioError(f"not valid JSON: {error}") from None
    if not isinstance(document, dict):
        raise ScenarioError("a scenario is a JSON object, with `mode` and `rounds`")
    try:
        scenario = Scenario.model_validate(document)
    except ValidationError as error:
        raise ScenarioError(_explain(error)) from None
    scenario.check_mode()
    return scenario


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Keys in any case. A repeated key would otherwise hide a move without a word."""
    result: dict[str, Any] = {}
    for typed, value in pairs:
        key = typed.strip().lower()
        if key in result:
            given = f"as {result[key]!r:.40} and as {value!r:.40}"
            raise ScenarioError(f"{key!r} is given twice, {given}; keep the one that you mean")
        result[key] = value
    return result


def _explain(error: ValidationError) -> str:
    first = error.errors()[0]
    section: type[_Section]
    match first["loc"]:
        case "rounds", int(index), *rest:
            section, place = Round, [f"round {index + 1}", *rest]
        case other:
            section, place = Results if other[0] == "expect" else Scenario, list(other)
    problem = {
        "extra_forbidden": f"no such key; there are {', '.join(section.model_fields)}",
        "model_type": "this should be a JSON object",
        "value_error": first["msg"].removeprefix("Value error, "),
    }.get(first["type"], first["msg"])
    return f"{', '.join(map(str, place))}: {problem}"
