"""What is written on the boards, and how it is signed."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, Self

from eth_account.messages import encode_typed_data
from eth_utils.crypto import keccak

from nightwolf_client.chain import messages, signing
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.fields import Address, Bytes32, CompactSignature, Model, Uint63
from nightwolf_client.chain.structs import ZERO
from nightwolf_client.chain.words import words
from nightwolf_client.errors import Refused

PAGE_LENGTH = 20
WRITING_RATES = {60: 10, 86_400: 200}
"""Seconds, and how many posts and edits a profile may make in them."""

_POST = "Post(string board,string title,string text,bytes32 thread,bytes32 nonce,uint256 revision)"
_POST_TYPE = keccak(text=_POST)
UNRULY = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
"""Controls, overrides of the text's direction, and half emoji. No post may hold one."""
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Letters and symbols that draw nothing."""


class Board(StrEnum):
    RESOURCES = "Resources"
    STRATEGY = "Strategy"
    TOURNAMENTS = "Tournaments"
    GRIEVANCES = "Grievances"

    @classmethod
    def named(cls, typed: str) -> Self:
        try:
            return cls(typed.strip().title())
        except ValueError:
            raise Refused("NoSuchBoard") from None


class Limit(NamedTuple):
    """What one field may hold. Characters are counted as browsers do: most emoji are two."""

    what: str
    longest: int
    has_lines: bool = False

    def tidy(self, typed: str) -> str:
        """As typed, with composed accents, plain line ends and no controls, if that fits."""
        if len(typed) > 3 * self.longest:  # It cannot come to fit, and may be megabytes.
            raise self.too_long()
        text = unicodedata.normalize("NFC", UNRULY.sub("", "\n".join(typed.splitlines())))
        self.check(text := text.strip() if self.has_lines else " ".join(text.split()))
        return text

    def check(self, text: str) -> None:
        if UNRULY.search(text) or ("\n" in text and not self.has_lines):
            raise Refused("ControlCharacter")
        if len(text.encode("utf-16-le")) // 2 > self.longest:
            raise self.too_long()
        if all(unicodedata.category(each)[0] in "CMZ" or each in _BLANKS for each in text):
            raise Refused(f"Empty{self.what}")

    def too_long(self) -> Refused:
        return Refused(f"{self.what}TooLong", detail=f"The limit is {self.longest:,} characters.")


TITLE = Limit("Title", 120)
TEXT = Limit("Post", 5_000, has_lines=True)
"""At six bytes of JSON for each character, the longest post still fits a request."""


class Writing(Model):
    """All that an author signs."""

    board: Board
    title: str = ""
    """Only the post that opens a thread has one."""
    text: str
    thread: Bytes32 = ZERO
    """For a reply, the key of the post that opened its thread."""
    nonce: Bytes32
    revision: Uint63 = 0

    def check(self) -> None:
        TEXT.check(self.text)
        if self.thread == ZERO:
            TITLE.check(self.title)
        elif self.title:
            raise Refused("TitledReply")

    def key(self, author: str) -> bytes:
        """What stands for the post, through all its revisions."""
        return keccak(bytes.fromhex(author[2:]) + self.nonce)

    def message(self, on: Deployment) -> messages.TypedData:
        said = self.board.value, self.title, self.text
        return messages.typed(on, "profiles", _POST, *said, self.thread, self.nonce, self.revision)

    def digest(self, on: Deployment) -> bytes:
        """That of `message`, without the cost of a general encoder for each post on a page."""
        said = (keccak(each.encode()) for each in (self.board, self.title, self.text))
        fields = words(_POST_TYPE, *said, self.thread, self.nonce, self.revision)
        return keccak(_prefix(on) + keccak(fields))


class SignedWriting(Model):
    author: Address
    writing: Writing
    signature: CompactSignature


class Post(Model):
    id: int
    key: Bytes32
    place: int
    """In its thread, from 0."""
    author: Address
    name: str
    posted_at: int
    edited_at: int | None
    writing: Writing | None
    """`None` while the post is hidden, as is its signature."""
    signature: CompactSignature | None
    is_genuine: bool = False
    """The client's own finding: the author signed these words, for this place."""

    def checked(self, on: Deployment, board: Board, thread: bytes) -> Self:
        is_genuine = False
        if (writing := self.writing) and self.signature:
            signed_for = writing.board, writing.thread, writing.key(self.author)
            try:
                writing.check()
                signing.verify(writing.digest(on), self.signature, self.author)
                is_genuine = signed_for == (board, thread, self.key)
            except Refused:
                pass
        return self.model_copy(update={"is_genuine": is_genuine})


class Thread(Model):
    board: Board
    opening: Post
    replies: int
    last_at: int

    @property
    def id(self) -> int:
        return self.opening.id

    @property
    def title(self) -> str | None:
        """`None` while the opening post is hidden."""
        return self.opening.writing.title if self.opening.writing else None

    def checked(self, on: Deployment) -> Self:
        return self.model_copy(update={"opening": self.opening.checked(on, self.board, ZERO)})

    def check(self, on: Deployment, post: Post) -> Post:
        return post.checked(on, self.board, self.opening.key if post.place else ZERO)


class Excerpt(Model):
    """One post, with the thread that it stands in."""

    thread: Thread
    post: Post

    def checked(self, on: Deployment) -> Self:
        thread = self.thread.checked(on)
        return self.model_copy(update={"thread": thread, "post": thread.check(on, self.post)})


class ThreadPage(Model):
    thread: Thread
    posts: list[Post]
    number: int
    """From 1."""

    @property
    def pages(self) -> int:
        return self.thread.replies // PAGE_LENGTH + 1


class Threads(Model):
    threads: list[Thread]
    older: int | None = None
    """Pass it as `before` for the next page."""


class Excerpts(Model):
    found: list[Excerpt]
    older: int | None = None


@lru_cache(maxsize=16)
def _prefix(on: Deployment) -> bytes:
    any_post = Writing(board=Board.RESOURCES, text="", nonce=ZERO).message(on)
    return b"\x19\x01" + encode_typed_data(full_message=any_post).header
