"""Profiles and the leaderboard, after real games."""

import asyncio
import unicodedata

import pytest

from nightwolf_client import ONE_TOKEN, KeyWallet, Mode, Outcome, Phase, Player, Refused, Role
from nightwolf_client.althing.careers import Earnings, Fate
from nightwolf_client.althing.cases import Stage
from nightwolf_client.scenario.seating import queue_up, sign_up_table
from tests.courting import accuse, end_window, reaches, settle, swear_in
from tests.playing import Table, eventually, number, refused, seat_friendly, seat_table
from tests.winning import innocents_win

pytestmark = pytest.mark.anyio


@pytest.fixture
async def thordis(server):
    async with Player(server.url, KeyWallet()) as player:
        await player.sign_up("Þórdís the Bold")
        yield player


async def answers(server, players):
    """Every answer about these players, as the bytes that were sent."""
    paths = ["index", "leaderboard"]
    paths += [f"people/{each.wallet.address}{tail}" for each in players for tail in ("", "/games")]
    await server.althing.index.sync()
    found = {}
    for path in paths:
        async with server.host.node.http.get(f"{server.url}/althing/{path}") as response:
            assert response.status == 200
            found[path] = await response.read()
    return found


async def test_a_player_is_found_by_a_name_as_people_type_it_or_an_address_in_any_case(thordis):
    wallet = thordis.wallet.address
    names = "þórdís the bold", "  ÞÓRDÍS   THE BOLD\n", "Þordis the Bold", "THORDIS the bold"
    decomposed = unicodedata.normalize("NFD", "Þórdís the Bold")
    addresses = wallet, f" {wallet.lower()} ", wallet.upper(), wallet[2:].lower()

    for typed in (*names, decomposed, *addresses):
        assert await thordis.people.find(typed) == wallet


async def test_a_search_that_finds_nobody_says_why(thordis):
    address = "0x52908400098527886E0F7030069857D2E4169EE7"
    for typed, refusal in {
        "Guðrún": "NoSuchPlayer",
        address: "NoSuchPlayer",
        address.replace("E", "e", 1): "BadChecksum",
        address[:-1]: "BadAddress",
        "": "BadNameLength",
        "Þór " * 100_000: "BadNameLength",
    }.items():
        with refused(refusal):
            await thordis.people.find(typed)
    with pytest.raises(Refused, match="Character 2 is U\\+043E, cyrillic"):
        await thordis.people.find("Þоrdis")


async def test_a_new_profile_is_empty_and_follows_its_award_address(thordis):
    career = await thordis.people.career()
    assert (career.name, career.award_address) == ("Þórdís the Bold", thordis.wallet.address)
    assert (career.games, career.earnings.total, career.standing, career.titles) == (0, 0, None, [])
    assert (await thordis.people.past_games()).games == []

    await thordis.set_award_address((vault := KeyWallet().address).lower())
    assert (await thordis.people.career(thordis.wallet.address.lower())).award_address == vault


async def test_a_page_that_is_not_there_is_refused(thordis):
    for page in (0, 2, -1, 10**30):
        with refused("PageNotInList"):
            await thordis.people.past_games(page=page)
    for start in ("top", "1000_0x", "9" * 100_000):
        with refused("PageNotInList"):
            await thordis.people.leaderboard(start)


@pytest.mark.rule("S2")
async def test_no_answer_changes_until_a_game_is_final(server, stack):
    players = await sign_up_table(stack, server.url)
    await innocents_win(await seat_table(server, stack, players))
    before = await answers(server, players)

    waiting = asyncio.create_task(queue_up(players[:12], None, reentry=True))
    await eventually(lambda: len(server.host._matchmaker._candidates) == 12)
    assert await answers(server, players) == before
    seats = await queue_up(players[12:], None, reentry=True)
    cast = Table([*await waiting, *seats], server.skip_to)
    assert await answers(server, players) == before
    await cast.s1.say("Hail")
    await cast.take(cast.w1)
    for wolf in (cast.w2, cast.w3, cast.w4):
        assert await answers(server, players) == before
        await cast.purge(wolf)
    await cast.finish(Phase.SETTLED)
    assert await answers(server, players) == before

    await cast.finish()
    after = await answers(server, players)
    assert [path for path in before if after[path] == before[path]] == ["index"]


