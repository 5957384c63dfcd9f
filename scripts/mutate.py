"""`make mutants`: how many small faults in the contracts the contract tests notice."""

import hashlib
import os
import signal
import sys
import tempfile
from contextlib import ExitStack, closing
from fnmatch import fnmatch
from pathlib import Path

import click

from scripts.mutation.campaign import Campaign
from scripts.mutation.mutants import Mutant, candidates
from scripts.mutation.results import Journal, Result, report
from scripts.mutation.sandbox import Sandbox, copy_project
from scripts.solidity import ROOT, own_sources

JOURNAL = ROOT / ".mutants" / "results.jsonl"
EXPLAINED = ROOT / "tests" / "explained-mutants.toml"


def name_run(project: Path, *options: object) -> str:
    """A run resumes only while its options, the contracts and their tests are the same."""
    tests = [path.read_bytes() for path in sorted(project.glob("tests/contracts/**/*.py"))]
    return hashlib.sha256(repr((options, own_sources(project), tests)).encode()).hexdigest()[:12]


def plan(mutants: list[Mutant], count: int, done: dict[Mutant, Result]) -> tuple[int, list[Mutant]]:
    """How many more to test, and from which, after the results that there already are."""
    settled = {mutant for mutant, result in done.items() if result.verdict != "crashed"}
    tested = sum(done[mutant].verdict != "discarded" for mutant in settled)
    return count - tested, [mutant for mutant in mutants if mutant not in settled]


@click.command(context_settings={"show_default": True})
@click.option("--seed", default=0, help="Chooses the sample.")
@click.option("--count", type=click.IntRange(1), default=200, help="Mutants to test.")
@click.option("--files", multiple=True, help="A file's name or a path pattern. May be repeated.")
@click.option("--workers", type=click.IntRange(1), default=os.cpu_count() or 1)
@click.option("--survivors", is_flag=True, help="Test only the last run's survivors again.")
def cli(seed: int, count: int, files: tuple[str, ...], workers: int, survivors: bool) -> None:
    """Run the contract tests on a sample of mutants. Fail if they kill less than 95%."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    journal = Journal(JOURNAL)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mutants-")))
        copy_project(template := folder / "template")
        sources = own_sources(template)
        if survivors:
            if not journal.results:
                raise click.UsageError("There is no earlier run. Leave out --survivors.")
            run = journal.results[-1].run
            last = journal.of_run(run).values()
            mutants = [each.mutant for each in last if each.verdict in ("survived", "crashed")]
            count = len(mutants)
        else:
            run = name_run(template, seed, files)
            count, mutants = plan(
                candidates(choose(sources, files), seed), count, journal.of_run(run)
            )
        if count > 0 and mutants:
            sandboxes = [
                stack.enter_context(closing(Sandbox(template, folder / f"worker-{number}")))
                for number in range(workers)
            ]
            Campaign(sandboxes, sources, journal, run).try_first(count, mutants)
    sys.exit(0 if report(list(journal.of_run(run).values()), EXPLAINED) else 1)


def choose(sources: dict[str, str], patterns: tuple[str, ...]) -> dict[str, str]:
    chosen: dict[str, str] = {}
    for pattern in patterns or ["*"]:
        names = [name for name in sources if fnmatch(f"/{name}", f"*/{pattern}")]
        if not names:
            raise click.UsageError(f"No file in contracts/ matches {pattern}.")
        chosen |= {name: sources[name] for name in names}
    return chosen


if __name__ == "__main__":
    cli()
