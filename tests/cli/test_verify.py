"""`nightwolf verify`."""

import asyncio
import json
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest

from nightwolf_client import ONE_TOKEN, KeyWallet, Kind, Outcome, Payer, Phase
from nightwolf_client.server.local import local_server
from nightwolf_client.server.registrar import Registrar
from nightwolf_client.server.timers import Timers
from nightwolf_client.verify.checks import run_checks
from nightwolf_client.verify.dossier import read_dossier
from nightwolf_client.verify.story import Story
from tests.playing import number, seat_friendly, seat_table
from tests.running import nightwolf

pytestmark = pytest.mark.anyio


async def verify(*arguments):
    return await asyncio.to_thread(nightwolf, "verify", *arguments)


async def eventful_friendly(server, stack):
    cast = await seat_friendly(server, stack, nightwolves=2, doctors=1)
    await cast.d1.protect(number(cast.s1))
    await cast.advance(1, Phase.COUNCIL)
    await cast.s1.scan(number(cast.w1))
    await cast.i1.pretend(Kind.SCAN, number(cast.w1))
    await cast.take(cast.s1)
    await cast.purge(cast.i2)
    await cast.i2.reenter()
    await cast.purge(cast.i2)
    await cast.purge(cast.w1)
    await cast.finish()
    return cast


async def test_a_game_is_retold_the_same_from_a_server_a_node_and_a_data_folder(tmp_path):
    async with local_server(tmp_path) as server, AsyncExitStack() as stack:
        cast = await eventful_friendly(server, stack)
        name = {label: seat.view.avatars[number(seat)] for label, seat in cast.seats.items()}
        at_node = "--node", server.chain.node.url, "--contract", server.deployment.nightwolf
        runs = [
            await verify("1", *source)
            for source in (("--server", server.url), at_node, ("--data-dir", tmp_path))
        ]
    runs.append(await verify("1", "--data-dir", tmp_path))
    assert {(run.returncode, run.stderr, run.stdout) for run in runs} == {(0, "", runs[0].stdout)}
    for line in (
        "Game 1: Friendly, 7 players",
        "{s1} scanned {w1}, and saw a nightwolf.",
        "{i1} pretended to have scanned {w1}.",
        "{d1} protected {s1}.",
        "The prey was protected, and {w2} was caught.",
        "1 for {w1}: {w1}.",
        "{i2} re-entered, as a",
        "The innocents won.",
        "{d1} was paid 3.5625 tokens.",
    ):
        assert line.format(**name) in runs[0].stdout
    assert runs[0].stdout.count("\n  ok  ") == 6


async def test_each_check_fails_when_the_data_is_changed(server, stack):
    await eventful_friendly(server, stack)
    true = await read_dossier(server.chain.node, server.deployment, 1)
    [page], days, (*others, (to, wei)) = true.pages, true.record.days, true.payments

    def with_record(**changes):
        record = replace(true.record, **changes)
        record.charter = true.record.charter
        return replace(true, record=record)

    abstained = replace(days[1], ballots=dict.fromkeys(days[1].ballots))
    forgeries = [
        with_record(days=(days[0], abstained, *days[2:])),
        with_record(block_hash=bytes(32)),
        with_record(masked_roles=true.record.masked_roles._replace(doctors=2**40)),
        replace(true, pages=[page._replace(prologue=page.prologue._replace(secret=bytes(32)))]),
        with_record(verdict=true.record.verdict._replace(eligible=0)),
        replace(true, payments=[*others, (to, wei - 1)]),
    ]
    failed = [
        [n for n, check in enumerate(run_checks(each)) if not check.holds] for each in forgeries
    ]
    assert failed == [[0], [1], [2], [3], [4], [5]]


async def test_a_game_that_is_running_or_was_abandoned_is_said_to_be(server, stack, monkeypatch):
    cast = await seat_table(server, stack, stake=2 * ONE_TOKEN)
    await cast.purge(cast.w1)
    for game, cause in [("1", "still being played, on day 2"), ("2", "no game 2")]:
        done = await verify(game, "--server", server.url)
        assert (done.returncode, cause in done.stderr, done.stdout) == (2, True, "")

    monkeypatch.setattr(Timers, "_is_due", lambda *_: False)
    await server.skip_to(cast.view.deadline + 900)
    await server.chain.node.request("anvil_setBalance", (gas := KeyWallet()).address, hex(10**18))
    async with Payer(server.chain.node.url, gas) as payer:
        await payer.sender.send(server.deployment.on_game("voidSilent", 1))
    found = json.loads((await verify("1", "--server", server.url, "--json")).stdout)
    assert (found["outcome"], [check["holds"] for check in found["checks"]]) == ("void", [True])
    assert found["story"]["The end"][0].startswith("The oracle fell silent")
    assert "Seats" not in found["story"]


async def test_an_anonymous_game_names_the_profile_behind_each_avatar(server, stack):
    cast = await seat_table(server, stack)
    await cast.finish()
    dossier = await read_dossier(server.chain.node, server.deployment, 1)
    profile, seat = await cast.player_of[cast.s1].profile(), number(cast.s1)
    line = f"{cast.view.avatars[seat]} was {profile.name} ({profile.wallet}): seeress"
    assert Story(dossier).sections()["Seats"][seat] == line
    assert all(check.holds for check in run_checks(dossier))


async def test_a_payment_holds_with_an_award_frozen_and_an_address_changed_since(server, stack):
    cast = await seat_table(server, stack)
    for seat in (cast.s1, cast.i1):
        await seat.say("I am here.")
    for wolf in (cast.w1, cast.w2, cast.w3, cast.w4):
        await cast.purge(wolf)
    await cast.finish(Phase.SETTLED)
    plaintiff, winner = cast.player_of[cast.w1], cast.player_of[cast.i1]
    await plaintiff.faucet(ONE_TOKEN)
    await plaintiff.court.file(1, [number(cast.s1)], "She knew too much.")
    await winner.set_award_address(KeyWallet().address)
    await cast.finish()
    await winner.set_award_address()

    dossier = await read_dossier(server.chain.node, server.deployment, 1)
    assert [check.holds for check in run_checks(dossier)] == [True] * 6
    assert not run_checks(replace(dossier, accused=frozenset()))[-1].holds
    frozen = f"{cast.view.avatars[number(cast.s1)]} won 5.6875 tokens, which a grievance sent"
    assert any(line.startswith(frozen) for line in Story(dossier).sections()["The end"])


async def test_a_game_that_was_void_for_want_of_an_attestation_holds(server, stack, monkeypatch):
    async def nothing(*_):
        return set()

    monkeypatch.setattr(Registrar, "welcome", nothing)
    monkeypatch.setattr(Registrar, "unattested", nothing)
    cast = await seat_table(server, stack)
    await cast.s1.say("I am here.")
    for wolf in (cast.w1, cast.w2, cast.w3, cast.w4):
        await cast.purge(wolf)
    assert (await cast.finish()).outcome is Outcome.VOID
    dossier = await read_dossier(server.chain.node, server.deployment, 1)
    assert all(check.holds for check in run_checks(dossier))
    assert not run_checks(replace(dossier, were_attested=True))[-1].holds


async def test_a_folder_with_no_chain_is_named(tmp_path):
    done = await verify("1", "--data-dir", tmp_path)
    assert (done.returncode, f"{tmp_path} holds no chain" in done.stderr) == (2, True)
