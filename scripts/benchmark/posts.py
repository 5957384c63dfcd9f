"""Boards full of signed posts, and what to ask of them."""

import itertools
import random
from collections.abc import Awaitable, Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from nightwolf_client import Deployment, Player
from nightwolf_client.althing.posts import PAGE_LENGTH, Board, Writing
from nightwolf_client.chain import signing
from nightwolf_client.chain.structs import ZERO
from nightwolf_client.server.althing.boards import tables
from nightwolf_client.server.althing.boards.search import said_in

_LONG_THREAD = 1
"""It gets a tenth of all posts."""
_COMMON = (
    "the a to and of is in that it you nightwolf vote seeress day night who was not for purge "
    "innocent scan with they first ballot should never claim table nominate pack hunt when tie "
    "tournament juror silence strategy Þórdís Guðrún longhouse truce stake **always** *perhaps*"
)
_SYLLABLES = "ar bjo da ei fel gu hal is jor ka lo mun nor ol ra sig the ul vi yr ðr þó"
_SEARCHES = {
    "the commonest word": "the",
    "a short prefix": "th",
    "a long prefix": "nightwo",
    "twelve common words": "the to and of is in that it you nightwolf vote seeress",
    "a rare word with a common one": "the sigyrulvi",
    "accents left out": "thordis gudrun",
    "no match": "the zebra",
}


def fill_boards(home: Path, on: Deployment, keys: Sequence[bytes], count: int, now: int) -> None:
    """Fills empty boards, which a server may have open. `keys` are those of the authors."""
    engine, rows = tables.open_boards(home), _posts(on, keys, count, now)
    threads: dict[int, dict[str, Any]] = {}
    with engine.begin() as db:
        while batch := list(itertools.islice(rows, 5_000)):
            said = [(row["id"], said_in(row["board"], row["title"], row["text"])) for row in batch]
            db.execute(tables.posts.insert(), batch)
            db.execute(tables.words.insert(), [{"rowid": id_, "said": text} for id_, text in said])
            for row in batch:
                last = {
                    "replies": row["place"],
                    "last_post": row["id"],
                    "last_at": row["posted_at"],
                }
                threads[row["opening"]] = last | {"id": row["opening"], "listed_on": row["board"]}
        db.execute(tables.threads.insert(), list(threads.values()))
    engine.dispose()


def board_queries(count: int) -> dict[str, Callable[[Player], Awaitable[object]]]:
    """For boards that were filled with `count` posts."""
    old, deep = count // 3, _deep_page(count)

    def search(words: str) -> Callable[[Player], Awaitable[object]]:
        return lambda player: player.boards.search(words)

    return {
        "boards": lambda player: player.boards.overview(),
        "a board": lambda player: player.boards.threads("Strategy"),
        "a board, far back": lambda player: player.boards.threads("Strategy", before=old),
        "a long thread": lambda player: player.boards.thread(_LONG_THREAD),
        "a long thread, far in": lambda player: player.boards.thread(_LONG_THREAD, page=deep),
        "search, far back on one board": lambda player: player.boards.search(
            "the", board="Strategy", before=old
        ),
    } | {f"search, {name}": search(words) for name, words in _SEARCHES.items()}


def board_pages(count: int) -> dict[str, str]:
    """Addresses. Each of these pages has appeared once it has a `.posts` or a `.threads`."""
    return {
        "boards": "?althing=boards",
        "a board": "?althing=board&name=Strategy",
        "a long thread, far in": f"?althing=thread&post={_LONG_THREAD}&leaf={_deep_page(count)}",
        "search": "?althing=search&q=the+nightwo",
    }


def _deep_page(count: int) -> int:
    return max(1, count // 12 // PAGE_LENGTH)


def _posts(on: Deployment, keys: Sequence[bytes], count: int, now: int) -> Iterator[dict[str, Any]]:
    chance = random.Random(count)  # noqa: S311
    coined = list(map("".join, itertools.product(_SYLLABLES.split(), repeat=3)))
    vocabulary = [*_COMMON.split(), *chance.sample(coined, len(coined)), "sigyrulvi"]
    zipf = list(itertools.accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))
    authors = [(key, signing.address_of(key)) for key in keys]
    openings: list[dict[str, Any]] = []
    lengths: dict[int, int] = {}

    def sentence(length: int) -> str:
        return " ".join(chance.choices(vocabulary, cum_weights=zipf, k=length)).capitalize()

    for number in range(1, count + 1):
        sentences = range(min(30, int(chance.expovariate(1 / 3)) + 1))
        ends = ". ", ". ", "? ", ".\n\n", ":\n- "
        text = "".join(sentence(chance.randint(4, 16)) + chance.choice(ends) for _ in sentences)
        if number % 10 == _LONG_THREAD:  # So that one in ten opens a thread.
            parent, board, title = None, chance.choice(list(Board)), sentence(chance.randint(2, 7))
        else:
            parent = openings[0] if number % 10 == 0 else chance.choice(openings[-200:])
            board, title = parent["board"], ""
        thread, nonce = parent["key"] if parent else ZERO, chance.randbytes(32)
        writing = Writing(
            board=board, title=title, text=text.rstrip("-: \n"), thread=thread, nonce=nonce
        )
        (key, author), opening = chance.choice(authors), parent["id"] if parent else number
        lengths[opening] = place = lengths.get(opening, -1) + 1
        row = dict(writing, id=number, opening=opening, place=place, author=author)
        row |= {"key": writing.key(author), "signature": signing.sign(key, writing.digest(on))}
        row |= {"posted_at": now - 60 * (count - number)}
        openings += [] if parent else [row]
        yield row
