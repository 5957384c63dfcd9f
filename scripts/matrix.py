"""`make matrix`: each rule in the rulebook, and the tests that cite it."""

import io
import re
from collections import defaultdict
from contextlib import redirect_stdout
from pathlib import Path

import click
import pytest

RULE_ROW = re.compile(r"^\| *([A-Z]+\d+)†? *\|", re.MULTILINE)


class Citations:
    """A pytest plugin, so that markers on modules, classes and parameters count too."""

    def __init__(self) -> None:
        self.tests: dict[str, set[str]] = defaultdict(set)

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        for marker in item.iter_markers("rule"):
            for rule in marker.args:
                self.tests[str(rule)].add(item.nodeid.partition("[")[0])


def collect(folder: Path) -> dict[str, set[str]]:
    citations = Citations()
    options = ["--collect-only", "-qq", "--assert=plain", "-p", "no:ape_test", str(folder)]
    with redirect_stdout(io.StringIO()) as output:
        status = pytest.main(options, plugins=[citations])
    if status != pytest.ExitCode.OK:
        raise click.ClickException(f"The tests could not be collected.\n{output.getvalue()}")
    return dict(citations.tests)


@click.command()
@click.option("--rulebook", type=click.Path(exists=True, path_type=Path), default="docs/rules.md")
@click.option("--tests", type=click.Path(exists=True, path_type=Path), default="tests")
@click.option("--quiet", is_flag=True, help="Print only what is wrong.")
def cli(rulebook: Path, tests: Path, quiet: bool) -> None:
    """Print the tests of each rule. Fail if a rule has none, or a test cites an unknown rule."""
    rules, cited = RULE_ROW.findall(rulebook.read_text("utf-8")), collect(tests)
    if not quiet:
        for rule in rules:
            for test in sorted(cited.get(rule, ["(none)"])):
                click.echo(f"{rule:<5}{test}")
    faults = [f"{rule} has no test." for rule in rules if rule not in cited]
    faults += [
        f"{test} cites {rule}, which is not in {rulebook}."
        for rule in sorted(cited.keys() - rules)
        for test in sorted(cited[rule])
    ]
    if faults:
        raise click.ClickException("\n".join(faults))


if __name__ == "__main__":
    cli()
