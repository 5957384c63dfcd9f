"""The Althing, full and a tenth full: its index, each query, and each page in Chromium."""

import asyncio
import itertools
import secrets
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from random import Random

from playwright.async_api import Page

from nightwolf_client import ONE_TOKEN, Outcome
from nightwolf_client.althing.cases import STAKE
from nightwolf_client.bots.names import NAMES
from nightwolf_client.chain import signing
from nightwolf_client.chain.contracts import event
from nightwolf_client.chain.structs import ZERO
from nightwolf_client.scenario.seating import queue_up, sign_up_table
from nightwolf_client.server.althing.index import Entry, Index
from scripts.benchmark.annals import Annals, Log
from scripts.benchmark.longhouse import Longhouse, longhouse, play_out
from scripts.benchmark.posts import board_pages, board_queries, fill_boards
from scripts.benchmark.samples import samples, timed

_SIZES = {"Full": 10_000, "A tenth": 1_000}
"""Profiles, and as many games. There are ten times as many posts."""
_ASKINGS, _VISITS = 40, 4
_LOGS_IN_A_RANGE = 1_000
_PAUSE = 0.001
_APPEARING = Path(__file__).with_name("appearing.js")
_chance = Random()  # noqa: S311
_Query = Callable[[], Awaitable[object]]


def bench_althing(folder: Path) -> None:
    for label, size in _SIZES.items():
        asyncio.run(_bench(folder / str(size), label, size))


async def _bench(folder: Path, label: str, size: int) -> None:
    async with longhouse(folder, 13) as house, AsyncExitStack() as stack:
        annals = await _fill(house, folder / "server", label, size)
        pages = _pages(annals, *(case := await _bring_case(house, stack)))
        await _bench_pages(house, label, pages)
        for name, ask in (await _queries(house, annals, *case)).items():
            for _ in range(_ASKINGS):
                with timed(f"{label}, query: {name}"):
                    await ask()


async def _fill(house: Longhouse, home: Path, label: str, size: int) -> Annals:
    """The thirteen with real profiles are the busiest of all."""
    keys = [secrets.token_bytes(32) for _ in range(size - len(house.players))]
    real, invented = [p.wallet.address for p in house.players], list(map(signing.address_of, keys))
    index, now = house.server.althing.index, await house.players[0].now()
    annals = Annals([*real, *invented], size, now)
    await index.sync()
    for what, logs in {"profiles": annals.sign_ups(invented), "games": annals.play()}.items():
        seconds = await _index(
            index, logs, f"{label}, index: the event loop's longest wait in a range (ms)"
        )
        samples[f"{label}, index: decoding and writing all {what} (s)"].append(seconds)
    await asyncio.to_thread(fill_boards, home, house.server.deployment, keys, 10 * size, now)
    return annals


async def _index(index: Index, logs: Iterator[Log], waits: str) -> float:
    """As if they were all in the latest block. Gives the seconds that the index took."""
    seconds = 0.0
    while batch := list(itertools.islice(logs, _LOGS_IN_A_RANGE)):
        entries = (Entry(*event(b.topics, b.data), index.block, b.time, ZERO) for b in batch)
        ticks, writing = (
            [time.perf_counter()],
            asyncio.create_task(index.write(entries, index.reached)),
        )
        while not writing.done():
            await asyncio.wait([writing], timeout=_PAUSE)
            ticks.append(time.perf_counter())
        await writing
        samples[waits].append(1000 * max(b - a for a, b in itertools.pairwise(ticks)))
        seconds += ticks[-1] - ticks[0]
    return seconds


async def _bring_case(house: Longhouse, stack: AsyncExitStack) -> tuple[int, int]:
    """A real game and a case about it, since their pages also read the game's logs."""
    for juror in await sign_up_table(stack, house.server.url, 5):
        await juror.faucet(STAKE)
        await juror.court.enlist()
    await house.server.skip_to(await juror.now() + 2)
    while True:
        await play_out(seats := await queue_up(house.players, None, reentry=False))
        if (result := seats[1].view.result) and result.outcome is not Outcome.VOID:
            break
    view, plaintiff = seats[1].view, house.players[1]
    await plaintiff.faucet(ONE_TOKEN)
    exhibits = [message for message in view.messages if message.exhibit][:10]
    case = await plaintiff.court.file(view.game, [seats[2].view.seat], "He was bought.", exhibits)
    return case.game, case.seat


