"""Slither, for `make lint`. Any finding in `contracts/` fails."""

import json
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

import click

from scripts.solidity import ROOT, SOLC, own_sources, standard_input, with_imports

CONFIG = ROOT / "slither.toml"


def run_slither(excluded: list[str]) -> list[dict[str, Any]]:
    own = own_sources()
    sources = with_imports(own, own)
    # Slither reads the syntax tree alone, so no code is generated.
    request = standard_input(sources, outputSelection={"*": {"": ["ast"]}}, viaIR=True)
    # In the checkout, it would see foundry.toml and try to download a compiler.
    with tempfile.TemporaryDirectory() as folder:
        for name, text in sources.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, "utf-8")
        target, report = Path(folder, "input.json"), Path(folder, "report.json")
        target.write_text(json.dumps(request))
        command = [sys.executable, "-m", "slither", str(target), "--json", str(report)]
        command += ["--compile-force-framework", "solc-json", "--solc", str(SOLC), "--fail-none"]
        command += ["--exclude", ",".join(excluded)] if excluded else []
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)  # noqa: S603
        # Slither logs an error and goes on when it cannot follow a function.
        if done.returncode or not report.exists() or "ERROR:" in done.stderr:
            raise click.ClickException(f"Slither could not read the contracts.\n{done.stderr}")
        result = json.loads(report.read_text())
    if not result["success"]:
        raise click.ClickException(f"Slither could not read the contracts.\n{result['error']}")
    return list(result["results"].get("detectors", []))


def is_ours(finding: dict[str, Any]) -> bool:
    """Slither's own filter would also drop a finding in our code that mentions a dependency."""
    files = [each["source_mapping"]["filename_relative"] for each in finding["elements"]]
    return not files or any(name.startswith("contracts/") for name in files)


@click.command()
def cli() -> None:
    """Print Slither's findings in the project's contracts, and fail if there are any."""
    excluded = list(tomllib.loads(CONFIG.read_text("utf-8"))["excluded"])
    findings = list(filter(is_ours, run_slither(excluded)))
    for finding in findings:
        click.echo(f"{finding['check']} ({finding['impact']}): {finding['description']}")
    if findings:
        raise click.ClickException(f"Slither's findings: {len(findings)}. See {CONFIG.name}.")


if __name__ == "__main__":
    cli()
