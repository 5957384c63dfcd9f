"""The server follows moves that go straight to the contract."""

import pytest
from nightwolf_client.server.sender import Sender

from nightwolf_client import Kind, Outcome, Phase
from nightwolf_client.chain.contracts import NIGHTWOLF
from nightwolf_client.chain.structs import Signature
from tests.playing import number, refused, signed

pytestmark = pytest.mark.anyio


@pytest.fixture
async def submit(server):
    sender = Sender(server.chain.node, b"\1" * 32, server.deployment.chain_id)
    await server.chain.node.request("anvil_setBalance", sender.address, hex(10**18))

    async def submit(function, *arguments):
        await sender.send(server.deployment.nightwolf, NIGHTWOLF.encode(function, 1, *arguments))
        await server.host.games.sync()

    return submit


@pytest.mark.rule("P1", "P3", "P4")
async def test_direct_moves_count_and_cannot_hold_the_game_up(cast, server, submit):
    roster = b"".join(bytes.fromhex(key[2:]) for key in server.host.games.relays[1].record.roster)
    w1, w2 = number(cast.w1), number(cast.w2)
    await cast.advance(2, Phase.DISCUSSION)
    await cast.i1.nominate(w1)
    for seat in (cast.i1, cast.i2):
        move = signed(seat, kind=Kind.NOMINATE, target=w2)
        await submit("nominate", roster, (move.seat, w2, Signature.split(move.signature)))
    with refused("AlreadyMoved"):
        await cast.i2.nominate(w1)
    await cast.i3.nominate(w1)
    await cast.skip_phase()
    assert cast.view.today.nominations == {
        number(cast.i1): w2,
        number(cast.i2): w2,
        number(cast.i3): w1,
    }

    await cast.i1.vote(w1)
    await cast.i2.vote(w1)
    ballots = [signed(seat, kind=Kind.VOTE, target=w2, number=1) for seat in (cast.i1, cast.i2)]
    for move in ballots:
        ballot = move.seat, 1, move.commitment, Signature.split(move.signature)
        await submit("postBallot", roster, ballot)
    await server.skip_to(cast.view.deadline)
    await cast.i1.until(lambda view: view.phase is Phase.REVEAL)
    await submit("openBallot", (ballots[0].seat, w2, ballots[0].salt))  # The other is never opened.
    await cast.skip_phase()
    assert cast.view.today.ballots == dict.fromkeys(range(13)) | {number(cast.i1): w2}
    assert cast.view.today.purge.seat == w2

    while not cast.view.result:
        await cast.skip_phase()
    assert cast.view.result.outcome is Outcome.VOID
