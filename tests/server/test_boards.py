"""The boards, through the client and as raw requests that no client would make."""

import asyncio
import secrets
import sys
from asyncio.subprocess import PIPE
from contextlib import AsyncExitStack

import pytest
from eth_utils.crypto import keccak

from nightwolf_client import KeyWallet, Player, Refused
from nightwolf_client.althing.posts import (
    PAGE_LENGTH,
    TEXT,
    TITLE,
    WRITING_RATES,
    Board,
    Excerpt,
    SignedWriting,
    Writing,
)
from nightwolf_client.chain.attestations import Registry
from nightwolf_client.chain.signing import typed_digest
from nightwolf_client.server.althing.boards.tables import open_boards, posts
from nightwolf_client.server.local import local_server
from nightwolf_client.wallet import sign
from scripts.benchmark.posts import board_queries, fill_boards
from tests.client.test_docs import example
from tests.posting import CountingWallet, home_of, join, refused

pytestmark = pytest.mark.anyio


def fresh(**fields):
    usual = {"board": Board.STRATEGY, "text": "Words", "nonce": secrets.token_bytes(32)}
    return Writing(**usual | fields)


async def signed_by(player, writing, on=None):
    signature = await sign(player.wallet, writing.message(on or player.deployment))
    return SignedWriting(author=player.wallet.address, writing=writing, signature=signature)


async def send(player, signed):
    answer = await player.boards._desk.post(Excerpt, "boards/posts", signed)
    return answer.checked(player.deployment).post


async def test_a_thread_is_started_answered_and_edited(server, stack):
    aud, egil = await join(server, stack, "Aud", "Egil")
    first = await aud.boards.start(" strategy ", "  On\tties ", "One\r\nTwo Þo\u0301r\u202e\x00\n")
    other = await aud.boards.start("Strategy", "Later", "Text")
    answer = await egil.boards.reply(first.id, "I disagree")
    edited = await aud.boards.edit(first, "Three", title="On three")

    assert (first.writing.title, first.writing.text) == ("On ties", "One\nTwo Þór")
    page = await egil.boards.thread(answer.id)
    assert page.posts == [edited, answer]
    assert [(each.name, each.is_genuine) for each in page.posts] == [("Aud", True), ("Egil", True)]
    assert (edited.writing.revision, answer.edited_at) == (1, None)
    assert edited.edited_at >= edited.posted_at == first.posted_at
    assert (page.thread.title, page.thread.replies) == ("On three", 1)
    listed = (await egil.boards.threads("Strategy")).threads
    assert [each.id for each in listed] == [first.id, other.id]
    assert (await egil.boards.overview()).threads == listed
    assert (await egil.boards.threads("Resources")).threads == []

    assert await aud.boards.edit(edited, "Three ") == edited
    with refused("PostChanged"):
        await aud.boards.edit(first, "From a stale tab")
    with refused("NotYourPost"):
        await egil.boards.edit(edited, "Mine now")
    with refused("TitledReply"):
        await egil.boards.edit(answer, "Text", title="A title")
    for number in (0, 99, 2**70):
        with refused("NoSuchPost"):
            await egil.boards.thread(number)
    with refused("NoSuchBoard"):
        await egil.boards.threads("Gossip")


async def test_a_signed_post_cannot_be_repeated_moved_or_rolled_back(server, stack):
    aud, egil = await join(server, stack, "Aud", "Egil")
    opening = await signed_by(aud, fresh(title="First"))
    assert opening.writing.digest(aud.deployment) == typed_digest(
        opening.writing.message(aud.deployment)
    )
    first, second = await send(aud, opening), await aud.boards.start("Strategy", "Second", "Text")
    assert await send(egil, opening) == first
    edited = await aud.boards.edit(first, "Better words")
    assert await send(egil, opening) == edited
    assert len((await aud.boards.threads("Strategy")).threads) == 2

    reply = await signed_by(aud, fresh(thread=first.key))
    for change in (
        {"thread": second.key},
        {"board": Board.RESOURCES},
        {"text": "Other words"},
        {"nonce": bytes(32)},
        {"revision": 1},
    ):
        with refused("NotSignedByWallet"):
            await send(
                egil, reply.model_copy(update={"writing": reply.writing.model_copy(update=change)})
            )
    with refused("NotSignedByWallet"):
        await send(egil, reply.model_copy(update={"author": egil.wallet.address}))
    for elsewhere in ({"chain_id": 1}, {"profiles": aud.deployment.treasury}):
        on = aud.deployment.model_copy(update=elsewhere)
        with refused("NotSignedByWallet"):
            await send(aud, await signed_by(aud, reply.writing, on))

    answer = await send(aud, reply)
    for name, writing in (
        ("PostMoved", fresh(thread=first.key, board=Board.RESOURCES)),
        ("PostMoved", fresh(thread=answer.key)),
        ("PostMoved", reply.writing.model_copy(update={"thread": second.key, "revision": 1})),
        ("PostChanged", reply.writing.model_copy(update={"revision": 2})),
        ("PostChanged", reply.writing.model_copy(update={"text": "Again"})),
        ("NoSuchPost", fresh(thread=keccak(b"nothing"))),
    ):
        with refused(name):
            await send(aud, await signed_by(aud, writing))
    with refused("NoSuchPost"):
        await send(egil, await signed_by(egil, reply.writing.model_copy(update={"revision": 1})))
    assert (await aud.boards.thread(first.id)).posts == [edited, answer]


