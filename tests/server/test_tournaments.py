"""Tournaments, from their creation to a champion or a refund."""

import asyncio
from fractions import Fraction

import pytest
from eth_account.messages import encode_typed_data
from eth_utils import keccak

from nightwolf_client import ONE_TOKEN, KeyWallet, Mode, Outcome, Phase, Player
from nightwolf_client.althing.standings import TIME_TO_TURN_UP, Fixture, Stage
from nightwolf_client.chain import signing, tournaments
from nightwolf_client.chain.attestations import Registry
from nightwolf_client.chain.messages import Terms
from nightwolf_client.chain.structs import Signature
from nightwolf_client.chain.tournaments import PATIENCE
from nightwolf_client.chain.words import words
from nightwolf_client.keyring import SeatKeys
from nightwolf_client.scenario.seating import sign_up_table
from nightwolf_client.server.store import Sitter
from nightwolf_client.server.turnout import Comer, contenders, finalists
from tests.contending import FEE, PLAN, hold_contest, stop_listening, win
from tests.playing import eventually, refused, wallet_balances

pytestmark = pytest.mark.anyio
CREATE = (
    b"Tournament(string name,uint256 fee,uint256 rounds,"
    b"uint256 startsAt,uint256 pause,uint256 nonce)"
)


def by_wallet(view):
    return {each.wallet: dict(each.by_round) for each in view.standings if each.by_round}


async def a_moment(server):
    """Long enough for the marshal to have looked twice."""
    for _ in range(2):
        await server.skip_to(now := await server.chain.node.now() + 1)
        await eventually(lambda: server.host.marshal._looked[1] >= now)
        await eventually(lambda: not server.host.marshal._busy)


async def set_bond(server, amount):
    on, send = server.deployment, server.host.marshal._sender.send
    if (excess := await server.chain.node.call(on.on_treasury("bond")) - amount) > 0:
        await send(on.on_treasury("removeBond", excess))
    else:
        await send(on.on_token("approve", on.treasury, -excess))
        await send(on.on_treasury("addBond", -excess))


@pytest.mark.rule("C1", "C2", "C3")
async def test_a_tournament_runs_from_uneven_tables_to_its_champion(server, stack):
    contest = await hold_contest(server, stack, 16)
    *present, absentee = contest.players
    eight, seven = await contest.seat(present)
    assert [len(eight.seats), len(seven.seats)] == [8, 7]
    view = eight.view
    assert (view.mode, view.fixture) == (Mode.TOURNAMENT, Fixture(contest.id, 1))
    assert not view.rules.reentry
    assert not any(name.startswith("Player") for name in view.avatars)

    first, second, third = await win(eight, eight.i1, eight.i2, eight.i3)
    assert (eight.view.result.awards, sum(eight.view.result.points.values())) == ({}, 8)
    await contest.run_out()
    idle = [seven.player_of[seat].wallet.address for seat in seven.seats.values()]
    view = await contest.view(lambda view: view.round == 2)
    scored = {wallet: rounds[1] for wallet, rounds in by_wallet(view).items() if rounds[1]}
    assert scored == dict.fromkeys([first, second, third], Fraction(8, 3)) | dict.fromkeys(idle, 1)
    assert [each.place for each in view.standings] == [1] * 3 + [4] * 7 + [11] * 6
    assert absentee.wallet.address not in by_wallet(view)
    assert [(each.game, each.round) for each in view.tables] == [(1, 1), (2, 1)]

    # All are there, so the final does not wait. Three of the six with no points get a seat.
    waits = await contest.turn_up(contest.players)
    await contest.skip_to_round(late=0)
    came = await asyncio.gather(*waits, return_exceptions=True)
    assert await server.chain.node.now() < view.due_at + TIME_TO_TURN_UP
    seated = {
        p: seat for p, seat in zip(contest.players, came, strict=True) if hasattr(seat, "view")
    }
    assert [each.name for each in came if isinstance(each, Exception)] == ["NotAFinalist"] * 3
    assert scored.keys() < {player.wallet.address for player in seated}

    [final] = contest.tables(seated, list(seated.values()))
    innocents = [seat for label, seat in final.seats.items() if not label.startswith("w")]
    ranked = sorted(innocents, key=lambda s: scored.get(final.player_of[s].wallet.address, 0))
    survivors = await win(final, ranked[0], ranked[-1])
    assert list(final.view.result.awards.values()) == [8 * FEE] * 2
    with refused("NoMoreRounds"):
        await absentee.tournaments.turn_up(contest.id)
    await contest.run_out()
    view = await contest.view(lambda view: view.champion)
    assert (view.stage, view.prize) == (Stage.FINISHED, 16 * FEE)
    assert scored[view.champion.wallet] == max(scored.get(each, 0) for each in survivors)
    assert view.champion.wallet in survivors
    assert sorted([await each.balance() for each in contest.players]) == [0] * 14 + [8 * FEE] * 2
    sagas = [await absentee.saga(game) for game in (1, 2, 3)]
    assert all(check.holds for saga in sagas for check in saga.checks)
    assert sagas[2].title == "Game 3: Tournament 1, the final, 13 players"
    assert (await present[0].tournaments.entered()).tournaments == ()


