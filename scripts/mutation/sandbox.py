"""A temporary copy of the project, whose tests run on any build that it is given."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from scripts.mutation.compiler import Build
from scripts.mutation.service import Service
from scripts.solidity import ROOT, SOLC, own_sources

_MANIFEST = "nightwolf_client/chain/manifest.json"


class Trial(NamedTuple):
    """`status` is pytest's exit code, or `None` if its time ran out."""

    status: int | None
    failed: str | None
    durations: dict[str, float]
    log: str


def copy_project(folder: Path) -> None:
    """Takes the files as they are now, committed or not, leaving out what git ignores."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(command, cwd=ROOT, text=True).split("\0"):  # noqa: S603
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, folder / name)
    for installed in ("node_modules", "nightwolf_client/chain/eas"):
        (folder / installed).symlink_to(ROOT / installed)


class Sandbox:
    def __init__(self, template: Path, folder: Path) -> None:
        self._folder = shutil.copytree(template, folder, symlinks=True)
        self._sources = own_sources(folder)
        env = os.environ | {
            "APE_DATA_FOLDER": str(folder / ".ape"),
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(folder),  # Ahead of the installed package, which is the checkout.
            "SOLCX_BINARY_PATH": str(SOLC.parent),
        }
        self.solc = Service(SOLC.with_name("solc-server"), cwd=folder)
        self._tests = Service(sys.executable, "-m", "scripts.mutation.runner", cwd=folder, env=env)

    def close(self) -> None:
        self.solc.close()
        self._tests.close()

    def test(self, build: Build, ranks: Mapping[str, float], seconds: float) -> Trial:
        """Runs the contract tests, lowest rank first, up to the first failure."""
        self._install(build)
        return Trial(**json.loads(self._tests.ask(json.dumps([ranks, seconds]))))

    def _install(self, build: Build) -> None:
        """Writes Ape's cache, which it takes for fresh, and the package's manifest."""
        types = {
            name: {
                "contractName": name,
                "sourceId": each.file,
                "abi": each.abi,
                "deploymentBytecode": {"bytecode": f"0x{each.creation}"},
                "runtimeBytecode": {"bytecode": f"0x{each.runtime}"},
            }
            for name, each in build.items()
        }
        sources = {name: {"content": text} for name, text in self._sources.items()}
        cache = self._folder / ".build" / "__local__.json"
        cache.parent.mkdir(exist_ok=True)
        cache.write_text(
            json.dumps({"manifest": "ethpm/3", "contractTypes": types, "sources": sources})
        )
        manifest = json.loads((self._folder / _MANIFEST).read_bytes())
        for name, entry in manifest.items():
            entry.update(abi=build[name].abi, bytecode=build[name].creation)
        (self._folder / _MANIFEST).write_text(json.dumps(manifest))