async def test_the_client_finds_what_the_server_has_tampered_with(server, stack):
    aud, egil = await join(server, stack, "Aud", "Egil")
    first, second = [await aud.boards.start("Strategy", title, "Text") for title in "AB"]
    replies = [await aud.boards.reply(first.id, f"Reply {number}") for number in range(5)]
    engine = open_boards(home_of(server))
    with engine.begin() as db:
        for post, change in (
            (second, {"title": "Forged"}),
            (replies[0], {"text": "Forged"}),
            (replies[1], {"author": egil.wallet.address}),
            (replies[2], {"signature": bytes(64)}),
            (replies[3], {"opening": second.id}),
        ):
            db.execute(posts.update().filter_by(id=post.id).values(change))
    engine.dispose()

    page = await egil.boards.thread(first.id)
    assert [each.is_genuine for each in page.posts] == [True, False, False, False, True]
    assert not (await egil.boards.post(replies[3].id)).post.is_genuine
    listed = (await egil.boards.threads("Strategy")).threads
    assert [each.opening.is_genuine for each in listed] == [True, False]
    found = (await egil.boards.search("reply")).found
    assert [each.post.is_genuine for each in found] == [True, False, False, False, False]


async def test_an_author_needs_a_profile_and_an_attestation(server, stack):
    stranger = await stack.enter_async_context(Player(server.url, CountingWallet()))
    (aud,) = await join(server, stack, "Aud")
    registry = await Registry.read(server.chain.node, server.deployment)
    await registry.revoke(server.althing._booths[0].grounds.sender, aud.wallet.address)
    for player, name in ((stranger, "NoProfile"), (aud, "NotAttested")):
        player.wallet.prompts = 0
        with refused(name):
            await player.boards.start("Strategy", "Title", "Text")
        assert player.wallet.prompts == 0
        with refused(name):
            await send(player, await signed_by(player, fresh(title="Title")))
    assert (await stranger.boards.overview()).threads == []


