"""The order and length of phases, and ending one early."""

import ape
import pytest
from ape import chain

from nightwolf_client import Kind, Phase
from nightwolf_client.chain import rules
from nightwolf_client.chain.structs import Dawn, to_bits
from tests.contracts.sending import mine


def walk(table):
    """The day, phase and length of each phase of two days. The second has a vote."""
    seen = []
    while table.record.day < 3:
        phase, day, deadline, _ = table.status
        seen.append((day, Phase(phase), deadline - chain.blocks.head.timestamp))
        if table.record.moment == (2, Phase.DISCUSSION):
            table.nominate(0, 1)
        table.close()
    return seen


def two_days(*, discussion, vote, dusk, council, hunt):
    night = [(Phase.DUSK, dusk), (Phase.COUNCIL, council), (Phase.HUNT, hunt)]
    first = [(Phase.DISCUSSION, discussion), *night]
    second = [(Phase.DISCUSSION, discussion), (Phase.VOTE, vote), (Phase.REVEAL, 0), *night]
    return [(1, *phase) for phase in first] + [(2, *phase) for phase in second]


@pytest.mark.rule("T1", "P2")
def test_phases_come_in_order_with_the_rulebooks_lengths(table):
    assert walk(table) == two_days(discussion=600, vote=60, dusk=30, council=180, hunt=60)


@pytest.mark.rule("M3")
def test_a_friendlys_phases_have_its_own_lengths(new_friendly):
    lengths = {"discussion": 86_400, "vote": 10, "dusk": 11, "council": 12, "hunt": 13}
    assert walk(new_friendly(**lengths).deal()) == two_days(**lengths)


def test_a_new_phase_is_logged_with_its_day_and_deadline(table):
    closing = table.close()
    assert closing.emitted("PhaseBegan") == [(1, 1, Phase.DUSK, closing.timestamp + 30)]


def test_the_clock_alone_ends_dusk_and_council(table):
    table.close()
    dusk = table.record.deadline
    for second, phase, deadline in [
        (-1, Phase.DUSK, 0),
        (0, Phase.COUNCIL, 180),
        (179, Phase.COUNCIL, 180),
        (180, Phase.HUNT, 240),
        (999, Phase.HUNT, 240),
    ]:
        table.wait_until(dusk + second)
        mine()
        assert table.status == (phase, 1, dusk + deadline, to_bits(range(13)))
        for_clients = rules.phase_at(rules.standard(), Phase.DUSK, dusk, dusk + second)
        assert for_clients == (phase, dusk + deadline)


def test_a_phase_closes_at_its_deadline_and_not_a_second_before(table, game):
    deadline = table.record.deadline
    table.wait_until(deadline - 1)
    with ape.reverts(game.TooEarly, deadline=deadline):
        table.send("closeDiscussion", b"", [])
    table.wait_until(deadline)
    table.send("closeDiscussion", b"", [])
    assert table.record.phase is Phase.DUSK


def test_a_late_closing_takes_nothing_from_the_next_phase(table):
    late = table.record.deadline + 500
    table.wait_until(late)
    table.send("closeDiscussion", b"", [])
    assert table.record.deadline == late + 30


def test_a_night_cannot_be_closed_before_its_hunt_has_run_out(table, game):
    table.close()
    dusk, nothing = table.record.deadline, Dawn()
    table.wait_until(dusk + 179)
    with ape.reverts(game.WrongPhase, phase=Phase.COUNCIL):
        table.send("closeHunt", nothing)
    table.wait_until(dusk + 239)
    with ape.reverts(game.TooEarly, deadline=dusk + 240):
        table.send("closeHunt", nothing)


@pytest.mark.rule("T4")
@pytest.mark.parametrize(
    ("phase", "following"),
    [
        (Phase.DISCUSSION, Phase.DISCUSSION),
        (Phase.DUSK, Phase.COUNCIL),
        (Phase.COUNCIL, Phase.HUNT),
        (Phase.HUNT, Phase.HUNT),
    ],
)
def test_every_seat_ready_brings_the_deadline_forward_to_now(table, phase, following):
    ending = table.until(phase).send("endEarly", table.roster, table.readies())
    left = {Phase.DUSK: 180, Phase.COUNCIL: 60}.get(phase, 0)
    assert table.status[:3] == (following, 1, ending.timestamp + left)
    assert ending.emitted("PhaseEndedEarly") == [(1, phase, ending.timestamp)]


@pytest.mark.rule("T4")
def test_one_living_seat_can_keep_a_phase_open(table, game):
    with ape.reverts(game.NotEveryoneReady, ready=12, living=13):
        table.send("endEarly", table.roster, table.readies(range(12)))
    with ape.reverts(game.NotEveryoneReady, ready=14, living=13):
        table.send("endEarly", table.roster, table.readies([*range(13), 0]))
    with ape.reverts(game.BadSignature, seat=12):
        table.send("endEarly", table.roster, table.readies([*range(12), 0]))


@pytest.mark.rule("T4")
def test_the_eliminated_need_not_be_ready(table):
    table.take(table.innocents[0])
    table.send("endEarly", table.roster, table.readies())
    assert table.record.deadline == chain.blocks.head.timestamp


@pytest.mark.rule("T4")
@pytest.mark.parametrize("other", [{"phase": Phase.DUSK}, {"day": 2}, {"game": 2}])
def test_readiness_holds_for_one_phase_of_one_day_of_one_game(table, game, other):
    with ape.reverts(game.BadSignature, seat=0):
        table.send("endEarly", table.roster, table.readies(**other))


@pytest.mark.rule("T4", "P4")
def test_the_time_to_open_a_posted_ballot_cannot_be_cut_short(table, game):
    table.put_to_vote(0).post_ballot(1, 0)
    with ape.reverts(game.OutOfTurn, kind=Kind.READY, phase=Phase.REVEAL, day=2):
        table.until(Phase.REVEAL).send("endEarly", table.roster, table.readies())


@pytest.mark.rule("T4", "E5")
def test_nor_can_the_grievance_window(staked, game):
    staked.settle()
    with ape.reverts(game.OutOfTurn, kind=Kind.READY, phase=Phase.SETTLED, day=3):
        staked.send("endEarly", staked.roster, staked.readies())


@pytest.mark.rule("T4")
def test_ending_early_cannot_put_off_a_deadline_that_has_come(table, game):
    table.run_out()
    with ape.reverts(game.TooLate, deadline=table.record.deadline):
        table.send("endEarly", table.roster, table.readies())


@pytest.mark.rule("T4", "M3")
def test_a_friendly_has_early_end_only_if_its_rules_do(new_friendly, game):
    hasty, patient = new_friendly(1).deal(), new_friendly(2, early_end=False).deal()
    assert hasty.send("endEarly", hasty.roster, hasty.readies()).emitted("PhaseEndedEarly")
    with ape.reverts(game.EarlyEndNotAllowed):
        patient.send("endEarly", patient.roster, patient.readies())
