"""What a client and the server say to each other.

A seat has one WebSocket. The server opens with a `Challenge`, and the client answers `Hello`.
After that the client sends one `Request` in each frame, and the server a JSON list of pushes.
"""

from enum import StrEnum
from typing import Annotated, Literal, Self

from eth_utils.crypto import keccak
from pydantic import Field, TypeAdapter, model_validator

from nightwolf_client.chain import signing
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.fields import (
    Address,
    Bytes32,
    CompactSignature,
    Model,
    Uint8,
    Uint16,
    Uint63,
)
from nightwolf_client.chain.node import Log
from nightwolf_client.chain.structs import NOBODY, Kind, Phase, Signature, Ticket

MAX_REQUEST_BYTES = 32_768
MAX_NAME_BYTES = 256
"""Only a bound on the request. The contract has the rule."""
MAX_CIPHERTEXT_BYTES = 2_200
"""Room for 500 four-byte characters, a signature and the cipher's overhead."""


class Channel(StrEnum):
    LONGHOUSE = "longhouse"
    NIGHTWOLF = "nightwolf"


CHANNELS = {Phase.DISCUSSION: Channel.LONGHOUSE, Phase.COUNCIL: Channel.NIGHTWOLF}
"""The channel that is open in each phase (T3)."""


class SignUp(Model):
    wallet: Address
    name: Annotated[str, Field(max_length=MAX_NAME_BYTES)]
    award_address: Address
    signature: CompactSignature


class ChatKey(Model):
    """A public chat key, signed by its seat key."""

    key: Bytes32
    signature: CompactSignature

    def verify(self, deployment: Deployment, seat_address: str) -> None:
        digest = signing.statement_digest(deployment, "chat key", self.key)
        signing.verify(digest, self.signature, seat_address)


class Entry(Model):
    """A ticket, with all else that the server needs to seat its holder."""

    seat_address: Address
    pad: Bytes32
    expiry: Uint63
    signature: CompactSignature
    chat_key: ChatKey

    @property
    def ticket(self) -> Ticket:
        return Ticket(self.pad, self.expiry, Signature.split(self.signature))


class Move(Model):
    """A move and its seat key's signature. A day ballot carries its opening: target and salt."""

    kind: Kind
    game: Uint63
    day: Uint16
    seat: Uint8
    target: Uint8 = NOBODY
    number: Uint16 = 0
    salt: Bytes32 = bytes(32)
    phase: Phase = Phase.UNOPENED
    """For `READY`, the phase that the seat is ready to leave."""
    signature: CompactSignature = bytes(64)

    @model_validator(mode="after")
    def _only_ballots_are_numbered(self) -> Self:
        # The contract checks every other signature with the number 0.
        if self.number and self.kind not in (Kind.VOTE, Kind.HUNT):
            raise ValueError("only ballots are numbered")
        return self

    @property
    def commitment(self) -> bytes:
        return keccak(signing.words(self.seat, self.target, self.salt))

    def digest(self, deployment: Deployment) -> bytes:
        content: int | bytes
        match self.kind:
            case Kind.VOTE:
                content = self.commitment
            case Kind.READY:
                content = self.phase
            case Kind.SPOKE:
                content = 0
            case _:
                content = self.target
        return signing.move_digest(
            deployment, self.kind, self.game, self.day, self.seat, self.number, content
        )

    def signed(self, deployment: Deployment, key: bytes) -> Self:
        return self.model_copy(update={"signature": signing.sign(key, self.digest(deployment))})


class Letter(Model):
    """The part of a chat message that every recipient gets alike."""

    channel: Channel
    day: Uint16
    sender: Uint8
    ciphertext: Annotated[bytes, Field(max_length=MAX_CIPHERTEXT_BYTES)]
    commitment: Bytes32


BoxedKey = Annotated[bytes, Field(max_length=128)]


# From the client


class Hello(Model):
    entry: Entry
    proof: CompactSignature
    """The seat key's signature of the challenge."""
    is_returning: bool
    """A ticket that has been drawn before gets its seat back, and never a place in the queue."""


class Join(Model):
    type: Literal["join"] = "join"
    signature: CompactSignature


class Play(Model):
    type: Literal["play"] = "play"
    move: Move


class Unready(Model):
    type: Literal["unready"] = "unready"


class Say(Model):
    type: Literal["say"] = "say"
    letter: Letter
    keys: dict[Uint8, BoxedKey]
    marker: CompactSignature | None
    """With a Longhouse message: the seat's signature of `SPOKE`, which makes it eligible (E4)."""


Action = Join | Play | Unready | Say


class Request(Model):
    id: Uint63
    action: Annotated[Action, Field(discriminator="type")]


# From the server


class Challenge(Model):
    nonce: Bytes32

    def digest(self, deployment: Deployment) -> bytes:
        return signing.statement_digest(deployment, "hello", self.nonce)


class Reply(Model):
    """Follows all that the request caused for this seat."""

    type: Literal["reply"] = "reply"
    id: int
    refusal: str | None = None


class Dismissed(Model):
    """The server will not, or no longer, serve this ticket."""

    type: Literal["dismissed"] = "dismissed"
    refusal: str


class Drawn(Model):
    """The ticket was drawn for a table. The client answers with `Join`."""

    type: Literal["drawn"] = "drawn"
    game: Uint63


class Seated(Model):
    """On each connection, this is followed by all that the seat has ever been told."""

    type: Literal["seated"] = "seated"
    game: Uint63
    seat: Uint8
    chat_keys: tuple[ChatKey, ...]


class Mined(Model):
    type: Literal["mined"] = "mined"
    now: int
    logs: tuple[Log, ...]


class Briefing(Model):
    """The pack, sealed to the seat's chat key. An innocent gets an empty one of the same size."""

    type: Literal["briefing"] = "briefing"
    sealed_pack: bytes


class Moved(Model):
    """One of the seat's own moves, or anyone's nomination."""

    type: Literal["moved"] = "moved"
    move: Move
    saw_nightwolf: bool | None = None
    """The answer to a scan. Nobody signs it, so it proves nothing to others."""


class Readiness(Model):
    """Who is ready in this phase. At night, no seat but the listener's own."""

    type: Literal["readiness"] = "readiness"
    seats: tuple[int, ...]


class Heard(Model):
    type: Literal["heard"] = "heard"
    letter: Letter
    key: BoxedKey


Push = Reply | Dismissed | Drawn | Seated | Mined | Briefing | Moved | Readiness | Heard
FRAME: TypeAdapter[list[Push]] = TypeAdapter(list[Annotated[Push, Field(discriminator="type")]])
