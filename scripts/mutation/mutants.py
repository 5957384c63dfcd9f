"""One-line changes to the contracts, as universalmutator proposes them."""

import io
import random
from collections.abc import Mapping
from contextlib import redirect_stdout
from typing import NamedTuple

from universalmutator.mutator import mutants_regexp

_RULES = ["universal.rules", "c_like.rules", "solidity.rules"]
_NOT_CODE = [r"^\s*(//|/\*|\*)"]
# Any test that reaches the line kills these, so they would only flatter the score.
_BLUNT = ("revert();", "selfdestruct(msg.sender);")


class Mutant(NamedTuple):
    file: str
    line: int
    before: str
    after: str

    def apply(self, text: str) -> str:
        """The line may have moved since. If it is gone, the text comes back unchanged."""
        lines = text.split("\n")
        if places := [index for index, line in enumerate(lines) if line == self.before]:
            lines[min(places, key=lambda index: abs(index + 1 - self.line))] = self.after
        return "\n".join(lines)

    def __str__(self) -> str:
        added = "".join(f"\n  + {line.strip()}" for line in self.after.split("\n"))
        return f"{self.file}:{self.line}\n  - {self.before.strip()}{added}"


def candidates(sources: Mapping[str, str], seed: int) -> list[Mutant]:
    """Every proposal, in an order that depends on the seed alone. Most will not compile."""
    found = []
    for file, text in sorted(sources.items()):
        lines = [f"{line}\n" for line in text.split("\n")]
        with redirect_stdout(io.StringIO()):
            proposals = mutants_regexp(lines, _RULES, ignorePatterns=_NOT_CODE)
        found += [
            Mutant(file, number, lines[number - 1][:-1], after[:-1])
            for number, after, *_ in proposals
            if after.strip() not in _BLUNT
        ]
    random.Random(seed).shuffle(found)  # noqa: S311
    return found