@pytest.mark.rule("E3", "E4")
async def test_a_final_game_is_in_each_record_with_what_was_really_paid(cast):
    await innocents_win(cast)

    for label, seat in cast.seats.items():
        player = cast.player_of[seat]
        career, [game] = await player.people.career(), (await player.people.past_games()).games
        fate = Fate.LOST if label[0] == "w" else Fate.WON if label in ("s1", "i1") else Fate.IDLE
        assert career.record == {seat.view.role: {fate: 1}}
        assert (game.game, game.mode, game.outcome) == (1, Mode.STANDARD, Outcome.INNOCENTS)
        assert career.earnings.total == game.paid == await player.balance()
        assert game.paid == (91 * ONE_TOKEN // 16 if fate is Fate.WON else 0)
        assert (career.standing is None) == (fate is Fate.IDLE)

    lines = (await player.people.leaderboard()).standings
    assert [(line.rank, line.games, line.wins) for line in lines] == [(1, 1, 1)] * 2 + [
        (3, 1, 0)
    ] * 4
    assert lines[0].rating > 1_000 > lines[-1].rating


async def test_a_friendly_is_in_the_record_and_the_earnings_but_is_not_rated(server, stack):
    cast = await seat_friendly(server, stack)
    await innocents_win(cast)

    people = cast.player_of[cast.s1].people
    career, [game] = await people.career(), (await people.past_games()).games
    assert career.record == {Role.SEERESS: {Fate.WON: 1}}
    assert (career.earnings.awards, game.rating_change) == (49 * ONE_TOKEN // 16, None)
    assert (await people.leaderboard()).standings == []


@pytest.mark.rule("E2")
@pytest.mark.parametrize("stake", [None, ONE_TOKEN], ids=["standard", "staked"])
async def test_a_void_game_is_listed_once_and_counts_for_nothing(server, stack, stake):
    cast = await seat_table(server, stack, stake=stake)
    await cast.finish()

    people = cast.player_of[cast.s1].people
    career, [game] = await people.career(), (await people.past_games()).games
    assert (career.record, career.earnings.total) == ({Role.SEERESS: {Fate.VOID: 1}}, 0)
    assert (game.outcome, game.rating_change, career.standing) == (Outcome.VOID, None, None)


@pytest.mark.rule("G1", "G3")
async def test_earnings_are_what_the_court_let_each_player_have(server, stack):
    await swear_in(server, jurors := await sign_up_table(stack, server.url, 5))
    cast = await settle(await seat_friendly(server, stack, reentry=False))
    plaintiff, accused, witness = (cast.player_of[seat] for seat in (cast.w1, cast.i1, cast.i2))
    case = await accuse(cast, cast.w1, cast.i1)
    await reaches(plaintiff, case, Stage.VOTING)
    await end_window(server, cast)

    [game] = (await accused.people.past_games()).games
    assert (game.fate, game.paid, game.case) == (Fate.WON, 0, number(cast.w1))
    assert (await accused.people.career()).earnings == Earnings()

    for juror in jurors:
        await juror.court.vote(*case, 100)
    await reaches(plaintiff, case, Stage.CLOSED)

    award = cast.view.result.awards[number(cast.i2)]
    earned = {
        each: (await each.people.career()).earnings for each in (*cast.player_of.values(), *jurors)
    }
    assert [await each.balance() for each in earned] == [each.total for each in earned.values()]
    assert earned[jurors[0]] == Earnings(fees=ONE_TOKEN // 5)
    assert earned[plaintiff].total == earned[plaintiff].relief > 0  # The bond is not among them.
    assert earned[witness].awards == award < earned[witness].total
    assert (await witness.people.past_games()).games[0].paid == earned[witness].total
