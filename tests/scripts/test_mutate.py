"""How `make mutants` keeps its score."""

import pytest

from scripts.mutate import plan
from scripts.mutation.campaign import verdict_of
from scripts.mutation.mutants import Mutant
from scripts.mutation.results import Journal, Result, report
from scripts.mutation.sandbox import Trial


def results(*verdicts):
    return [
        Result("run", Mutant("contracts/A.sol", line, "  a < b;", "  a <= b;"), verdict)
        for line, verdict in enumerate(verdicts, 1)
    ]


@pytest.mark.parametrize(("kills", "passes"), [(19, True), (18, False)])
def test_an_explained_survivor_counts_against_the_pass_mark(tmp_path, capsys, kills, passes):
    explained = tmp_path / "explained.toml"
    explained.write_text(
        '[[mutant]]\nfile="contracts/A.sol"\nbefore="a < b;"\nafter="a <= b;"\nreason="Unequal."'
    )
    assert report(results("survived", "discarded", *["killed"] * kills), explained) is passes
    assert "A.sol:1\n  - a < b;\n  + a <= b;\n  Explained: Unequal." in capsys.readouterr().out


def test_a_run_that_breaks_outside_a_test_is_no_kill():
    assert verdict_of(Trial(pytest.ExitCode.INTERNAL_ERROR, None, {}, "")) == "crashed"


def test_an_interrupted_run_resumes_with_what_is_unsettled(tmp_path):
    path, made = tmp_path / "results.jsonl", results("killed", "discarded", "crashed", "killed")
    for result in made:
        Journal(path).add(result)
    path.write_text(path.read_text()[:-5])
    mutants = [each.mutant for each in made]
    assert plan(mutants, 3, Journal(path).of_run("run")) == (2, mutants[2:])


def test_a_mutant_follows_its_line_when_the_file_changes():
    assert Mutant("A.sol", 3, "x", "y").apply("x\nnew\na\nx") == "x\nnew\na\ny"