async def test_the_longest_post_fits_and_a_longer_one_is_refused_unsigned(server, stack):
    (aud,) = await join(server, stack, "Aud")
    for letter, width in (("þ", 1), ("🐺", 2)):
        title, text = letter * (TITLE.longest // width), letter * (TEXT.longest // width)
        assert (await aud.boards.start("Tournaments", title, text)).writing.text == text
        aud.wallet.prompts = 0
        for name, said in (
            ("TitleTooLong", (f"{title}a", text)),
            ("PostTooLong", (title, f"{text}a")),
            ("PostTooLong", (title, text * 2_000)),
            ("EmptyTitle", ("\u200b \u3164", text)),
            ("EmptyPost", (title, " \n\u200d\ud83d")),
        ):
            with refused(name):
                await aud.boards.start("Tournaments", *said)
        assert aud.wallet.prompts == 0
    with pytest.raises(Refused, match="The limit is 5,000 characters"):
        await aud.boards.reply(1, "a" * 5_001)
    for name, writing in (
        ("PostTooLong", fresh(title="Title", text="a" * 5_001)),
        ("EmptyTitle", fresh()),
        ("ControlCharacter", fresh(title="Two\nlines")),
        ("ControlCharacter", fresh(title="Title", text="\u202eTurned")),
    ):
        with refused(name):
            await send(aud, await signed_by(aud, writing))


async def test_posts_and_rate_limits_outlast_a_restart_and_the_index(tmp_path):
    wallet = KeyWallet()
    async with local_server(tmp_path) as server, Player(server.url, wallet) as aud:
        await aud.sign_up("Aud")
        first = await aud.boards.start("Resources", "Kept", "Text")
    for path in tmp_path.glob("index.sqlite*"):
        path.unlink()
    async with local_server(tmp_path) as server, AsyncExitStack() as stack:
        aud = await stack.enter_async_context(Player(server.url, wallet))
        await server.althing.index.sync()
        assert (await aud.boards.search("kept")).found[0].post == first

        async def write(count):
            for _ in range(count):
                await server.chain.node.request("evm_increaseTime", 7)
                await aud.boards.reply(first.id, "More")

        await write(WRITING_RATES[86_400] - 1)
        with refused("EnoughForADay"):
            await write(1)
        (egil,) = await join(server, stack, "Egil")
        await egil.boards.reply(first.id, "Another profile has its own")
        await server.skip_to(await aud.now() + 86_400)
        await write(1)


async def test_a_minute_has_its_limit_which_edits_count_towards(server, stack, monkeypatch):
    (aud,) = await join(server, stack, "Aud")
    clock = [await aud.now()]

    async def now():
        return clock[0]

    monkeypatch.setattr(server.host.node, "now", now)
    post = await aud.boards.start("Resources", "Title", "Text")
    for number in range(WRITING_RATES[60] - 1):
        post = await aud.boards.edit(post, f"Text {number}")
    clock[0] += 59
    with refused("EnoughForAMinute"):
        await aud.boards.reply(post.id, "One too many")
    assert (await aud.boards.thread(post.id)).thread.replies == 0
    clock[0] += 1
    assert (await aud.boards.reply(post.id, "In time")).place == 1


async def test_search_takes_words_as_people_type_them(server, stack):
    (aud,) = await join(server, stack, "Aud")
    saga = await aud.boards.start("Strategy", "Þórdís and Guðrún", "The **seeress** didn't scan.")
    code = await aud.boards.start("Resources", "C++ OR nothing", "NEAR(a b) title:x 人狼游戏 Ægir")

    async def found(query, **options):
        return [each.post.id for each in (await aud.boards.search(query, **options)).found]

    for query in ("þórdís", "THORDIS", "Þo\u0301rdi\u0301s", " gudrun  seer ", "didn’t", '"scan'):
        assert await found(query) == [saga.id], query
    for query in (
        "c++",
        "OR",
        "NEAR(a b)",
        "title:x",
        "-nothing*",
        "人狼",
        "aegir",
        "ＮＥＡＲ",
        "^a",
    ):
        assert await found(query) == [code.id], query
    for query in ("seeress OR nothing", "strategy", "§Strategy", "s", "'; DROP TABLE posts; --"):
        assert await found(query) == [], query
    assert await found("seer", board="strategy") == [saga.id]
    assert await found("seer", board="Resources") == []
    await aud.boards.edit(saga, "The doctor did.")
    assert (await found("seer"), await found("doctor")) == ([], [saga.id])
    for name, query in (
        ("EmptySearch", " "),
        ("EmptySearch", '"*" ()'),
        ("SearchTooLong", "a" * 10**6),
        ("SearchTooLong", " ".join("abcdefghijklm")),
    ):
        with refused(name):
            await found(query)


async def test_pages_hold_everything_once(server, stack):
    (aud,) = await join(server, stack, "Aud")
    fill_boards(home_of(server), server.deployment, [aud.wallet.key], 1_200, await aud.now())

    async def all_of(part, ask):
        pages = [await ask(None)]
        while pages[-1].older:
            pages.append(await ask(pages[-1].older))
        assert {len(getattr(page, part)) for page in pages[:-1]} == {PAGE_LENGTH}
        return [each for page in pages for each in getattr(page, part)]

    seen = []
    for board in Board:
        listed = await all_of("threads", lambda at, on=board: aud.boards.threads(on, before=at))
        assert sorted(listed, key=lambda each: -each.last_at) == listed
        for thread in listed:
            for number in range(1, thread.replies // PAGE_LENGTH + 2):
                seen += (await aud.boards.thread(thread.id, page=number)).posts
    assert sorted(post.id for post in seen if post.is_genuine) == list(range(1, 1_201))

    said = {post.id: f"{post.writing.title} {post.writing.text}".lower() for post in seen}
    found = await all_of("found", lambda at: aud.boards.search("seere", before=at))
    expected = sorted((id_ for id_, text in said.items() if "seeress" in text), reverse=True)
    assert [each.post.id for each in found] == expected

    last = await aud.boards.thread(1_200)
    assert (last.thread.id, last.number, last.posts[-1].id) == (1, last.pages, 1_200)
    with refused("NoSuchPage"):
        await aud.boards.thread(1, page=last.pages + 1)
    for query in board_queries(1_200).values():
        assert await query(aud)


async def test_the_example_in_the_docs_runs(server):
    command = sys.executable, "-c", example("boards.md", "python"), server.url
    output, _ = await (await asyncio.create_subprocess_exec(*command, stdout=PIPE)).communicate()
    assert output == b"['Count **first**.', 'Then vote.']\n"
