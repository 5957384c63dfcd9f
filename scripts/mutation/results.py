"""What became of each mutant, saved as it comes, and the report."""

import json
import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import click

from scripts.mutation.mutants import Mutant

PASS_MARK = 95

Verdict = Literal["killed", "timed out", "survived", "crashed", "discarded"]


class Result(NamedTuple):
    run: str
    mutant: Mutant
    verdict: Verdict
    killer: str | None = None


class Journal:
    """Every result of every run, oldest first."""

    def __init__(self, path: Path) -> None:
        self._path = path
        path.parent.mkdir(exist_ok=True)
        self.results: list[Result] = []
        for line in path.read_text().splitlines() if path.exists() else ():
            with suppress(ValueError):  # A line cut short is tried again.
                run, mutant, verdict, killer = json.loads(line)
                self.results.append(Result(run, Mutant(*mutant), verdict, killer))

    def add(self, result: Result) -> None:
        self.results.append(result)
        with self._path.open("a") as file:
            file.write(f"\n{json.dumps(result)}")

    def of_run(self, run: str) -> dict[Mutant, Result]:
        return {each.mutant: each for each in self.results if each.run == run}

    def ranks(self, mutant: Mutant, durations: Mapping[str, float]) -> dict[str, float]:
        """First the killers of nearby mutants, then the quickest case of each test, then all."""
        cases: Counter[str] = Counter()
        ranks = {}
        for test in sorted(durations, key=durations.__getitem__):
            function = test.partition("[")[0]
            ranks[test] = durations[test] + min(cases[function], 1) * 2
            cases[function] += 1
        for _, other, _, killer in dict.fromkeys(self.results):
            if killer in ranks:
                distance = abs(other.line - mutant.line) if other.file == mutant.file else 1000
                # A slow killer goes ahead of the quick tests only for its own neighbours.
                rank = durations[killer] - 100 / (1 + distance)
                ranks[killer] = min(ranks[killer], rank)
        return ranks


def report(results: Sequence[Result], explained: Path) -> bool:
    """Prints the survivors and the score, and says whether it reaches the pass mark."""
    reasons = {
        (each["file"], each["before"], each["after"]): each["reason"]
        for each in tomllib.loads(explained.read_text("utf-8")).get("mutant", [])
    }
    tried = sorted((each for each in results if each.verdict != "discarded"), key=lambda r: r[1])
    for _, mutant, verdict, _ in tried:
        if verdict != "killed":
            click.echo(f"\n{verdict.capitalize()}: {mutant}")
            key = mutant.file, mutant.before.strip(), " ".join(mutant.after.split())
            if reason := reasons.get(key):
                click.echo(f"  Explained: {reason}")
    if not tried:
        raise click.ClickException("No mutant compiled to new bytecode. Choose other files.")
    killed = sum(each.verdict in ("killed", "timed out") for each in tried)
    click.echo(f"\nKilled {killed} of {len(tried)}: {killed / len(tried):.1%}")
    return killed * 100 >= PASS_MARK * len(tried)
