"""What counts as a win, and the leaderboard's order, from verdicts that are hard to play out."""

import itertools
import random

import pytest

from nightwolf_client import ONE_TOKEN, KeyWallet, Outcome, Player, Role
from nightwolf_client.althing.careers import Fate
from nightwolf_client.chain.structs import Fault, to_bits
from nightwolf_client.server.althing.people.ratings import Skill, fate, last_role, rate
from tests.telling import INNOCENT, SEERESS, WALLETS, WOLF, teller, verdict

pytestmark = pytest.mark.anyio
NEW = [Skill()] * 13


def gains(told, before=NEW):
    return [new.mu - old.mu for new, old in zip(rate(told, before), before, strict=True)]


def test_a_faction_wins_together_and_its_size_is_no_advantage():
    innocents, wolves = gains(verdict(Outcome.INNOCENTS)), gains(verdict(Outcome.NIGHTWOLVES))

    assert [gain > 0 for gain in innocents] == [False] * 4 + [True] * 9
    assert wolves == pytest.approx([-gain for gain in innocents])
    assert wolves[WOLF] == pytest.approx(innocents[INNOCENT])


def test_a_truce_is_a_draw_which_only_the_weaker_side_gains_by():
    truce, strong_pack = verdict(Outcome.TRUCE), [Skill(mu=30)] * 4 + NEW[4:]

    assert {fate(truce, seat) for seat in range(13)} == {Fate.TRUCE}
    assert gains(truce) == pytest.approx([0] * 13)
    assert gains(truce, strong_pack)[WOLF] < 0 < gains(truce, strong_pack)[INNOCENT]


def test_beating_stronger_players_gains_more():
    win, strong_pack = verdict(Outcome.INNOCENTS), [Skill(mu=30)] * 4 + NEW[4:]
    assert gains(win, strong_pack)[INNOCENT] > gains(win)[INNOCENT]


def test_a_player_who_came_back_shares_the_fate_of_their_new_faction():
    told = verdict(Outcome.NIGHTWOLVES, returned=to_bits([WOLF, SEERESS]), turned=1 << SEERESS)

    assert (last_role(told, WOLF), fate(told, WOLF)) == (Role.INNOCENT, Fate.LOST)
    assert (last_role(told, SEERESS), fate(told, SEERESS)) == (Role.NIGHTWOLF, Fate.WON)
    assert gains(told)[WOLF] < 0 < gains(told)[SEERESS]


def test_a_pack_that_all_came_back_as_innocents_leaves_nothing_to_rate():
    assert rate(verdict(Outcome.INNOCENTS, returned=to_bits(range(4))), NEW) == NEW


def test_an_idler_can_lose_but_not_win():
    told = verdict(Outcome.INNOCENTS, eligible=to_bits([SEERESS]))

    assert (fate(told, INNOCENT), rate(told, NEW)[INNOCENT]) == (Fate.IDLE, Skill())
    assert fate(told, WOLF) is Fate.LOST
    assert gains(told)[WOLF] < 0


@pytest.fixture
async def tell(server):
    return await teller(server)


@pytest.fixture
async def people(server):
    async with Player(server.url, KeyWallet()) as player:
        yield player.people


async def test_the_pages_of_the_leaderboard_hold_everyone_once_in_order(tell, people):
    draw = random.Random(1)
    for game in range(1, 31):
        outcome = draw.choice([Outcome.INNOCENTS, Outcome.NIGHTWOLVES])
        seated = WALLETS[57:] if game == 1 else draw.sample(WALLETS[:57], 13)
        await tell("GameSettled", game, verdict(outcome, players=seated))
        await tell("GamePaid", game, 0)

    pages = [await people.leaderboard()]
    while pages[-1].next:
        pages.append(await people.leaderboard(pages[-1].next))
    lines = [line for page in pages for line in page.standings]
    ratings = [line.rating for line in lines]

    assert [len(page.standings) for page in pages] == [25, 25, 20]
    assert sorted(line.wallet for line in lines) == WALLETS
    assert ratings == sorted(ratings, reverse=True)
    assert [line.rank for line in lines] == [ratings.index(each) + 1 for each in ratings]
    assert pages[0].previous is None
    for higher, lower in itertools.pairwise(pages):
        assert await people.leaderboard(lower.previous) == higher
    for line in lines[::9]:
        assert (await people.career(line.wallet)).standing == line


async def test_past_games_are_paged_newest_first_and_add_up_to_the_rating(tell, people):
    for game in range(1, 24):
        await tell("GameSettled", game, verdict(Outcome(game % 3 + 1)))
        await tell("GamePaid", game, 0)

    pages = [await people.past_games(WALLETS[0], page=page) for page in (1, 2, 3)]
    games = [game for page in pages for game in page.games]
    assert [game.game for game in games] == list(range(23, 0, -1))
    career = await people.career(WALLETS[0])
    assert career.record == {Role.NIGHTWOLF: {Fate.WON: 8, Fate.TRUCE: 8, Fate.LOST: 7}}
    assert career.standing.rating == 1_000 + sum(game.rating_change for game in games)


async def test_a_game_that_is_forfeit_after_its_settlement_is_void(tell, people):
    await tell("GameSettled", 1, verdict(Outcome.NIGHTWOLVES, winners=1 << WOLF))
    await tell("GameForfeited", 1, Fault.OMISSION)
    await tell("GameForfeited", 2, Fault.SILENCE)  # Nobody will ever know who played it.

    career = await people.career(WALLETS[WOLF])
    assert (career.record, career.standing) == ({Role.NIGHTWOLF: {Fate.VOID: 1}}, None)


async def test_leftover_wei_and_sums_beyond_64_bits_are_exact(tell, people):
    award = 10**9 * ONE_TOKEN + 1
    await tell("GameSettled", 1, verdict(Outcome.NIGHTWOLVES, winners=0b11))
    await tell("GamePaid", 1, award)

    earned = [(await people.career(wallet)).earnings.awards for wallet in WALLETS[:3]]
    assert earned == [award // 2 + 1, award // 2, 0]
