"""Nothing that the contracts declare goes without a test."""

import re
from pathlib import Path

import pytest

from scripts.solidity import own_sources

pytestmark = pytest.mark.as_built


@pytest.mark.parametrize(("kind", "use"), [("error", r'[."]{}\b'), ("event", r'emitted\("{}"\)')])
def test_every_error_and_event_is_named_in_a_test(kind, use):
    declared = set(re.findall(rf"\n *{kind} (\w+)\(", "\n".join(own_sources().values())))
    tests = "\n".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    assert len(declared) > 20
    assert [name for name in sorted(declared) if not re.search(use.format(name), tests)] == []
