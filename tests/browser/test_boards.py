"""The boards, as a newcomer, a member with a wallet, and a moderator use them."""

import re

import pytest
from playwright.async_api import expect

from nightwolf_client.althing.posts import PAGE_LENGTH
from nightwolf_client.server.althing.boards.tables import open_boards, posts
from nightwolf_dashboard.wallets.tab import DECLINED
from scripts.benchmark.posts import fill_boards
from tests.browser.access import barriers
from tests.browser.tapping import PHONE, follow, press, settles, shows
from tests.posting import home_of, join, officer

pytestmark = pytest.mark.anyio
HOSTILE = """<img src="http://example.org/a.png" onerror="alert(1)"><script>alert(2)</script>
![a picture](http://example.org/b.png) [queue](?queue) [run](javascript:alert(3))
[your bank](https://example.org/login) &#x202E; {{ 7 * 7 }} :red[hot]"""


def post_with(page, text):
    return page.locator(".posts .post", has_text=text)


async def check_access(page):
    await settles(page)
    assert await barriers(page) == []


async def test_a_newcomer_signs_up_posts_replies_edits_and_searches(page, url, server, stack):
    (egil,) = await join(server, stack, "Egil")
    await page.goto(f"{url}/?althing=boards")
    strategy = page.get_by_role("region", name="Strategy")
    await shows(strategy, "No threads here yet")
    await follow(page, "Start a thread", strategy)
    await page.get_by_label("Profile name").fill("EGIL")
    await page.get_by_label("Title").fill("Þórdís on ties")
    await page.get_by_label("Your post").fill("Never **claim** early:\n- wait\n- count")
    await press(page, "Preview")
    await expect(page.locator(".post-preview strong")).to_have_text("claim")
    await check_access(page)
    await press(page, "Post the thread")
    await shows(page.locator(".quill .refusal"), "That name is taken")
    await page.get_by_label("Profile name").fill("Aud")
    await page.get_by_role("button", name="Post the thread").dblclick()
    await expect(post_with(page, "Aud").locator("li")).to_have_text(["wait", "count"])

    (thread,) = (await egil.boards.threads("Strategy")).threads
    await egil.boards.reply(thread.id, "> Never claim\n\nUnless the pack knows.")
    reply = page.get_by_label("Your reply")
    for text in ("True enough.", "And again.", "And again."):
        count = (await egil.boards.thread(thread.id)).thread.replies + 1
        await reply.fill(text)
        await page.get_by_role("button", name="Post the reply").dblclick()
        await expect(page.locator(".post")).to_have_count(count + 1)
        await expect(reply).to_have_value("")
    await expect(post_with(page, "Egil").get_by_role("link", name="Edit")).to_have_count(0)
    await check_access(page)

    await follow(page, "Edit", post_with(page, "True enough."))
    await expect(page.get_by_label("Your post")).to_have_value("True enough.")
    await page.get_by_label("Your post").fill("Words that I think better of")
    await page.reload()
    await expect(page.get_by_label("Your post")).to_have_value("Words that I think better of")
    await press(page, "Discard it")
    await expect(page.get_by_label("Your post")).to_have_value("True enough.")
    await page.get_by_label("Your post").fill("Guðrún would agree.")
    await press(page, "Save the edit")
    await shows(post_with(page, "Guðrún would agree."), "Edited")
    assert (await egil.boards.thread(thread.id)).thread.replies == 4

    await follow(page, "All boards")
    await shows(strategy, "4 replies")
    await check_access(page)
    search = page.get_by_label("Search all boards")
    await search.fill("a" * 201)
    assert not await search.evaluate("(field) => field.checkValidity()")
    await search.fill('"GUDRUN" agr')
    await page.keyboard.press("Enter")
    await expect(page.locator(".post mark")).to_have_text(["Guðrún", "agree."])
    await check_access(page)
    await follow(page, "Þórdís on ties")
    await shows(page.locator(".sought"), "Guðrún would agree.")


async def test_an_oversized_post_is_refused_unsigned_and_a_wallet_signs_one(page, url, sign_in):
    wallet = await sign_in(page, "Aud")
    await page.goto(f"{url}/?althing=write&board=resources")
    text, refusal = page.get_by_label("Your post"), page.locator(".quill .refusal")
    await page.get_by_label("Title").fill("A long saga")
    for length in (5_001, 3_000_000):
        paste = "(field, text) => { field.value = text; field.dispatchEvent(new Event('input')) }"
        await text.evaluate(paste, ("word " * length)[: length - 1] + ".")
        await shows(page.locator(".quill"), f"{length:,} of 5,000")
        await press(page, "Post the thread")
        await shows(refusal, "That post is too long. The limit is 5,000 characters.")
        assert await text.evaluate("(field) => field.value.length") == length
    assert wallet.prompts == []

    longest = "þ" * 5_000
    await text.fill(longest)
    wallet.errors.append({"code": DECLINED, "message": "No"})
    await press(page, "Post the thread")
    await shows(refusal, "You declined")
    await page.reload()
    await expect(text).to_have_value(longest)
    wallet.attentive.clear()
    await press(page, "Post the thread")
    await expect(page.get_by_text("Publish a new thread on the Resources board")).to_be_visible()
    wallet.attentive.set()
    await shows(post_with(page, "Aud"), longest)
    assert wallet.prompts == ["Post", "Post"]
    signed = wallet.signed[-1]["message"]
    assert (signed["board"], signed["title"], signed["text"]) == (
        "Resources",
        "A long saga",
        longest,
    )


