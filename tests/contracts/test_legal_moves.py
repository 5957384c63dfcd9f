"""Who may do what, when and to whom: what `Rules` tells the relay and the clients."""

import pytest

from nightwolf_client import Kind, Phase
from nightwolf_client.chain import rules
from nightwolf_client.chain.structs import NOBODY, Position, Roles, Standing, to_bits

WOLF, SEERESS, DOCTOR, NOMINEE, INNOCENT, PURGED, TAKEN, LONG_DEAD = range(8)
LIVING = {WOLF, SEERESS, DOCTOR, NOMINEE, INNOCENT}
DAYTIME = {Phase.DISCUSSION, Phase.VOTE, Phase.REVEAL, Phase.DUSK}
NIGHT = {Phase.COUNCIL, Phase.HUNT}


def position(phase, *, returned=0, **changes):
    roles = Roles(1 << WOLF, 1 << SEERESS, 1 << DOCTOR)
    standing = Standing(to_bits(LIVING), returned, 1 << PURGED, 1 << TAKEN, roles)
    return Position(phase, 2, 1 << NOMINEE, 0, True, standing)._replace(**changes)


def objection(kind, seat, target, phase, **changes):
    return rules.objection(position(phase, **changes), kind, seat, target)


def case(rule, *values):
    return pytest.param(*values, marks=pytest.mark.rule(rule), id=values[0].name)


@pytest.mark.parametrize(
    ("kind", "seat", "target", "phases"),
    [
        case("P1", Kind.NOMINATE, INNOCENT, WOLF, {Phase.DISCUSSION}),
        case("P3", Kind.VOTE, INNOCENT, NOMINEE, {Phase.VOTE}),
        case("N1", Kind.HUNT, WOLF, INNOCENT, {Phase.HUNT}),
        case("N3", Kind.SCAN, SEERESS, WOLF, NIGHT),
        case("N4", Kind.FEINT, INNOCENT, NOBODY, NIGHT),
        case("V3", Kind.PROTECT, DOCTOR, INNOCENT, DAYTIME),
        case("T4", Kind.READY, INNOCENT, NOBODY, DAYTIME - {Phase.REVEAL} | NIGHT),
        case("R1", Kind.REENTER, PURGED, NOBODY, DAYTIME | NIGHT),
        case("R1", Kind.DECLINE, PURGED, NOBODY, DAYTIME | NIGHT),
        case("E4", Kind.SPOKE, INNOCENT, NOBODY, set()),
        case("S3", Kind.JOIN, INNOCENT, NOBODY, set()),
    ],
)
def test_each_move_has_its_phases(kind, seat, target, phases):
    expected = {phase: None if phase in phases else "OutOfTurn" for phase in Phase}
    assert {phase: objection(kind, seat, target, phase) for phase in Phase} == expected


@pytest.mark.parametrize(
    ("kind", "phase", "seat", "targets", "may_abstain"),
    [
        case("P1", Kind.NOMINATE, Phase.DISCUSSION, INNOCENT, LIVING, False),
        case("P3", Kind.VOTE, Phase.VOTE, INNOCENT, {NOMINEE}, True),
        case("N1", Kind.HUNT, Phase.HUNT, WOLF, LIVING, True),
        case("N3", Kind.SCAN, Phase.HUNT, SEERESS, LIVING - {SEERESS}, False),
        case("V3", Kind.PROTECT, Phase.DUSK, DOCTOR, LIVING, False),
    ],
)
def test_each_move_has_its_targets(kind, phase, seat, targets, may_abstain):
    assert rules.choices(position(phase), kind, seat) == targets
    assert objection(kind, seat, NOBODY, phase) == (None if may_abstain else "TargetIsDead")
    assert objection(kind, seat, PURGED, phase) == "TargetIsDead"
    assert objection(kind, seat, NOMINEE, phase, moved=1 << seat) == "AlreadyMoved"
    assert objection(kind, PURGED, NOMINEE, phase) == "SeatIsDead"


@pytest.mark.parametrize(
    ("kind", "phase", "holder"),
    [
        case("N1", Kind.HUNT, Phase.HUNT, WOLF),
        case("N3", Kind.SCAN, Phase.HUNT, SEERESS),
        case("V3", Kind.PROTECT, Phase.DUSK, DOCTOR),
    ],
)
def test_each_secret_move_has_its_role(kind, phase, holder):
    expected = {seat: None if seat == holder else "WrongRole" for seat in LIVING}
    assert {seat: objection(kind, seat, NOMINEE, phase) for seat in LIVING} == expected


@pytest.mark.rule("P3")
def test_a_ballot_names_a_nominee():
    assert objection(Kind.VOTE, INNOCENT, WOLF, Phase.VOTE) == "NotANominee"


@pytest.mark.rule("T1")
def test_nominations_begin_on_the_second_day():
    refusals = [objection(Kind.NOMINATE, WOLF, WOLF, Phase.DISCUSSION, day=n) for n in (1, 2, 3)]
    assert refusals == ["OutOfTurn", None, None]


@pytest.mark.rule("R1")
@pytest.mark.parametrize("kind", [Kind.REENTER, Kind.DECLINE])
class TestTheWayBack:
    def test_is_open_until_the_turn_after_the_fall_ends(self, kind):
        for phase in DAYTIME | NIGHT:
            open_to = {seat for seat in range(9) if not objection(kind, seat, NOBODY, phase)}
            assert open_to == ({PURGED, TAKEN} if phase in DAYTIME else {PURGED})

    @pytest.mark.parametrize("bar", [{"returned": 1 << PURGED}, {"reentry": False}])
    def test_is_open_once_and_only_where_it_is_allowed(self, kind, bar):
        assert objection(kind, PURGED, NOBODY, Phase.DUSK, **bar) == "NoWayBack"

    def test_is_decided_once(self, kind):
        assert objection(kind, PURGED, NOBODY, Phase.DUSK, moved=1 << PURGED) == "AlreadyMoved"
