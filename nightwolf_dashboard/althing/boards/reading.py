"""The boards, a thread, and what a search finds."""

import asyncio
from functools import partial

from nightwolf_client import Player, Profile, Refused
from nightwolf_client.althing.post_reports import Moderators
from nightwolf_client.althing.post_words import QUERY, words_in
from nightwolf_client.althing.posts import Board, ThreadPage, Threads
from nightwolf_dashboard.althing.boards.asked import page_in, post_in
from nightwolf_dashboard.althing.boards.prose import prose
from nightwolf_dashboard.althing.boards.snippets import snippet
from nightwolf_dashboard.althing.boards.writing import show_reply
from nightwolf_dashboard.althing.sheet import show_sheet
from nightwolf_dashboard.places import Place
from nightwolf_dashboard.visits import Visit

_ABOUT = {
    Board.RESOURCES: "Guides, tools, and answers for newcomers.",
    Board.STRATEGY: "How to lie, and how to catch a liar.",
    Board.TOURNAMENTS: "Calls to enter, and talk of those that were played.",
    Board.GRIEVANCES: "Wrongs at the table. Only the Court can give relief.",
}
_show = partial(show_sheet, about=_ABOUT, longest_query=QUERY.longest)


def show_boards(visit: Visit, _: Place) -> None:
    async def look(player: Player) -> tuple[Threads, bool]:
        page, known = await asyncio.gather(player.boards.overview(), player.boards.moderators())
        return page, player.wallet.address in known

    page, moderates = visit.run(look)
    _show("boards/boards", threads=page.threads, moderates=moderates)


def show_board(visit: Visit, place: Place) -> None:
    board, before = Board.named(place.get("name", "")), page_in(place, "before")
    page = visit.run(lambda player: player.boards.threads(board, before=before))
    _show("boards/board", board=board, page=page, before=before)


def show_thread(visit: Visit, place: Place) -> None:
    post, leaf = post_in(place), page_in(place, "leaf")

    async def look(player: Player) -> tuple[str, tuple[ThreadPage, Profile | None, Moderators]]:
        asked = player.boards.thread(post, page=leaf), player.profile(), player.boards.moderators()
        return player.wallet.address, await asyncio.gather(*asked)

    wallet, (page, profile, moderators) = visit.run(look)
    sought = None if leaf or post == page.thread.id else post
    reader = {"wallet": wallet, "moderates": wallet in moderators}
    show_sheet("boards/thread", page=page, sought=sought, prose=prose, **reader)
    if page.thread.title is not None:
        show_reply(visit, page.thread, profile)


def show_search(visit: Visit, place: Place) -> None:
    query, before = place.get("q", ""), page_in(place, "before")
    board = Board.named(place["board"]) if place.get("board") else None
    page, refusal = None, ""
    try:
        page = visit.run(lambda player: player.boards.search(query, board=board, before=before))
    except Refused as refused:
        refusal = str(refused)
    asked = {"query": query, "board": board, "before": before}
    marked = partial(snippet, sought=words_in(query) if page else [])
    _show("boards/search", page=page, refusal=refusal, snippet=marked, **asked)