async def test_a_post_is_reported_hidden_and_shown_again(
    page, new_page, url, server, stack, sign_in
):
    (egil,) = await join(server, stack, "Egil")
    opening = await egil.boards.start("Grievances", "A fair title", "Fair words")
    foul = await egil.boards.reply(opening.id, "Vile words")
    await page.goto(f"{url}/?althing=thread&post={opening.id}")
    await follow(page, "Report", post_with(page, "Vile words"))
    await page.get_by_label("Profile name").fill("Aud")
    await page.get_by_label("What is wrong").fill("<b>Rude</b>")
    await press(page, "Send the report")
    await shows(page.locator(".quill .done"), "The moderators have your report.")
    await check_access(page)
    await page.goto(f"{url}/?althing=reports")
    await shows(page.get_by_role("alert"), "Only a moderator")

    wallet = await sign_in(desk := await new_page(), "Njal")
    await (await officer(server, stack)).boards.appoint(wallet.wallet.address)
    await desk.goto(f"{url}/?althing=boards")
    await follow(desk, "Moderation")
    await press(desk, "Sign to read the reports")
    await shows(desk.locator(".post-report"), "<b>Rude</b>")
    await check_access(desk)
    await follow(desk, "Hide or keep")
    await press(desk, "Hide this post")
    await expect(desk.get_by_text("No reports are open.")).to_be_visible()
    assert wallet.prompts == ["Moderate", "Moderate"]

    await page.goto(f"{url}/?althing=thread&post={foul.id}")
    await shows(page.locator(".sought"), "A moderator has hidden this post.")
    await expect(page.get_by_text("Vile")).to_have_count(0)
    await follow(desk, "Hidden posts")
    await expect(desk.locator(".post")).to_have_count(1)
    await check_access(desk)
    await follow(desk, "Show it again…")
    await press(desk, "Show this post again")
    await expect(desk.get_by_text("No post is hidden.")).to_be_visible()
    await page.reload()
    await shows(page.locator(".sought"), "Vile words")


async def test_hostile_words_stay_text_and_forged_ones_are_marked(page, url, server, stack):
    (egil,) = await join(server, stack, "Egil")
    title = '<img src="http://example.org/t.png"> ![t](http://example.org/u.png)'
    opening = await egil.boards.start("Strategy", title, HOSTILE)
    forged = await egil.boards.reply(opening.id, "I am innocent")
    engine = open_boards(home_of(server))
    with engine.begin() as db:
        db.execute(posts.update().filter_by(id=forged.id).values(text="I am a nightwolf"))
    engine.dispose()
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    for place in ("boards", "board&name=Strategy", "search&q=<img+src", "thread&post=1"):
        await page.goto(f"{url}/?althing={place}")
        await expect(page.locator("bdi.said")).to_have_text(title)
        await expect(page.locator(".sheet :is(img, script)")).to_have_count(0)
    words = page.locator(".prose")
    for text in ("<script>alert(2)</script>", "[queue](?queue)", "&#x202E; {{ 7 * 7 }} :red[hot]"):
        await shows(words, text)
    await shows(words, "your bank example.org")
    for link in await words.get_by_role("link").all():
        await expect(link).to_have_attribute("href", re.compile(r"^https?://example\.org/"))
        await expect(link).to_have_attribute("rel", re.compile("noreferrer"))
    await shows(post_with(page, "Signature fails"), "This player did not sign these words")
    await expect(page.get_by_text("I am a nightwolf")).to_be_hidden()
    assert [each for each in asked if not each.startswith((url, "data:", "blob:"))] == []


async def test_long_boards_page_on_a_phone_and_bad_addresses_are_named(page, url, server, stack):
    (aud,) = await join(server, stack, "Aud")
    fill_boards(home_of(server), server.deployment, [aud.wallet.key], 1_200, await aud.now())
    await page.set_viewport_size(PHONE)
    await page.goto(f"{url}/?althing=board&name=strategy")
    await expect(page.locator(".threads li")).to_have_count(PAGE_LENGTH)
    await check_access(page)
    await follow(page, "Older")
    newest = await aud.boards.threads("Strategy")
    older = await aud.boards.threads("Strategy", before=newest.older)
    await expect(page.locator(".thread-title")).to_have_text([t.title for t in older.threads])

    await page.goto(f"{url}/?althing=thread&post=1200")
    await expect(page.locator(".sought")).to_be_in_viewport()
    await page.get_by_role("link", name="Page 1", exact=True).last.click()
    await expect(page.locator(".post-number").first).to_have_text("#1")
    await expect(page.locator(".post")).to_have_count(PAGE_LENGTH)
    await check_access(page)

    for place, reason in (
        ("thread&post=abc", "no such post"),
        ("thread&post=1&leaf=999", "no such page"),
        ("board&name=Gossip", "The boards are"),
        ("search&q=***", "at least one word"),
        ("edit&post=1", "Only its author"),
    ):
        await page.goto(f"{url}/?althing={place}")
        await shows(page.get_by_role("alert"), reason)


async def test_the_first_press_after_a_restart_is_heard(
    page, url, server, stack, dashboard_process
):
    async def restart():
        await check_access(page)
        app = page.get_by_test_id("stApp")
        await dashboard_process.kill()
        await expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        await dashboard_process.start()
        await expect(app).to_have_attribute(
            "data-test-connection-state", "CONNECTED", timeout=60_000
        )

    [egil] = await join(server, stack, "Egil")
    thread = await egil.boards.start("strategy", "Ties", "Why?")
    await page.goto(f"{url}/?althing=thread&post={thread.id}")
    await page.get_by_label("Profile name, to sign up with").fill("Aud")
    await page.get_by_label("Your reply").fill("Because.")
    await restart()
    await page.get_by_role("button", name="Post the reply").click()
    await shows(post_with(page, "Aud"), "Because.")
    await restart()
    await follow(page, "Leaderboard")
    await expect(page).to_have_url(f"{url}/?althing=people")