async def _queries(house: Longhouse, annals: Annals, game: int, seat: int) -> dict[str, _Query]:
    busiest, pick = house.players[0], _chance.choice
    people, court, tournaments = busiest.people, busiest.court, busiest.tournaments
    careers = [await people.career(each) for each in _chance.sample(annals.wallets, _ASKINGS)]
    starts = [each.standing.start for each in careers if each.standing]
    pages = range(1, (await people.past_games()).pages + 1)
    own: dict[str, _Query] = {
        "the leaderboard": people.leaderboard,
        "the leaderboard, anywhere": lambda: people.leaderboard(pick(starts)),
        "a player by name": lambda: people.find(pick(NAMES[:13]).upper()),
        "a career": lambda: people.career(pick(annals.wallets)),
        "the busiest career": people.career,
        "past games": lambda: people.past_games(pick(annals.wallets)),
        "past games of the busiest, any page": lambda: people.past_games(page=pick(pages)),
        "cases": court.cases,
        "cases, any page": lambda: court.cases(before=pick(range(1, len(annals.cases)))),
        "open cases": lambda: court.cases(only_open=True),
        "a player's cases": lambda: court.cases(wallet=pick(annals.wallets)),
        "the busiest juror's cases": lambda: court.cases(wallet=annals.wallets[0]),
        "the busiest juror's summonses": court.summonses,
        "a game's cases": lambda: court.cases_of(pick(annals.cases)),
        "a hearing": lambda: court.hearing(game, seat),
        "coming tournaments": lambda: tournaments.coming(after=pick(annals.tournaments)),
        "past tournaments": lambda: tournaments.begun(after=pick(annals.tournaments)),
        "the busiest player's tournaments": tournaments.entered,
        "a tournament": lambda: tournaments.read(pick(annals.tournaments)),
        "a tournament of 169": lambda: tournaments.read(annals.tournaments[0]),
    }
    boards = board_queries(10 * len(annals.wallets))
    return own | {name: partial(ask, busiest) for name, ask in boards.items()}


def _pages(annals: Annals, game: int, seat: int) -> dict[str, str]:
    """Filing comes first, since the time for it is short."""
    return {
        "filing a case": f"?althing=file&game={game}",
        "a case": f"?althing=case&game={game}&seat={seat}",
        "the Court": "?althing=court",
        "the leaderboard": "?althing=people",
        "the busiest profile, one's own": "?althing=profile",
        "a profile, by name": f"?althing=profile&name={_chance.choice(NAMES[1:13])}",
        "tournaments": "?althing=tournaments",
        "a new tournament": "?althing=new-tournament",
        "a tournament of 169": f"?althing=tournament&id={annals.tournaments[0]}",
    } | board_pages(10 * len(annals.wallets))


async def _bench_pages(house: Longhouse, label: str, pages: dict[str, str]) -> None:
    """As the busiest player. Each page's first showing, which is the slowest, is counted too."""
    tab = house.tabs[0]
    await tab.goto(f"{house.url}/?althing=people")
    await _appear(tab, None)
    for name, query in [*pages.items()] * _VISITS:
        samples[f"{label}, page by a link: {name} (ms)"].append(await _appear(tab, query))
    browser = await tab.context.new_cdp_session(tab)
    for how in ("reloaded", "with an empty cache"):
        for query in [*pages.values()][1::3]:  # Streamlit's own start is most of the time.
            if how != "reloaded":
                await browser.send("Network.clearBrowserCache")
            await tab.goto(f"{house.url}/{query}", wait_until="commit")
            samples[f"{label}, a page {how} (ms)"].append(await _appear(tab, None))
    await tab.close()


async def _appear(tab: Page, query: str | None) -> float:
    milliseconds, is_refused = await tab.evaluate(_APPEARING.read_text(), query)
    if is_refused:
        raise RuntimeError(f"{tab.url} was refused.")
    return float(milliseconds)
