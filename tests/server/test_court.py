"""Grievances (G1 to G3), through real clients and the server's clerk."""

from contextlib import closing
from dataclasses import replace

import pytest

from nightwolf_client import ONE_TOKEN, Channel, KeyWallet, Kind, Phase, Player, chat
from nightwolf_client.althing.ballots import Ballots
from nightwolf_client.althing.cases import STAKE, Case, Payout, Ruling, Stage
from nightwolf_client.evidence import omissions, read_saga
from nightwolf_client.protocol import Say
from nightwolf_client.scenario.seating import sign_up_table
from nightwolf_client.server import courier
from nightwolf_client.server.althing.assembly import Althing
from nightwolf_client.server.althing.court import registry
from nightwolf_client.server.althing.index import schema
from nightwolf_client.server.oracle import Oracle
from tests.courting import (
    BOAST,
    MARKUP,
    accuse,
    boast_in,
    end_window,
    file_nonsense,
    reaches,
    settle,
    swear_in,
    until,
)
from tests.playing import number, refused, seat_friendly, wallet_balances

pytestmark = pytest.mark.anyio
DAY = 24 * 3600


@pytest.fixture
async def jurors(server, stack):
    await swear_in(server, jurors := await sign_up_table(stack, server.url, 5))
    return jurors


@pytest.fixture
async def cast(server, stack):
    """A settled Friendly of seven. Ask for `jurors` first, to have them in its pool."""
    return await settle(await seat_friendly(server, stack, reentry=False))


def forbid_signing(monkeypatch, *players):
    for player in players:
        monkeypatch.setattr(player.wallet, "sign_typed_data", None)


