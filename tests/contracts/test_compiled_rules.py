"""Properties over many cases, on the compiled rules in process."""

import itertools
import random
from collections import Counter

import psutil
import pytest

from nightwolf_client.chain import rules
from nightwolf_client.chain.structs import NOBODY, Kind, Phase, Position, Roles, to_bits, to_seats
from scripts.manifest import PATH, manifest

EVERYONE = to_bits(range(13))


@pytest.mark.as_built
def test_the_packages_contracts_are_those_compiled_from_the_source():
    assert PATH.read_text() == manifest(), "The manifest is stale: run `make contracts`."


def model_purge(counts):
    """P5 and P6, from the rulebook's words."""
    leaders = [nominee for nominee, count in counts.items() if count == max(counts.values())]
    if len(leaders) == 1:
        return leaders[0] if counts[leaders[0]] else NOBODY
    if len(counts) == 3 and len(leaders) == 2 and min(counts.values()) > 0:
        return min(counts, key=counts.get)
    return NOBODY


@pytest.mark.rule("P5", "P6")
@pytest.mark.parametrize("nominees", [(4,), (0, 12), (1, 5, 9), (0, 3, 7, 12)])
def test_every_tally_of_thirteen_voters_agrees_with_the_model(nominees):
    lot = random.Random(0)
    for shape in itertools.product(range(14), repeat=len(nominees)):
        if sum(shape) <= 13:
            counts = dict(zip(nominees, shape, strict=True))
            ballots = list(Counter(counts).elements()) + [NOBODY] * (13 - sum(shape))
            lot.shuffle(ballots)
            assert rules.purge(EVERYONE, 0b1111, to_bits(nominees), ballots).seat == model_purge(
                counts
            )


@pytest.mark.rule("S1")
@pytest.mark.parametrize("varied", ["secret", "block hash"])
def test_the_deal_favours_no_seat(varied):
    lot, deals = random.Random(varied), 2600
    wolves, seeresses = Counter(), Counter()
    for _ in range(deals):
        inputs = [lot.randbytes(32), bytes(32)]
        roles = rules.deal(*(inputs if varied == "secret" else reversed(inputs)))
        assert (roles.nightwolves.bit_count(), roles.seeresses.bit_count()) == (4, 1)
        assert not roles.nightwolves & roles.seeresses
        wolves.update(to_seats(roles.nightwolves))
        seeresses.update(to_seats(roles.seeresses))
    for counts in (wolves, seeresses):
        expected = counts.total() / 13
        chi_square = sum((counts[seat] - expected) ** 2 / expected for seat in range(13))
        assert chi_square < 32.9  # 12 degrees of freedom, p = 0.001


@pytest.mark.rule("E3")
@pytest.mark.parametrize("winners", range(1, 10))
def test_shares_add_up_to_the_award_and_differ_by_a_wei_at_most(winners):
    shares = rules.shares(winners)
    assert sum(shares) == 11_375_000_000_000_000_000
    assert shares[0] - shares[-1] <= 1
    assert list(shares) == sorted(shares, reverse=True)


@pytest.mark.rule("N3")
def test_a_player_can_show_a_pad_for_any_role_and_any_scans():
    """The Deniable guarantee: so a pad proves nothing."""
    lot = random.Random(0)
    on_chain, answers = (
        Roles(lot.getrandbits(1), lot.getrandbits(1)),
        [lot.getrandbits(1) for _ in range(33)],
    )
    for role in (Roles(0, 0), Roles(1, 0), Roles(0, 1)):
        story = [lot.getrandbits(1) for _ in answers]
        bits = [
            shown ^ claimed
            for shown, claimed in zip([*on_chain, *answers], [*role, *story], strict=True)
        ]
        pad = sum(bit << place for place, bit in enumerate(bits)).to_bytes(32)
        assert rules.mask_roles([pad], on_chain) == role
        assert [rules.mask_answers([pad], day, bit) for day, bit in enumerate(answers, 1)] == story


@pytest.mark.rule("N1", "N4")
def test_the_hash_of_a_nights_moves_cannot_be_guessed_without_the_secret():
    def quiet_night(secret, day):
        return rules.dawn(
            secret, [bytes(32)] * 13, Roles(0b1111, 0b10000), day, EVERYONE, []
        ).moves_hash

    assert (
        len({quiet_night(bytes(32), 1), quiet_night(bytes(32), 2), quiet_night(b"\1" * 32, 1)}) == 3
    )


def test_running_the_rules_does_not_use_up_memory():
    position, process = Position(Phase.DISCUSSION, 2, EVERYONE, 0, 0, Roles()), psutil.Process()
    before = process.memory_info().rss
    for _ in range(10_000):
        assert len(rules.choices.__wrapped__(position, Kind.NOMINATE, 0)) == 13
    assert process.memory_info().rss - before < 20_000_000
