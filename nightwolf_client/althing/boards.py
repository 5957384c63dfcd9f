"""The boards. Every post that comes from the server has had its signature checked."""

import secrets

from nightwolf_client.addresses import parse_address
from nightwolf_client.althing.desk import Desk
from nightwolf_client.althing.post_reports import (
    REASON,
    Act,
    Complaint,
    Moderators,
    Reports,
    Ruling,
    SignedComplaint,
    SignedRuling,
)
from nightwolf_client.althing.post_words import QUERY
from nightwolf_client.althing.posts import (
    TEXT,
    TITLE,
    Board,
    Excerpt,
    Excerpts,
    Post,
    SignedWriting,
    ThreadPage,
    Threads,
    Writing,
)
from nightwolf_client.chain.fields import Model
from nightwolf_client.chain.messages import TypedData
from nightwolf_client.errors import Refused
from nightwolf_client.wallet import sign


class Boards:
    """A thread's id is that of the post that opened it."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._on, self._wallet = desk, desk.purse.deployment, desk.purse.wallet

    # Reading

    async def overview(self) -> Threads:
        """The few latest threads of each board."""
        return self._with_checked(await self._desk.get(Threads, "boards"))

    async def threads(self, board: str, *, before: int | None = None) -> Threads:
        """Those with the latest posts come first."""
        asked = {"board": Board.named(board), "before": _number(before, "NoSuchPage")}
        return self._with_checked(await self._desk.get(Threads, "boards/threads", **asked))

    async def thread(self, post: int, *, page: int | None = None) -> ThreadPage:
        """A page of the thread that has this post. By default, the page that it is on."""
        path = f"boards/posts/{_number(post, 'NoSuchPost')}/thread"
        found = await self._desk.get(ThreadPage, path, page=_number(page, "NoSuchPage"))
        thread = found.thread.checked(self._on)
        posts = [thread.check(self._on, each) for each in found.posts]
        return ThreadPage(thread=thread, posts=posts, number=found.number)

    async def post(self, post: int) -> Excerpt:
        found = await self._desk.get(Excerpt, f"boards/posts/{_number(post, 'NoSuchPost')}")
        return found.checked(self._on)

    async def search(
        self, query: str, *, board: str | None = None, before: int | None = None
    ) -> Excerpts:
        """Posts that have all these words, or words that begin with them. The newest come first."""
        asked = {"q": QUERY.tidy(query), "board": Board.named(board) if board else None}
        return await self._excerpts("boards/search", before, **asked)

    async def hidden(self, *, before: int | None = None) -> Excerpts:
        """Where posts are hidden. Their words are not given."""
        return await self._excerpts("boards/hidden", before)

    # Writing

    async def start(self, board: str, title: str, text: str, *, nonce: bytes | None = None) -> Post:
        """Opens a thread. Calls with the same words and `nonce`, of 32 bytes, make one post."""
        title, text, nonce = TITLE.tidy(title), TEXT.tidy(text), nonce or secrets.token_bytes(32)
        writing = Writing(board=Board.named(board), title=title, text=text, nonce=nonce)
        return await self._write(writing)

    async def reply(self, thread: int, text: str, *, nonce: bytes | None = None) -> Post:
        text, nonce = TEXT.tidy(text), nonce or secrets.token_bytes(32)
        found = (await self.post(thread)).thread
        if found.title is None:
            raise Refused("ThreadHidden")
        writing = Writing(board=found.board, text=text, thread=found.opening.key, nonce=nonce)
        return await self._write(writing)

    async def edit(self, post: Post, text: str, *, title: str | None = None) -> Post:
        """Refused if the post has been edited since it was read. A change of nothing is no edit."""
        changes = {"text": TEXT.tidy(text)} | (
            {} if title is None else {"title": TITLE.tidy(title)}
        )
        if post.author != parse_address(self._wallet.address):
            raise Refused("NotYourPost")
        old = _writing_of(post)
        if (new := old.model_copy(update=changes)) == old and post.is_genuine:
            return post
        return await self._write(new.model_copy(update={"revision": old.revision + 1}))

    async def report(self, post: Post, reason: str) -> None:
        """Only moderators learn of it."""
        reason, revision = REASON.tidy(reason), _writing_of(post).revision
        complaint = Complaint(post=post.key, revision=revision, reason=reason)
        signature = await self._sign_as_member(complaint.message(self._on))
        signed = SignedComplaint(
            reporter=self._wallet.address, complaint=complaint, signature=signature
        )
        await self._desk.post(Model, "boards/reports", signed)

    # Moderating

    async def moderators(self) -> Moderators:
        return await self._desk.get(Moderators, "boards/moderators")

    async def warrant(self) -> SignedRuling:
        """Lets whoever holds it read the reports for 15 minutes."""
        return await self._ruling(Act.READ)

    async def reports(
        self, warrant: SignedRuling | None = None, *, before: int | None = None
    ) -> Reports:
        """Those that are open, the newest first. With no `warrant`, the wallet signs one."""
        path = f"boards/reports/open?before={_number(before, 'NoSuchPage') or 2**63 - 1}"
        found = await self._desk.post(Reports, path, warrant or await self.warrant())
        return Reports(reports=[r.checked(self._on) for r in found.reports], older=found.older)

    async def hide(self, post: Post) -> None:
        """It also closes the post's reports. An opening post takes its thread off the board."""
        await self._order(Act.HIDE, post=post.key)

    async def unhide(self, post: Post) -> None:
        await self._order(Act.UNHIDE, post=post.key)

    async def keep(self, post: Post) -> None:
        """Closes the post's reports, and leaves it as it is."""
        await self._order(Act.KEEP, post=post.key)

    async def appoint(self, wallet: str) -> None:
        """For an officer. The appointment counts for as long as they hold their office."""
        await self._order(Act.APPOINT, wallet=parse_address(wallet))

    async def dismiss(self, wallet: str) -> None:
        await self._order(Act.DISMISS, wallet=parse_address(wallet))

    async def _order(self, act: Act, **subject: object) -> None:
        await self._desk.post(Model, "boards/rulings", await self._ruling(act, **subject))

    async def _ruling(self, act: Act, **subject: object) -> SignedRuling:
        fresh = {"nonce": secrets.token_bytes(32), "expiry": await self._desk.purse.expiry()}
        ruling = Ruling.model_validate({"act": act} | subject | fresh)
        signature = await sign(self._wallet, ruling.message(self._on))
        return SignedRuling(moderator=self._wallet.address, ruling=ruling, signature=signature)

    async def _write(self, writing: Writing) -> Post:
        writing.check()
        signature = await self._sign_as_member(writing.message(self._on))
        signed = SignedWriting(author=self._wallet.address, writing=writing, signature=signature)
        return (await self._desk.post(Excerpt, "boards/posts", signed)).checked(self._on).post

    async def _sign_as_member(self, message: TypedData) -> bytes:
        """A wallet with no profile or no attestation is not asked to sign in vain."""
        await self._desk.purse.node.call(self._on.on_identity("check", self._wallet.address))
        return await sign(self._wallet, message)

    async def _excerpts(self, path: str, before: int | None, **asked: object) -> Excerpts:
        page = await self._desk.get(Excerpts, path, before=_number(before, "NoSuchPage"), **asked)
        return Excerpts(found=[each.checked(self._on) for each in page.found], older=page.older)

    def _with_checked(self, page: Threads) -> Threads:
        return Threads(threads=[each.checked(self._on) for each in page.threads], older=page.older)


def _writing_of(post: Post) -> Writing:
    if post.writing is None:
        raise Refused("PostHidden")
    return post.writing


def _number(given: int | None, refusal: str) -> int | None:
    if given is not None and not 0 < given < 2**63:
        raise Refused(refusal)
    return given
