"""How a mutant's test run differs from `ape test`."""

import json
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NoReturn
from unittest.mock import patch

import pyrevm
import pytest
from ape_foundry.provider import FoundryProvider
from hypothesis import HealthCheck, Phase, settings


class Judge:
    """A pytest plugin that orders the tests, times them, and ends the process at a failure."""

    def __init__(self, ranks: dict[str, float], result: Path) -> None:
        self._ranks, self._result = ranks, result
        self._durations: dict[str, float] = {}

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items.sort(key=lambda item: self._ranks.get(item.nodeid, 0))

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call":
            self._durations[report.nodeid] = report.duration
        if report.failed:
            # Ends here, or Ape would go on to fetch a trace, which can take minutes.
            sys.stdout.write(f"\n{report.nodeid}\n{report.longreprtext}\n")
            self.finish(pytest.ExitCode.TESTS_FAILED, report.nodeid)

    def finish(self, status: int, failed: str | None = None) -> NoReturn:
        result = {"status": status, "failed": failed, "durations": self._durations}
        self._result.write_text(json.dumps(result))
        sys.stdout.flush()
        os._exit(0)


def suit_mutants() -> None:
    """Lifts the size limit for unoptimized code, and drops what only explains a failure."""
    build_command: Callable[[Any], list[str]] = FoundryProvider.build_command
    new_evm: Any = pyrevm.EVM

    def anvil_command(provider: Any) -> list[str]:
        return [*build_command(provider), "--disable-code-size-limit"]

    def evm(**options: Any) -> Any:
        env = pyrevm.Env(cfg=pyrevm.CfgEnv())
        # Without a limit on gas, a mutant's endless loop would never end.
        return new_evm(**{"env": env, "gas_limit": 100_000_000} | options)

    patch.object(FoundryProvider, "build_command", anvil_command).start()
    patch.object(pyrevm, "CfgEnv", partial(pyrevm.CfgEnv, limit_contract_code_size=2**24)).start()
    patch.object(pyrevm, "EVM", evm).start()
    # A busy machine must not kill a mutant, and nobody reads the shrunk example.
    settings.register_profile(
        "mutants",
        database=None,
        deadline=None,
        derandomize=True,
        phases=[Phase.explicit, Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("mutants")
