"""The order and length of phases, and ending one early."""

import ape
import pyrevm
import pytest
from ape import chain
from eth_utils import keccak

from nightwolf_client import Kind, Phase
from nightwolf_client.chain.contracts import NIGHTWOLF
from nightwolf_client.chain.structs import Dawn, Signature


def readies(table, seats=None, **changes):
    seats = sorted(table.record.living) if seats is None else seats
    return [Signature.split(table.sign(Kind.READY, seat, **changes).signature) for seat in seats]


@pytest.mark.rule("T1", "P2")
def test_phases_come_in_order_with_the_rulebooks_lengths(table, game):
    seen = []
    while table.record.day < 3:
        status = game.status(table.id)
        seen.append(
            (status.day, Phase(status.phase), status.deadline - chain.blocks.head.timestamp)
        )
        if table.record.moment == (2, Phase.DISCUSSION):
            table.nominate(0, 1)
        table.close()
    night = [(Phase.DUSK, 30), (Phase.COUNCIL, 180), (Phase.HUNT, 60)]
    first = [(Phase.DISCUSSION, 600), *night]
    second = [(Phase.DISCUSSION, 600), (Phase.VOTE, 60), (Phase.REVEAL, 0), *night]
    assert seen == [(1, *phase) for phase in first] + [(2, *phase) for phase in second]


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
    dusk, nothing = table.record.deadline, Dawn(0, 0, bytes(32), game_over=False)
    table.wait_until(dusk + 179)
    with ape.reverts(game.WrongPhase, phase=Phase.COUNCIL):
        table.send("closeHunt", nothing)
    table.wait_until(dusk + 239)
    with ape.reverts(game.TooEarly, deadline=dusk + 240):
        table.send("closeHunt", nothing)


@pytest.mark.parametrize(
    "phase", [Phase.DEAL, Phase.DISCUSSION, Phase.VOTE, Phase.REVEAL, Phase.HUNT]
)
def test_only_the_oracle_closes_a_phase(new_table, game, anyone, phase):
    table = new_table()
    if phase in (Phase.VOTE, Phase.REVEAL):
        table.deal().put_to_vote(0)
    table.until(phase)
    table.run_out()
    function, arguments = table.oracle.next_call()
    with ape.reverts(game.NotTheOracle, caller=anyone.address):
        table.submit(function, *arguments)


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
def test_every_seat_ready_brings_the_deadline_forward_to_now(table, game, phase, following):
    table.until(phase).send("endEarly", table.roster, readies(table))
    left = {Phase.DUSK: 180, Phase.COUNCIL: 60}.get(phase, 0)
    status = game.status(table.id)
    assert (status.phase, status.deadline) == (following, chain.blocks.head.timestamp + left)


@pytest.mark.rule("T4")
def test_one_living_seat_can_keep_a_phase_open(table, game):
    with ape.reverts(game.NotEveryoneReady, ready=12, living=13):
        table.send("endEarly", table.roster, readies(table, range(12)))
    with ape.reverts(game.BadSignature, seat=12):
        table.send("endEarly", table.roster, readies(table, [*range(12), 0]))


@pytest.mark.rule("T4")
def test_the_eliminated_need_not_be_ready(table):
    table.take(table.innocents[0])
    table.send("endEarly", table.roster, readies(table))
    assert table.record.deadline == chain.blocks.head.timestamp


@pytest.mark.rule("T4")
@pytest.mark.parametrize("other", [{"phase": Phase.DUSK}, {"day": 2}, {"game": 2}])
def test_readiness_holds_for_one_phase_of_one_day_of_one_game(table, game, other):
    with ape.reverts(game.BadSignature, seat=0):
        table.send("endEarly", table.roster, readies(table, **other))


@pytest.mark.rule("T4", "E5")
def test_a_public_chain_has_no_early_end_and_a_full_grievance_window(oracle, developers):
    """The contract reads the chain's id as it is created, so no argument can turn these on."""
    evm = pyrevm.EVM(spec_id="CANCUN", env=pyrevm.Env(cfg=pyrevm.CfgEnv(chain_id=1)))
    game = evm.deploy(
        oracle.address, NIGHTWOLF.creation(*[oracle.address] * 3, developers.address, 1)
    )

    def call(function, *arguments):
        return evm.message_call(oracle.address, game, NIGHTWOLF.encode(function, *arguments))

    assert int.from_bytes(call("GRIEVANCE_WINDOW")) == 24 * 3600
    with pytest.raises(RuntimeError, match=keccak(b"EarlyEndNotAllowed()")[:4].hex()):
        call("endEarly", 1, b"", [])
