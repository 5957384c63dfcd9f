"""Runs in a sandbox: imports Ape once, then forks a new test run for each line that it reads."""

import gc
import importlib
import json
import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import pytest

from scripts.mutation.plugin import Judge, suit_mutants

# Never the project's own packages: they read the manifest when they are imported.
_SLOW_IMPORTS = (
    *("aiohttp", "fastapi", "sqlalchemy.orm", "uvicorn", "hypothesis.stateful"),
    *("ape.cli", "ape.managers.chain", "ape.managers.project", "ape.pytest.runners"),
    *("ape_ethereum.ecosystem", "ape_node.provider", "ape_solidity.compiler", "ape_test.provider"),
)
_OPTIONS = ("-q", "--tb=short", "-m", "not as_built and not long", "-p", "no:cacheprovider")
_LOG, _RESULT = Path("trial.log"), Path("trial.json")


def _run_tests(ranks: dict[str, float]) -> None:
    os.setsid()
    with _LOG.open("w") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    judge = Judge(ranks, _RESULT)
    judge.finish(pytest.main(["tests/contracts", *_OPTIONS], plugins=[judge]))


def _trial(ranks: dict[str, float], seconds: float) -> dict[str, Any]:
    _RESULT.unlink(missing_ok=True)
    child = multiprocessing.get_context("fork").Process(target=_run_tests, args=[ranks])
    child.start()
    try:
        child.join(seconds)
        status = None if child.is_alive() else pytest.ExitCode.INTERNAL_ERROR
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(cast(int, child.pid), signal.SIGKILL)  # Its anvil too.
        child.kill()
        child.join()
    result = json.loads(_RESULT.read_text()) if _RESULT.exists() else {}
    log = _LOG.read_text(errors="replace")[-6000:]
    return {"status": status, "failed": None, "durations": {}, "log": log} | result


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    for module in _SLOW_IMPORTS:
        importlib.import_module(module)
    suit_mutants()
    gc.freeze()  # Or each child would sweep, and so copy, all that was imported.
    for line in sys.stdin:
        print(json.dumps(_trial(*json.loads(line))), flush=True)  # noqa: T201


if __name__ == "__main__":
    main()
