"""What holds for every error and event that the contracts declare."""

import re
from pathlib import Path

import pytest

from scripts.solidity import own_sources


@pytest.mark.parametrize(("kind", "use"), [("error", r'[."]{}\b'), ("event", r'emitted\("{}"\)')])
def test_every_error_and_event_is_named_in_a_test(kind, use):
    declared = set(re.findall(rf"\n *{kind} (\w+)\(", "\n".join(own_sources().values())))
    tests = "\n".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    assert len(declared) > 20
    assert [name for name in sorted(declared) if not re.search(use.format(name), tests)] == []


@pytest.mark.parametrize(
    "name", ["Nightwolf", "Lobbies", "Treasury", "Profiles", "Identity", "Court", "Tournaments"]
)
def test_every_event_is_indexed_by_its_subject_and_nothing_else(project, name):
    """A game, a wallet or a tournament. That is how clients and the server ask a node for logs."""
    events = project.get_contract(name).contract_type.events
    indexed = {
        event.name: [place for place, each in enumerate(event.inputs) if each.indexed]
        for event in events
        if event.name != "EIP712DomainChanged"
    }
    assert indexed
    assert indexed == {event: [0] for event in indexed}
