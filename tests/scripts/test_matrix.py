"""`make matrix`, on a rulebook of two rules."""

import os
import subprocess
import sys

import pytest

from scripts import matrix


@pytest.fixture
def check(tmp_path):
    def check(*cited, imports="pytest"):
        (tmp_path / "rules.md").write_text("| Rule | |\n| P6 | See Z9. |\n| T4† | b |\n", "utf-8")
        (tmp_path / "test_it.py").write_text(
            f"import {imports}\n@pytest.mark.rule(*{cited})\ndef test_it(): pass\n"
        )
        command = sys.executable, matrix.__file__, "--rulebook", "rules.md", "--tests", "."
        env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        return subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, check=False
        )

    return check


def test_each_rule_is_printed_with_its_tests(check):
    done = check("P6", "T4")
    assert done.returncode == 0
    assert done.stdout == "P6   test_it.py::test_it\nT4   test_it.py::test_it\n"


def test_a_rule_without_a_test_fails(check):
    done = check("P6")
    assert (done.returncode, done.stderr) == (1, "Error: T4 has no test.\n")


def test_a_marker_with_an_unknown_rule_fails(check):
    done = check("P6", "T4", "Z9")
    assert done.returncode == 1
    assert done.stderr == "Error: test_it.py::test_it cites Z9, which is not in rules.md.\n"


def test_a_test_file_that_cannot_be_read_fails(check):
    done = check("P6", "T4", imports="absent")
    assert done.returncode == 1
    assert "could not be collected" in done.stderr
