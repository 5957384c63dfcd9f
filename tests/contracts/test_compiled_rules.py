"""The compiled rules as the package runs them. `properties/` compares them with a model."""

import random

import psutil
import pytest

from nightwolf_client.chain import rules
from nightwolf_client.chain.saga import Outcome
from nightwolf_client.chain.structs import (
    ZERO,
    Comeback,
    Hidden,
    Kind,
    Phase,
    Position,
    Roles,
    Standing,
    to_bits,
)
from scripts.manifest import PATH, manifest

STANDING = Standing(to_bits(range(13)), roles=Roles(0b1111, 0b10000))
MOST_NIGHTS = 378


@pytest.mark.as_built
def test_the_packages_contracts_are_those_compiled_from_the_source():
    assert PATH.read_text() == manifest(), "The manifest is stale: run `make contracts`."


@pytest.mark.rule("N3", "R4")
@pytest.mark.parametrize("role", [Roles(), Roles(1, 0, 0), Roles(0, 1, 0), Roles(0, 0, 1)])
@pytest.mark.parametrize("faction", [0, 1])
def test_a_player_can_show_a_pad_for_any_role_faction_and_scans(role, faction):
    """The Deniable guarantee: so a pad proves nothing."""
    lot = random.Random(0)
    on_chain = [lot.getrandbits(1) for _ in range(4 + MOST_NIGHTS)]
    scans = [lot.getrandbits(1) for _ in range(MOST_NIGHTS)]
    story = zip(on_chain, [*role, faction, *scans], strict=True)
    bits = to_bits(place for place, (shown, claimed) in enumerate(story) if shown != claimed)
    pad = [word.to_bytes(32) for word in reversed(divmod(bits, 2**256))]

    assert rules.mask_roles(pad, Roles(*on_chain[:3])) == role
    assert rules.roles_after(pad, role, Comeback(1, on_chain[3])) == Roles(faction)
    assert [rules.mask_answers(pad, day, bit) for day, bit in enumerate(on_chain[4:], 1)] == scans


@pytest.mark.rule("N1", "N4")
def test_the_hash_of_a_nights_moves_cannot_be_guessed_without_the_secret():
    def quiet_night(secret, day):
        told, _ = rules.dawn(Hidden(secret, ZERO, []), STANDING, day, [])
        return told.moves_hash

    assert len({quiet_night(ZERO, 1), quiet_night(ZERO, 2), quiet_night(b"\1" * 32, 1)}) == 3


@pytest.mark.rule("E1", "E2", "E4")
@pytest.mark.parametrize(
    ("living", "eligible", "quiet_turns", "outcome", "winners"),
    [
        ({0, 4, 5}, {0, 4, 5}, 5, Outcome.UNDECIDED, set()),
        ({0, 4, 5}, {0, 4, 5}, 6, Outcome.VOID, set()),
        ({4, 5}, {0, 4}, 0, Outcome.INNOCENTS, {4}),
        ({0, 1}, {0, 1, 4}, 0, Outcome.NIGHTWOLVES, {0, 1}),
        ({0, 4}, {0, 4}, 0, Outcome.TRUCE, {0, 4}),
        ({4, 5}, {0}, 0, Outcome.VOID, set()),
    ],
)
def test_a_game_with_no_chain_ends_by_the_same_rules(
    living, eligible, quiet_turns, outcome, winners
):
    standing = STANDING._replace(living=to_bits(living))
    assert rules.ending(standing, to_bits(eligible), quiet_turns) == (outcome, winners)


@pytest.mark.long
def test_running_the_rules_does_not_use_up_memory():
    position, process = Position(Phase.DISCUSSION, 2, 0, 0, False, STANDING), psutil.Process()
    before = process.memory_info().rss
    for _ in range(10_000):
        assert len(rules.choices.__wrapped__(position, Kind.NOMINATE, 0)) == 13
    assert process.memory_info().rss - before < 20_000_000
