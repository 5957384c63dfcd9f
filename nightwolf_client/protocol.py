"""What a client and the server say to each other.

A seat has one WebSocket. The server opens with a `Challenge`, and the client answers `Hello`.
After that the client sends one `Request` in each frame, and the server a JSON list of pushes.
A spectator's WebSocket has the pushes alone, and of those only the public ones.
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
    Wei,
)
from nightwolf_client.chain.messages import Terms
from nightwolf_client.chain.node import Log
from nightwolf_client.chain.saga import Receipt, Ticket
from nightwolf_client.chain.structs import (
    NOBODY,
    Kind,
    Nomination,
    Opening,
    Phase,
    SealedBallot,
    SecretMove,
    Signature,
)
from nightwolf_client.chain.tournaments import Fixture
from nightwolf_client.chain.words import words

MAX_REQUEST_BYTES = 32_768
MAX_CIPHERTEXT_BYTES = 2_200
"""Room for 500 four-byte characters, a signature and the cipher's overhead."""
PAD_BYTES = 64


class Channel(StrEnum):
    LONGHOUSE = "longhouse"
    NIGHTWOLF = "nightwolf"
    WHISPER = "whisper"


class Relayed(Model):
    """A call that the server is asked to send, so that the player needs no ETH."""

    to: Address
    data: bytes


class Faucet(Model):
    to: Address
    amount: Wei
    with_gas: bool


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
    terms: Terms
    pad: Annotated[bytes, Field(min_length=PAD_BYTES, max_length=PAD_BYTES)]
    expiry: Uint63
    signature: CompactSignature
    chat_key: ChatKey

    @property
    def ticket(self) -> Ticket:
        words, signature = (self.pad[:32], self.pad[32:]), Signature.split(self.signature)
        return Ticket(words, self.terms.reentry_bond, self.expiry, signature)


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
    def _is_as_the_contract_reads_it(self) -> Self:
        # It checks every other signature with the number 0.
        if self.number and not self.kind.is_numbered:
            raise ValueError("only ballots and protections are numbered")
        if self.kind is Kind.REENTER and self.target != NOBODY:
            raise ValueError("a re-entry names nobody")
        return self

    @property
    def content(self) -> bytes:
        match self.kind:
            case Kind.VOTE:
                return keccak(words(*self.as_opening))
            case Kind.READY:
                return words(self.phase)
            case Kind.SPOKE:
                return words(0)
        return words(self.target)

    @property
    def hash(self) -> bytes:
        fields = self.game, self.day, self.seat, self.number, self.content
        return signing.move_hash(self.kind, *fields)

    def digest(self, deployment: Deployment) -> bytes:
        return signing.move_digest(deployment, self.hash)

    def signed(self, deployment: Deployment, key: bytes) -> Self:
        return self.model_copy(update={"signature": signing.sign(key, self.digest(deployment))})

    @property
    def as_nomination(self) -> Nomination:
        return Nomination(self.seat, self.target, Signature.split(self.signature))

    @property
    def as_sealed(self) -> SealedBallot:
        return SealedBallot(self.seat, self.number, self.content, Signature.split(self.signature))

    @property
    def as_opening(self) -> Opening:
        return Opening(self.seat, self.target, self.salt)

    @property
    def as_secret(self) -> SecretMove:
        signature = Signature.split(self.signature)
        return SecretMove(self.kind, self.seat, self.target, self.number, signature)


class Receipted(Model):
    """A move, with the oracle's word that it came in time."""

    move: Move
    salt: Bytes32
    signature: CompactSignature

    @classmethod
    def issue(cls, deployment: Deployment, oracle_key: bytes, move: Move, salt: bytes) -> Self:
        signature = signing.sign(oracle_key, signing.receipt_digest(deployment, move.hash, salt))
        return cls(move=move, salt=salt, signature=signature)

    def issuer(self, deployment: Deployment) -> str:
        digest = signing.receipt_digest(deployment, self.move.hash, self.salt)
        return signing.signer(digest, self.signature)

    @property
    def receipt(self) -> Receipt:
        move, signature = self.move, Signature.split(self.signature)
        return Receipt(
            move.day, move.seat, move.kind, move.number, move.content, self.salt, signature
        )


class Letter(Model):
    """The part of a chat message that every recipient gets alike."""

    channel: Channel
    day: Uint16
    sender: Uint8
    to: Uint8 = NOBODY
    """A whisper's one listener."""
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
    waits: bool = False
    """Whether a member of a lobby would wait for its start."""
    tournament: Uint63 | None = None
    """The one for whose next round this ticket turns up."""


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


class Skip(Model):
    """The seat asks for the rest of its game to be played at once."""

    type: Literal["skip"] = "skip"


Action = Join | Play | Unready | Say | Skip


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
    """The server will not, or no longer, serve this ticket or spectator."""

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
    names: tuple[str, ...]
    """Each seat's profile name, in a Friendly."""
    fixture: Fixture | None = None


class Watching(Model):
    """On each of a spectator's connections, this is followed by the whole public record."""

    type: Literal["watching"] = "watching"
    names: tuple[str, ...]
    """Each seat's profile name, in a Friendly."""
    fixture: Fixture | None = None


class Mined(Model):
    type: Literal["mined"] = "mined"
    now: int
    logs: tuple[Log, ...]
    is_held: bool = False
    """Dusk does not end by the clock while someone is waiting to re-enter."""


class Briefing(Model):
    """The pack as far as the seat may know it, sealed to its chat key.

    Every seat gets one of the same size, at the deal and after each re-entry.
    """

    type: Literal["briefing"] = "briefing"
    sealed_pack: bytes


class Moved(Model):
    """One of the seat's own moves, or anyone's nomination."""

    type: Literal["moved"] = "moved"
    receipted: Receipted
    saw_nightwolf: bool | None = None
    """The answer to a scan. Nobody signs it, so it proves nothing to others."""


class Declined(Model):
    """The seat will not re-enter. That changes no result, so it has no receipt."""

    type: Literal["declined"] = "declined"
    move: Move


class Readiness(Model):
    """Who is ready in this phase. At night, no seat but the listener's own."""

    type: Literal["readiness"] = "readiness"
    seats: tuple[int, ...]


class Heard(Model):
    type: Literal["heard"] = "heard"
    letter: Letter
    key: BoxedKey


class Haste(Model):
    """Whether the seat may skip to the end of a game of house bots, and whether anyone has."""

    type: Literal["haste"] = "haste"
    is_offered: bool = False
    is_on: bool = False


_Public = Dismissed | Watching | Mined | Moved | Readiness
Push = _Public | Reply | Drawn | Seated | Briefing | Declined | Heard | Haste
FRAME: TypeAdapter[list[Push]] = TypeAdapter(list[Annotated[Push, Field(discriminator="type")]])