@pytest.mark.rule("G1", "G2", "G3")
async def test_a_grievance_runs_from_filing_to_redistribution(server, jurors, cast):
    plaintiff, accused = cast.player_of[cast.w1], cast.player_of[cast.i1]
    awards = cast.view.result.awards
    typed = " He was bought.\r\n\r\n\r\nAsk Þo\u0301rdi\u0301s.\0 "
    case = await accuse(cast, cast.w1, cast.i1, statement=typed)
    await reaches(plaintiff, case, Stage.VOTING)
    summoned = [await each.court.summonses() for each in (accused, jurors[0], plaintiff)]
    assert list(map(len, summoned)) == [1, 1, 0]
    await accused.court.reply(*case, "It was a jest.", cast.i1.view.messages[:1])
    await end_window(server, cast)
    assert await accused.balance() == 0
    assert await cast.player_of[cast.i2].balance() == awards[number(cast.i2)]

    await jurors[0].court.vote(*case, 0)
    for juror, percent in zip(jurors[:4], (100, 100, 75, 25), strict=True):
        await juror.court.vote(*case, percent)
    hearing = await plaintiff.court.hearing(*case)
    assert (hearing.votes, len(hearing.case.sealed)) == ({}, 4)
    assert (jurors[0].court.own_vote(*case), await jurors[0].court.summonses()) == (100, [])
    await jurors[4].court.vote(*case, 100)

    hearing = await reaches(plaintiff, case, Stage.CLOSED)
    assert (hearing.case.ruling, hearing.case.percent) == (Ruling.DECIDED, 100)
    assert sorted(hearing.votes.values()) == [25, 75, 100, 100, 100]
    assert hearing.complaint.statement == "He was bought.\n\nAsk Þórdís."
    [quote], [reply] = hearing.complaint.exhibits, hearing.replies
    assert (quote.seat, quote.text, quote.is_genuine) == (number(cast.i1), BOAST, True)
    assert (reply.statement, reply.exhibits[0].is_genuine) == ("It was a jest.", True)
    assert [await juror.balance() for juror in jurors] == [ONE_TOKEN // 5] * 5
    relief = {t.wallet: t.amount for t in hearing.transfers if t.payout is Payout.RELIEF}
    assert (len(relief), sum(relief.values())) == (6, awards[number(cast.i1)] - ONE_TOKEN)
    assert await plaintiff.balance() == relief[plaintiff.wallet.address]
    assert (await accused.balance(), await wallet_balances([plaintiff])) == (0, [ONE_TOKEN])
    assert await plaintiff.balance(server.deployment.court) == 5 * STAKE


@pytest.mark.rule("G2", "G3")
async def test_too_few_votes_lapse_a_case_and_the_silent_are_fined(server, jurors, cast):
    plaintiff, case = cast.player_of[cast.w1], await accuse(cast, cast.w1, cast.i1)
    deadline = (await reaches(plaintiff, case, Stage.VOTING)).case.deadline
    await end_window(server, cast)
    for juror in jurors[:2]:
        await juror.court.vote(*case, 100)
    await jurors[0].court.resign()
    await server.skip_to(deadline - 3600)
    with refused("StakeHeld"):
        await jurors[0].court.return_stake()
    await server.skip_to(deadline)

    hearing = await reaches(plaintiff, case, Stage.CLOSED)
    assert (hearing.case.ruling, list(hearing.votes.values())) == (Ruling.LAPSED, [100, 100])
    assert await cast.player_of[cast.i1].balance() == cast.view.result.awards[number(cast.i1)]
    assert await wallet_balances([plaintiff]) == [ONE_TOKEN]
    assert [await juror.balance() for juror in jurors] == [3 * ONE_TOKEN // 2] * 2 + [0] * 3
    assert [each.amount for each in hearing.transfers if each.payout is None] == [ONE_TOKEN] * 3
    await until(lambda: wallet_balances(jurors[:1]), lambda held: held == [STAKE])

    await jurors[2].faucet(ONE_TOKEN)
    await jurors[2].court.enlist()
    await server.skip_to(await plaintiff.now() + DAY)
    left = [STAKE, 0, 0, STAKE - ONE_TOKEN, STAKE - ONE_TOKEN]
    await until(lambda: wallet_balances(jurors), lambda held: held == left)
    assert (await jurors[2].court.juror()).stake == STAKE


@pytest.mark.rule("G2", "G3")
async def test_jurors_who_enlist_after_the_opening_make_no_jury(server, cast, jurors):
    plaintiff, case = cast.player_of[cast.w1], await accuse(cast, cast.w1, cast.i1)
    assert (await reaches(plaintiff, case, Stage.HEARD)).case.jury == ()
    with refused("NotAJuror"):
        await jurors[0].court.vote(*case, 50)
    await end_window(server, cast)
    assert (await reaches(plaintiff, case, Stage.CLOSED)).case.ruling is Ruling.LAPSED
    assert await wallet_balances([plaintiff]) == [ONE_TOKEN]


@pytest.mark.rule("G3")
async def test_voiding_a_game_closes_its_case_and_returns_the_bond(
    server, stack, jurors, monkeypatch
):
    cast = await seat_friendly(server, stack, reentry=False)
    await cast.advance(1, Phase.HUNT)
    monkeypatch.setattr(Oracle, "hold", lambda *_: None)
    await cast.w1.hunt(number(cast.i2))
    monkeypatch.undo()
    await cast.advance(2, Phase.DISCUSSION)
    await settle(cast)
    plaintiff, case = cast.player_of[cast.w1], await accuse(cast, cast.w1, cast.i1)
    await reaches(plaintiff, case, Stage.VOTING)
    await jurors[0].court.vote(*case, 100)

    record = await plaintiff.record(case[0])
    saga = await read_saga(plaintiff._node, record)
    [(receipted, evidence)] = omissions(record, saga, plaintiff._keyring.receipts(case[0]))
    assert receipted.move.kind is Kind.HUNT
    proof = case[0], record.verdict, receipted.receipt, evidence
    await server.host._courier.send(server.deployment.on_game("proveOmission", *proof), 0)

    hearing = await reaches(plaintiff, case, Stage.CLOSED)
    assert (hearing.case.ruling, hearing.votes) == (Ruling.VOIDED, {})
    assert [(each.payout, each.amount) for each in hearing.transfers] == [(Payout.BOND, ONE_TOKEN)]
    assert {(await juror.court.juror())[::2] for juror in jurors} == {(STAKE, 0)}


@pytest.mark.rule("G1")
async def test_a_filing_is_refused_before_the_wallet_is_asked(server, stack, jurors, monkeypatch):
    cast = await seat_friendly(server, stack, reentry=False, whispers=True)
    game, other = cast.view.game, [number(cast.i2)]
    wolf, rival, accused = (cast.player_of[seat] for seat in (cast.w1, cast.i3, cast.i1))
    with refused("NotSettled"):
        await wolf.court.file(game, other, "Too soon")
    await cast.i2.whisper(number(cast.w1), "Between us")
    await cast.advance(1, Phase.COUNCIL)
    await cast.w1.say("Alone", channel=Channel.NIGHTWOLF)
    await cast.advance(2, Phase.DISCUSSION)
    whisper, howl, *_ = (await settle(cast)).w1.view.messages
    case = await accuse(cast, cast.i3, cast.i1)
    [boast] = boast_in(cast.w1)
    forged = replace(boast, exhibit=boast.exhibit._replace(text="I cheat"))

    forbid_signing(monkeypatch, wolf, rival, accused, jurors[0])
    for name, player, *filing in [
        ("NoSuchGame", wolf, game + 1, other, "Words"),
        ("NotThePlayer", jurors[0], game, other, "Words"),
        ("AlreadyFiled", rival, game, other, "Words"),
        ("AlreadyAccused", wolf, game, [*other, number(cast.i1)], "Words"),
        *(("WrongAccused", wolf, game, s, "Words") for s in ([], [number(cast.w1)], [7], [-1])),
        ("NoStatement", wolf, game, other, " \r\n"),
        ("PleaTooLong", wolf, game, other, "þ" * 5_921),
        ("NotAnExhibit", wolf, game, other, "Words", [whisper]),
        ("NotAnExhibit", wolf, game, other, "Words", [howl]),
        ("ForgedExhibit", wolf, game, other, "Words", [forged]),
    ]:
        with refused(name):
            await player.court.file(*filing)
    await reaches(wolf, case, Stage.VOTING)
    for name, attempt in [
        ("NoRightOfReply", lambda: wolf.court.reply(*case, "Words")),
        ("NoStatement", lambda: accused.court.reply(*case, "")),
        ("NoSuchCase", lambda: accused.court.reply(game, 63, "Words")),
        ("NoSuchCase", lambda: accused.court.hearing(game, 63)),
        ("NoSuchCase", lambda: accused.court.hearing(-1, 0)),
        ("NoSuchRelief", lambda: jurors[0].court.vote(*case, 60)),
        ("NotAJuror", lambda: wolf.court.vote(*case, 50)),
        ("AlreadyServing", jurors[0].court.enlist),
        ("ERC20InsufficientBalance", wolf.court.enlist),
        ("NotServing", wolf.court.resign),
    ]:
        with refused(name):
            await attempt()
    async with Player(server.url, KeyWallet()) as stranger:
        with refused("NoProfile"):
            await stranger.court.enlist()

    monkeypatch.undo()
    await wolf.court.file(game, other, "þ" * 5_920)  # 12,000 bytes, to the word.
    await accused.court.reply(*case, "þ" * 5_920)
    forbid_signing(monkeypatch, accused)
    with refused("NoRightOfReply"):
        await accused.court.reply(*case, "And another thing")
    await end_window(server, cast)
    with refused("WindowClosed"):
        await accused.court.file(game, [number(cast.w1)], "Too late")


@pytest.mark.rule("G1")
async def test_whatever_is_filed_straight_at_the_contract_is_read_and_forgeries_are_named(cast):
    player, game = cast.player_of[cast.w1], cast.view.game
    true = boast_in(cast.w1)[0].exhibit
    await file_nonsense(player, game, number(cast.w1), number(cast.i1), true)
    complaint = (await cast.player_of[cast.i2].court.hearing(game, number(cast.w1))).complaint
    assert complaint.statement == f"\ufffd\ufffd {MARKUP}"
    assert [quote.is_genuine for quote in complaint.exhibits] == [True] + [False] * 7
    assert (complaint.exhibits[-1].day, complaint.exhibits[-1].seat) == (2**256 - 1,) * 2


@pytest.mark.rule("G2")
async def test_the_server_keeps_only_true_ballots_and_ten_of_those(jurors, cast):
    case = await accuse(cast, cast.w1, cast.i1)
    await reaches(jurors[0], case, Stage.VOTING)
    desk = jurors[0].court._desk
    ballot = await Ballots(desk.purse, None).seal(*case, 50)
    with refused("NotSignedByWallet"):
        await desk.post(Case, "court/ballots", ballot.model_copy(update={"choice": 0}))
    for _ in range(10):
        await jurors[0].court.vote(*case, 25)
    with refused("TooManyBallots"):
        await jurors[0].court.vote(*case, 100)
    assert jurors[0].court.own_vote(*case) == 25


@pytest.mark.rule("G1", "G3")
async def test_the_docket_pages_and_survives_a_rebuild_and_a_reorg(
    server, jurors, cast, tmp_path, monkeypatch
):
    monkeypatch.setattr(registry, "PAGE", 2)
    pairs = (cast.w1, cast.i1), (cast.i1, cast.i2), (cast.i2, cast.i3)
    filed = [await accuse(cast, *pair) for pair in pairs]
    court, wallet = jurors[0].court, cast.player_of[cast.i1].wallet.address
    for case in filed:
        await reaches(jurors[0], case, Stage.VOTING)
    await end_window(server, cast)
    for juror in jurors[1:]:
        await juror.court.vote(*filed[0], 50)
    index, node = server.althing.index, server.chain.node
    snapshot, before = await node.request("evm_snapshot"), await court.hearing(*filed[0])
    await court.vote(*filed[0], 50)
    await reaches(jurors[0], filed[0], Stage.CLOSED)

    async def numbers(**asked):
        docket = await court.cases(**asked)
        return [case.number for case in docket.cases], docket.before

    assert (await numbers(), await numbers(before=2)) == (([3, 2], 2), ([1], None))
    assert await numbers(wallet=wallet.lower()) == ([2, 1], None)
    assert await numbers(wallet=wallet, only_open=True) == ([2], None)
    assert len(await court.cases_of(cast.view.game)) == 3

    with closing(Althing(server.host, None, tmp_path)) as rebuilt:
        await rebuilt.index.sync()
        for table in (each for name, each in schema.tables.items() if name.startswith("court_")):
            assert rebuilt.index.rows(table.select()) == index.rows(table.select())

    await node.request("evm_revert", snapshot)
    await index.sync()
    after = await court.hearing(*filed[0])
    assert (after.case, after.votes, after.transfers) == (before.case, {}, ())


@pytest.mark.rule("G1")
async def test_whatever_is_heard_in_the_longhouse_can_be_shown(server, stack, monkeypatch):
    cast = await seat_friendly(server, stack, reentry=False)
    cipher = cast.i1._memory.cipher
    with monkeypatch.context() as modified:  # A client that tidies nothing.
        modified.setattr(chat, "tidy", lambda text: text)
        letter, keys = cipher.seal(
            f" {BOAST}\n", Channel.LONGHOUSE, 1, 3, range(7), cast.i1._memory.record.roster
        )
    await cast.i1.say("Hail")
    await cast.i1._connection.request(Say(letter=letter, keys=keys, marker=None))
    await cast.heard()
    assert [each.exhibit.text for each in boast_in(cast.w1)] == [f" {BOAST}\n"]
    case = await accuse(await settle(cast), cast.w1, cast.i1)
    quotes = (await cast.player_of[cast.i2].court.hearing(*case)).complaint.exhibits
    assert [(quote.text, quote.is_genuine) for quote in quotes] == [(BOAST, True)] * 2


@pytest.mark.rule("G1")
async def test_a_flood_of_other_calls_delays_no_filing_or_reply(server, jurors, cast, monkeypatch):
    await cast.player_of[cast.w1].faucet(ONE_TOKEN)
    monkeypatch.setattr(courier, "_MOST_WAITING", 0)
    with refused("TooFast"):
        await jurors[0].set_award_address()
    async with server.host._courier._one_at_a_time:
        case = await cast.player_of[cast.w1].court.file(1, [number(cast.i1)], "He was bought.")
        await cast.player_of[cast.i1].court.reply(case.game, case.seat, "I was not.")
    assert len((await jurors[0].court.hearing(case.game, case.seat)).replies) == 1
