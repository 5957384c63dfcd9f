"""The forms for a thread, a reply, an edit and a report."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping

from nightwolf_client import Player, Profile, Refused
from nightwolf_client.althing.post_reports import REASON, REPORTING_RATES
from nightwolf_client.althing.posts import TEXT, TITLE, WRITING_RATES, Board, Excerpt, Post, Thread
from nightwolf_dashboard.althing.boards.asked import post_in
from nightwolf_dashboard.althing.boards.prose import prose
from nightwolf_dashboard.althing.boards.quill import Draft, Field, show_quill
from nightwolf_dashboard.althing.sheet import show_sheet
from nightwolf_dashboard.places import Place, in_althing
from nightwolf_dashboard.visits import Visit, introduce

_LIMITS = {"title": TITLE, "text": TEXT, "reason": REASON}
_NAME = Field("name", "Profile name, to sign up with", 24, str(Refused("BadNameLength")))
_FORMATTING = "Use *italics*, **bold**, `code`, > quotes, - lists and [links](https://…)."


def show_new_thread(visit: Visit, place: Place) -> None:
    board, profile = Board.named(place.get("board", "")), visit.run(Player.profile)

    def start(player: Player, draft: Draft) -> Awaitable[Post]:
        title, text = draft.typed["title"], draft.typed["text"]
        return player.boards.start(board, title, text, nonce=draft.nonce)

    show_sheet("boards/write", board=board)
    fields = [*_name_field(profile), _field("title", "Title"), _field("text", "Your post")]
    _show_form(visit, f"thread-{board}", "A new thread", fields, "Post the thread", start)


def show_reply(visit: Visit, thread: Thread, profile: Profile | None) -> None:
    def reply(player: Player, draft: Draft) -> Awaitable[Post]:
        return player.boards.reply(thread.id, draft.typed["text"], nonce=draft.nonce)

    fields = [*_name_field(profile), _field("text", "Your reply")]
    _show_form(visit, f"reply-{thread.opening.key.hex()}", "Reply", fields, "Post the reply", reply)


def show_edit(visit: Visit, place: Place) -> None:
    found, profile = _show_subject(visit, place)
    post = found.post
    if post.writing is None:
        raise Refused("PostHidden")
    if profile is None or profile.wallet != post.author:
        raise Refused("NotYourPost")

    def edit(player: Player, draft: Draft) -> Awaitable[Post]:
        return player.boards.edit(post, draft.typed["text"], title=draft.typed.get("title"))

    title = [] if post.place else [_field("title", "Title", post.writing.title)]
    fields = [*title, _field("text", "Your post", post.writing.text)]
    _show_form(visit, f"edit-{post.key.hex()}", "Edit your post", fields, "Save the edit", edit)


def show_report(visit: Visit, place: Place) -> None:
    found, profile = _show_subject(visit, place)
    if found.post.writing is None:
        raise Refused("PostHidden")

    async def report(player: Player, draft: Draft) -> str:
        await _prepare(player, draft)
        await player.boards.report(found.post, draft.typed["reason"])
        return "The moderators have your report."

    fields = [*_name_field(profile), _field("reason", "What is wrong with it?")]
    note = f"Only moderators see a report. {_rates('reports', REPORTING_RATES)}"
    key = f"report-{found.post.key.hex()}"
    show_quill(visit, key, "Report this post", fields, {"Send the report": report}, note)


def _show_subject(visit: Visit, place: Place) -> tuple[Excerpt, Profile | None]:
    async def look(player: Player) -> tuple[Excerpt, Profile | None]:
        return await asyncio.gather(player.boards.post(post), player.profile())

    post = post_in(place)
    found, profile = visit.run(look)
    show_sheet("boards/post", found=found, prose=prose)
    return found, profile


def _show_form(
    visit: Visit,
    key: str,
    heading: str,
    fields: list[Field],
    button: str,
    write: Callable[[Player, Draft], Awaitable[Post]],
) -> None:
    async def publish(player: Player, draft: Draft) -> Place:
        await _prepare(player, draft)
        return in_althing("thread", post=(await write(player, draft)).id)

    async def preview(_: Player, draft: Draft) -> None:
        TEXT.tidy(draft.typed["text"])

    note = f"{_FORMATTING} Posts are public and signed. {_rates('posts or edits', WRITING_RATES)}"
    if draft := show_quill(
        visit, key, heading, fields, {button: publish, "Preview": preview}, note
    ):
        show_sheet("boards/preview", text=prose(TEXT.tidy(draft.typed["text"])))


async def _prepare(player: Player, draft: Draft) -> None:
    """Signs a newcomer up, but not for words that would be refused."""
    for name, typed in draft.typed.items():
        if name in _LIMITS:
            _LIMITS[name].tidy(typed)
    await introduce(player, draft.typed.get("name"))


def _field(name: str, label: str, value: str = "") -> Field:
    limit = _LIMITS[name]
    too_long = f"{limit.too_long()} Nothing was sent, and your text is still here."
    return Field(name, label, limit.longest, too_long, 7 if limit.has_lines else 1, value)


def _name_field(profile: Profile | None) -> list[Field]:
    return [] if profile else [_NAME]


def _rates(what: str, rates: Mapping[int, int]) -> str:
    return f"You may make {rates[60]} {what} in a minute, and {rates[86_400]} in 24 hours."
