"""Moves that go straight to the contract, and the server that follows them."""

import pytest

from nightwolf_client import KeyWallet, Kind, Outcome, Payer, Phase, Player, Unreachable
from nightwolf_client.server.relay import Relay
from tests.playing import number, refused

pytestmark = pytest.mark.anyio


@pytest.fixture
async def payer(server):
    wallet = KeyWallet()
    async with Player(server.url, wallet) as player:
        await player.faucet(0, with_gas=True)
    async with Payer(f"{server.url}/rpc", wallet) as payer:
        yield payer


async def to_the_vote(cast):
    await cast.advance(2, Phase.DISCUSSION)
    await cast.i1.nominate(number(cast.w1))
    await cast.i2.nominate(number(cast.w2))
    await cast.skip_phase()


async def reveal(cast, server, opened):
    await server.skip_to(cast.view.deadline)
    await cast.i1.until(lambda _: len(cast.i1._memory.record.opened) == opened)
    await cast.skip_phase()
    return {seat: choice for seat, choice in cast.view.today.ballots.items() if choice is not None}


@pytest.mark.rule("P1", "P3", "P4")
async def test_direct_moves_count_and_cannot_hold_the_game_up(cast, server, payer):
    w1, w2 = number(cast.w1), number(cast.w2)
    await cast.advance(2, Phase.DISCUSSION)
    await cast.i1.nominate(w1)
    for seat in (cast.i1, cast.i2):
        await seat.submit(Kind.NOMINATE, w2, payer, accept_hint=True)
    await cast.i2.until(lambda view: number(cast.i2) in view.today.nominations)
    with refused("AlreadyMoved"):
        await cast.i2.nominate(w1)
    await cast.i3.nominate(w1)
    await cast.skip_phase()
    assert cast.view.today.nominations == {
        number(cast.i1): w2,
        number(cast.i2): w2,
        number(cast.i3): w1,
    }

    for seat in (cast.i1, cast.i2):
        await seat.vote(w1)
        await seat.submit(Kind.VOTE, w2, payer, accept_hint=True)
    assert cast.i1.view.moves[Kind.VOTE] == w2
    [opening] = cast.i2._submitted.values()
    opening.cancel()
    assert await reveal(cast, server, opened=1) == {number(cast.i1): w2}

    while not cast.view.result:
        await cast.skip_phase()
    assert cast.view.result.outcome is Outcome.VOID
    for seat in (cast.i1, cast.i2):
        assert await cast.player_of[seat].omissions(1) == []


@pytest.mark.rule("P3")
async def test_the_last_ballot_counts_whichever_way_it_came(cast, server, payer):
    await to_the_vote(cast)
    w1, w2 = number(cast.w1), number(cast.w2)
    for seat in (cast.i1, cast.i2):
        await seat.submit(Kind.VOTE, w1, payer, accept_hint=True)
    await cast.i1.submit(Kind.VOTE, w2, payer, accept_hint=True)
    await cast.i2.vote(w2)
    assert await reveal(cast, server, opened=1) == {number(cast.i1): w2, number(cast.i2): w2}


async def test_a_player_who_gets_no_receipt_is_told_and_votes_directly(
    cast, server, payer, monkeypatch
):
    await to_the_vote(cast)
    with monkeypatch.context() as patch:
        patch.setattr(Relay, "_tell", lambda *_: None)  # It keeps the ballot, too.
        with pytest.raises(Unreachable, match="no receipt"):
            await cast.i1.vote(number(cast.w2))
    await cast.i1.submit(Kind.VOTE, number(cast.w1), payer, accept_hint=True)
    assert await reveal(cast, server, opened=1) == {number(cast.i1): number(cast.w1)}


async def test_a_receipt_from_another_key_is_no_receipt(cast, server):
    await to_the_vote(cast)
    server.host.games.relays[1]._key = KeyWallet().key
    with pytest.raises(Unreachable, match="no receipt"):
        await cast.i1.vote(None)


async def test_the_client_warns_first_and_sends_nothing_in_vain(cast, server, payer):
    await to_the_vote(cast)
    with refused("MoveWouldHint"):
        await cast.i1.submit(Kind.VOTE, None, payer)
    with refused("NotADayMove"):
        await cast.w1.submit(Kind.HUNT, 0, payer, accept_hint=True)
    with refused("NotANominee"):
        await cast.i1.submit(Kind.VOTE, number(cast.w3), payer, accept_hint=True)
    async with Payer(f"{server.url}/rpc", KeyWallet()) as pauper:
        with refused("NoGas"):
            await cast.i1.submit(Kind.VOTE, None, pauper, accept_hint=True)
    assert Kind.VOTE not in cast.i1.view.moves
