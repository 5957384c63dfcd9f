"""Workers that share one list of mutants."""

import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed

import click
import pytest

from scripts.mutation.compiler import CompileError, build_mutant, build_original
from scripts.mutation.mutants import Mutant
from scripts.mutation.results import Journal, Result, Verdict
from scripts.mutation.sandbox import Sandbox, Trial

_LONGEST_SUITE = 1800


def verdict_of(trial: Trial) -> Verdict:
    """A run that broke outside any test shows nothing about the tests, so it is no kill."""
    if trial.failed:
        return "killed"
    if trial.status is None:
        return "timed out"
    return "survived" if trial.status == pytest.ExitCode.OK else "crashed"


class Campaign:
    """Making one shows that the unmutated code passes, built and run as the mutants will be."""

    def __init__(
        self, sandboxes: Sequence[Sandbox], sources: Mapping[str, str], journal: Journal, run: str
    ) -> None:
        self._sandboxes, self._sources, self._journal, self._run = sandboxes, sources, journal, run
        self._lock = threading.Lock()
        try:
            self._original = build_original(sandboxes[0].solc, sources)
        except CompileError as error:
            raise click.ClickException(f"The contracts do not compile.\n{error}") from None
        start = time.monotonic()
        trial = sandboxes[0].test(self._original, {}, _LONGEST_SUITE)
        if trial.status != pytest.ExitCode.OK:
            raise click.ClickException(f"The tests fail without any mutant.\n{trial.log}")
        seconds = time.monotonic() - start
        self._durations, self._patience = trial.durations, 60 + 3 * seconds
        click.echo(f"Unmutated, {len(trial.durations)} tests pass in {seconds:.0f} s.")

    def try_first(self, count: int, mutants: Iterable[Mutant]) -> None:
        """Tests the first `count` that are not discarded, however many workers there are."""
        waiting, places = iter(mutants), threading.Semaphore(count)

        def work(sandbox: Sandbox) -> None:
            while places.acquire(blocking=False):
                with self._lock:
                    mutant = next(waiting, None)
                if mutant is None:
                    return
                if self._try(sandbox, mutant) == "discarded":
                    places.release()

        pool = ThreadPoolExecutor(len(self._sandboxes))
        for done in as_completed([pool.submit(work, each) for each in self._sandboxes]):
            done.result()

    def _try(self, sandbox: Sandbox, mutant: Mutant) -> Verdict:
        start = time.monotonic()
        build = build_mutant(sandbox.solc, self._sources, self._original, mutant)
        built = time.monotonic()
        result = Result(self._run, mutant, "discarded")
        if build:
            with self._lock:
                ranks = self._journal.ranks(mutant, self._durations)
            trial = sandbox.test(build, ranks, self._patience)
            result = Result(self._run, mutant, verdict_of(trial), trial.failed)
            times = f"{built - start:.1f} + {time.monotonic() - built:.1f} s"
            detail = trial.log if result.verdict == "crashed" else trial.failed or ""
            click.echo(f"{result.verdict:<10}{times:<16}{mutant.file}:{mutant.line} {detail}")
        with self._lock:
            self._journal.add(result)
        return result.verdict