@pytest.mark.rule("C1")
async def test_one_who_vanishes_at_the_draw_is_seated_and_can_return(server, stack, tmp_path):
    wallet = KeyWallet()
    vanisher = await stack.enter_async_context(Player(server.url, wallet, folder=tmp_path))
    await vanisher.sign_up("Vanisher")
    others = await sign_up_table(stack, server.url, 12)
    contest = await hold_contest(server, stack, players=[*others, vanisher])
    *waits, gone = await contest.turn_up([*others[:6], vanisher])
    stop_listening(vanisher)
    await contest.skip_to_round()
    seats = await asyncio.gather(*waits)
    gone.cancel()
    assert len(seats[0].view.avatars) == 7

    async with Player(server.url, wallet, folder=tmp_path) as again:
        assert again.games == []
        assert (await again.tournaments.turn_up(contest.id)).view.game == seats[0].view.game
    await contest.run_out()
    assert wallet.address in seats[0].view.result.players
    assert [path.name[:2] for path in tmp_path.glob("*/*.json")] == ["1."]


@pytest.mark.rule("C1", "C2")
async def test_too_few_skip_a_qualifying_round_but_the_final_waits_for_seven(server, stack):
    contest = await hold_contest(server, stack)
    *six, seventh = contest.players[:7]
    waits = await contest.turn_up(six)
    await contest.skip_to_round(late=TIME_TO_TURN_UP // 4)
    await a_moment(server)
    assert (await contest.books()).round == 1
    await contest.skip_to_round()
    for wait in waits:
        with refused("RoundSkipped"):
            await wait

    waits = await contest.turn_up(six)
    await contest.skip_to_round(late=PATIENCE - 3_600)
    await a_moment(server)
    books = await contest.books()
    assert (books.stage, books.round, books.is_called) == (Stage.RUNNING, 2, False)
    seats = await asyncio.gather(*waits, seventh.tournaments.turn_up(contest.id))
    assert seats[0].view.fixture == Fixture(contest.id, 2, 13 * FEE)

    await contest.run_out()  # Nobody moves, so the final is void.
    assert seats[0].view.result.outcome is Outcome.VOID
    await contest.view(lambda view: all(each.is_refunded for each in view.standings))
    assert await wallet_balances(contest.players) == [FEE] * 13


@pytest.mark.rule("C3")
async def test_twelve_entrants_have_their_fees_back_at_the_start(server, stack):
    contest = await hold_contest(server, stack)
    leaver, *others = contest.players
    left, cancelled = await contest.turn_up([leaver, others[0]])
    await leaver.tournaments.leave(contest.id)
    with refused("NotAnEntrant"):
        await left
    assert (await contest.view()).entrants == 12
    await contest.skip_to_round(late=0)
    with refused("TournamentCancelled"):
        await cancelled
    view = await contest.view(lambda view: all(each.is_refunded for each in view.standings))
    assert (view.stage, view.entrants, len(view.standings)) == (Stage.CANCELLED, 12, 12)
    assert await wallet_balances(contest.players) == [FEE] * 13
    await eventually(lambda: not server.host.marshal.begun)


@pytest.mark.rule("C1", "C3")
async def test_a_small_bond_refuses_fees_and_holds_a_round_until_it_is_enough(
    server, stack, caplog
):
    contest = await hold_contest(server, stack)
    [late] = await sign_up_table(stack, server.url, 1)
    await set_bond(server, 7 * FEE - 1)
    with refused("FeesBeyondBond"):
        await late.tournaments.create("Too rich", **PLAN)
    with refused("FeesBeyondBond"):
        await late.tournaments.enter(contest.id)

    waits = await contest.turn_up(contest.players[:7])
    await contest.skip_to_round()
    await eventually(lambda: any("Tournament 1 is held up" in each for each in caplog.messages))
    assert not (await contest.books()).is_called
    assert not (await contest.players[0].tournaments.next_round(contest.id)).is_covered
    await set_bond(server, 7 * FEE)
    assert len((await asyncio.gather(*waits))[0].view.avatars) == 7


@pytest.mark.rule("C1")
async def test_a_ticket_is_for_one_entrant_and_one_round_and_needs_no_deposit(server, stack):
    contest = await hold_contest(server, stack, rounds=2)
    first, second, *_, late = contest.players
    [outsider] = await sign_up_table(stack, server.url, 1)
    on, node, expiry = server.deployment, server.chain.node, await first.now() + 2 * PATIENCE

    async def show(player, round_=1, tournament=contest.id, expiry=expiry, fee=FEE):
        lobby = await node.call(on.on_tournaments("ticketTerms", contest.id, round_))
        keys = await SeatKeys.create(on, player.wallet, Terms(stake=fee, lobby=lobby), expiry)
        await player._sit(keys.model_copy(update={"tournament": tournament}))

    for refusal, player, changes in [
        ("NotAnEntrant", outsider, {}),
        ("NoSuchTournament", first, {"tournament": 2}),
        ("RoundBegun", first, {"round_": 2}),
        ("RoundBegun", first, {"fee": ONE_TOKEN}),
        ("TicketExpired", first, {"expiry": expiry - PATIENCE - 60}),
    ]:
        with refused(refusal):
            await show(player, **changes)

    [replaced] = await contest.turn_up([first])
    elsewhere = await stack.enter_async_context(Player(server.url, first.wallet))
    again = asyncio.ensure_future(elsewhere.tournaments.turn_up(contest.id))
    with refused("TurnedUpElsewhere"):
        await replaced
    [table] = await contest.seat(contest.players[1:7])
    assert (await again).view.game == table.view.game
    with refused("RoundBegun"):
        await show(late)
    assert (await late.tournaments.next_round(contest.id))[:2] == (Fixture(contest.id, 2), None)

    # The fee is no claim on a deposit, so all of one can be staked meanwhile.
    await second.faucet(ONE_TOKEN)
    await second.deposit(ONE_TOKEN, accept_hint=True)
    staking = asyncio.ensure_future(second.queue(stake=ONE_TOKEN))
    await eventually(lambda: server.host._matchmaker.stakes == {ONE_TOKEN})
    staking.cancel()


@pytest.mark.rule("C1")
async def test_a_revoked_entrant_is_turned_away_on_turning_up_and_at_the_draw(server, stack):
    contest = await hold_contest(server, stack)
    early, late, *others = contest.players
    [waiting] = await contest.turn_up([early])
    registry = await Registry.read(server.chain.node, server.deployment)
    for player in (early, late):
        await registry.revoke(server.host.marshal._sender, player.wallet.address)
    await server.skip_to(now := await early.now() + 2)
    await eventually(lambda: server.host.games.now >= now)
    with refused("NotAttested"):
        await late.tournaments.turn_up(contest.id)
    [table] = await contest.seat(others[:7])
    assert len(table.view.avatars) == 7
    with refused("NotAttested"):
        await waiting


@pytest.mark.rule("C1")
async def test_no_answer_changes_while_entrants_turn_up_and_play(server, stack):
    contest = await hold_contest(server, stack)
    own = contest.players[0].tournaments

    async def answers():
        await server.althing.index.sync()
        return [await own.read(contest.id), await own.begun(), await own.entered()]

    await contest.skip_to_round(late=0)
    await contest.view(lambda view: view.stage is Stage.RUNNING)
    before = await answers()
    waits = await contest.turn_up(contest.players[:8])
    assert await answers() == before
    await contest.skip_to_round()
    [table] = contest.tables(contest.players[:8], await asyncio.gather(*waits))
    assert await answers() == before
    await win(table, table.i1)
    assert table.view.phase is Phase.SETTLED
    assert await answers() == before
    await contest.run_out()
    assert all(now != then for now, then in zip(await answers(), before, strict=True))


@pytest.mark.rule("C2")
def test_the_last_seats_of_a_final_go_by_lot_among_the_tied():
    points = {f"{n}": 5 if n < 11 else 1 if n < 15 else 0 for n in range(20)}
    comers = [Comer(None, Sitter.model_construct(wallet=wallet), None) for wallet in points]
    drawn = [{each.sitter.wallet for each in finalists(comers, points)} for _ in range(100)]
    assert {len(each) for each in drawn} == {13}
    assert set.intersection(*drawn) == {f"{n}" for n in range(11)}
    assert set.union(*drawn) == contenders(points) == {f"{n}" for n in range(15)}


async def test_a_plan_that_cannot_be_is_refused_with_its_reason(server, stack):
    [player] = await sign_up_table(stack, server.url, 1)
    for refusal, name, changes in [
        ("BadTournamentName", " \u200b\n", {}),
        ("BadTournamentName", "ð" * 61, {}),
        ("BadTournamentName", "x" * 5_000_000, {}),
        ("FeeTooSmall", "Cup", {"fee": "0,5"}),
        ("BadRounds", "Cup", {"rounds": 10}),
        ("BadRounds", "Cup", {"rounds": -1}),
        ("BadStart", "Cup", {"starts_in": 0}),
        ("BadStart", "Cup", {"starts_in": 91 * 86_400}),
        ("BadPause", "Cup", {"pause": 1.5}),
    ]:
        with refused(refusal):
            await player.tournaments.create(name, **PLAN | changes)
    for tournament in (1, -1, 2**80):
        with refused("NoSuchTournament"):
            await player.tournaments.read(tournament)
        with refused("NoSuchTournament"):
            await player.tournaments.enter(tournament)
    tournament = await player.tournaments.create("  Þo\u0301rs\r\n \u202eCup ", **PLAN)
    assert (await player.tournaments.read(tournament)).name == "Þórs Cup"
    with refused("ERC20InsufficientBalance"):
        await player.tournaments.enter(tournament)
    with refused("NoBots"):
        await player.tournaments.fill(tournament, 13)


async def test_any_bytes_straight_at_the_contract_are_shown_as_plain_text(server, stack):
    [player] = await sign_up_table(stack, server.url, 1)
    on, wallet = server.deployment, player.wallet.address
    plan = tournaments.Plan(2**200, 1, await player.now() + 3_600, 0)
    for nonce, name in enumerate([b"\xff\x00<b>\xe2\x80\xae\xc3", b"\x00\n"]):
        message = keccak(keccak(CREATE) + keccak(name) + words(*plan, nonce))
        domain = encode_typed_data(full_message=tournaments.create(on, "", plan, nonce)).header
        digest = keccak(b"\x19\x01" + domain + message)
        signature = Signature.split(signing.sign(player.wallet._account.key, digest))
        stand_in = "?" * len(name)
        data = on.on_tournaments("create", wallet, stand_in, plan, signature).data
        head, _, tail = data.rpartition(stand_in.encode())
        await server.host.marshal._sender.transact(on.tournaments, head + name + tail)
    await server.althing.index.sync()
    listed = (await player.tournaments.coming()).tournaments
    assert [each.name for each in listed] == ["\ufffd<b>\ufffd", "Tournament 2"]
    assert listed[0].fee == 2**200


async def test_the_lists_come_a_page_at_a_time_and_follow_the_clock(server, stack):
    [player] = await sign_up_table(stack, server.url, 1)
    own = player.tournaments
    for hours in range(23, 0, -1):
        await own.create(f"In {hours} h", **PLAN | {"starts_in": hours * 3_600})

    async def pages(listing):
        first = await listing()
        rest = await listing(after=first.after) if first.after else None
        return [[each.id for each in page.tournaments] for page in (first, rest) if page]

    assert await pages(own.coming) == [list(range(23, 3, -1)), [3, 2, 1]]
    await server.skip_to(now := await player.now() + 21 * 3_600)
    await eventually(lambda: server.host.games.now >= now)
    assert await pages(own.coming) == [[2, 1]]
    assert await pages(own.begun) == [list(range(3, 23)), [23]]


async def test_a_reorg_takes_back_an_entry_and_a_leaving(server, stack):
    contest = await hold_contest(server, stack, 2)
    [late] = await sign_up_table(stack, server.url, 1)
    await late.faucet(FEE)
    before, node = await contest.view(), server.chain.node
    snapshot = await node.request("evm_snapshot")
    for player in contest.players:
        await player.tournaments.leave(contest.id)
    await late.tournaments.enter(contest.id)
    assert (await contest.view()).entrants == 1
    await node.request("evm_revert", snapshot)
    await server.althing.index.sync()
    assert await contest.view() == before
    assert len((await contest.players[0].tournaments.entered()).tournaments) == 1
