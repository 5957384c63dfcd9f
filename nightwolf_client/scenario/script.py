"""Reading a scenario file. The format is in `docs/scenarios.md`."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints, ValidationError

from nightwolf_client.errors import NightwolfError

MAX_FILE_BYTES = 1_000_000

Word = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]
Wei = Annotated[
    int, BeforeValidator(lambda value: value.strip() if isinstance(value, str) else value)
]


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


class Results(_Section):
    """What a game came to. An `expect` may give any part of it."""

    outcome: Word | None = None
    eliminated: list[Word] | None = None
    scans: list[tuple[Word, Word, Word]] | None = None
    paid: list[Word] | None = None
    survivors_wei: Wei | None = None
    developers_wei: Wei | None = None
    minted_wei: Wei | None = None
    gas: int | None = None
    transactions: int | None = None
    ballot_gas: int | None = None

    def as_json(self) -> dict[str, Any]:
        """Wei are strings, since many JSON readers would round them."""
        given = self.model_dump(mode="json", exclude_none=True)
        return {key: str(value) if key.endswith("_wei") else value for key, value in given.items()}


class Scenario(_Section):
    title: str | None = None
    mode: Literal["standard"] = "standard"
    rounds: list[Round]
    expect: Results | None = None


def read_scenario(path: Path) -> Scenario:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise ScenarioError(f"a scenario has at most {MAX_FILE_BYTES:,} bytes")
        document = json.loads(content, object_pairs_hook=_object)
    except OSError as error:
        raise ScenarioError(f"cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise ScenarioError(f"not valid JSON: {error}") from None
    if not isinstance(document, dict):
        raise ScenarioError("a scenario is a JSON object, with `mode` and `rounds`")
    document["mode"] = mode = str(document.get("mode", "standard")).strip().lower()
    if mode != "standard":
        raise ScenarioError(f"mode {mode!r} cannot be played: this version has only 'standard'")
    try:
        return Scenario.model_validate(document)
    except ValidationError as error:
        raise ScenarioError(_explain(error)) from None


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
    }.get(first["type"], first["msg"])
    return f"{', '.join(map(str, place))}: {problem}"
