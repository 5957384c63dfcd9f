"""End-to-end encryption of a seat's chat, with libsodium.

A message is encrypted once under a fresh key, and that key is boxed to each recipient. All get
the same commitment to key and ciphertext, so a sender cannot tell two listeners different things.
A box convinces its recipient of the sender, but either could have made it: only the signature
inside a Longhouse message proves anything to a third party.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from eth_utils.crypto import keccak
from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey, SealedBox
from nacl.secret import SecretBox
from nacl.utils import random

from nightwolf_client.chain import signing
from nightwolf_client.chain.court import Exhibit
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.structs import NOBODY, Signature
from nightwolf_client.chain.words import words
from nightwolf_client.errors import Refused
from nightwolf_client.keyring import SeatKeys
from nightwolf_client.protocol import Channel, Letter, Seated

MAX_MESSAGE_LENGTH = 500
_SIGNATURE_BYTES = 64


def tidy(text: str) -> str:
    """Text as typed, on one line, with composed accents and single spaces."""
    whole = text.encode(errors="replace").decode()  # Half an emoji cannot be encoded later.
    return " ".join(unicodedata.normalize("NFC", whole).split())


def as_said(typed: str) -> str:
    """What is sent of a text. Raises `Refused` if that is empty or too long."""
    text = tidy(typed)
    if not text:
        raise Refused("EmptyMessage")
    if len(text) > MAX_MESSAGE_LENGTH:
        raise Refused("MessageTooLong")
    return text


def as_heard(text: str) -> str:
    """What listeners are shown of a message, whatever its sender's client put in it."""
    return tidy(text)[:MAX_MESSAGE_LENGTH]


def check_exhibit(deployment: Deployment, game: int, roster: Sequence[str], said: Exhibit) -> None:
    """Refuses all but what that seat's key signed for the Longhouse. It takes no secret."""
    if said.seat not in range(len(roster)):
        raise Refused("BadSignature")
    digest = _digest(deployment, game, said.day, said.seat, said.text)
    signing.verify(digest, b"".join(said.signature), roster[said.seat])


def seal_pack(pack: int, chat_key: bytes) -> bytes:
    return SealedBox(PublicKey(chat_key)).encrypt(pack.to_bytes(8))


class Opened(NamedTuple):
    text: str | None = None
    """`None` if this is not a true message from its sender."""
    exhibit: Exhibit | None = None


class Cipher:
    """One seat's end of every channel."""

    def __init__(self, deployment: Deployment, keys: SeatKeys, seated: Seated) -> None:
        self._deployment, self._keys, self._seated = deployment, keys, seated
        self._private = PrivateKey(keys.chat_key)
        self._box = cache(self._make_box)

    def open_pack(self, sealed: bytes) -> int:
        return int.from_bytes(SealedBox(self._private).decrypt(sealed))

    def seal(
        self,
        text: str,
        channel: Channel,
        day: int,
        to: int,
        recipients: Iterable[int],
        roster: Sequence[str],
    ) -> tuple[Letter, dict[int, bytes]]:
        """The letter, and its key boxed to each recipient."""
        text = as_said(text)
        game, seat, plaintext = self._seated.game, self._seated.seat, text.encode()
        heading = _heading(game, channel, day, seat, to)
        if channel is Channel.LONGHOUSE:
            digest = _digest(self._deployment, game, day, seat, text)
            plaintext = signing.sign(self._keys.seat_key, digest) + plaintext
        key = random(SecretBox.KEY_SIZE)
        ciphertext = bytes(SecretBox(key).encrypt(plaintext))
        commitment = keccak(key + heading + ciphertext)
        letter = Letter(
            channel=channel,
            day=day,
            sender=seat,
            to=to,
            ciphertext=ciphertext,
            commitment=commitment,
        )
        return letter, {
            each: bytes(self._box(each, roster[each]).encrypt(key + commitment))
            for each in recipients
        }

    def open(self, letter: Letter, boxed_key: bytes, roster: Sequence[str]) -> Opened:
        """Nothing is heard in the Longhouse that could not be shown to the Court."""
        game, day, sender = self._seated.game, letter.day, letter.sender
        heading = _heading(game, letter.channel, day, sender, letter.to)
        try:
            boxed = self._box(sender, roster[sender]).decrypt(boxed_key)
            key, commitment = boxed[: SecretBox.KEY_SIZE], boxed[SecretBox.KEY_SIZE :]
            if not commitment == letter.commitment == keccak(key + heading + letter.ciphertext):
                return Opened()
            plaintext = SecretBox(key).decrypt(letter.ciphertext)
            if letter.channel is not Channel.LONGHOUSE:
                return Opened(as_heard(plaintext.decode(errors="replace")))
            signature, text = plaintext[:_SIGNATURE_BYTES], plaintext[_SIGNATURE_BYTES:].decode()
            exhibit = Exhibit(day, sender, text, Signature.split(signature))
            check_exhibit(self._deployment, game, roster, exhibit)
        except (CryptoError, Refused, UnicodeDecodeError):
            return Opened()
        return Opened(as_heard(text), exhibit)

    def _make_box(self, seat: int, seat_address: str) -> Box:
        chat_key = self._seated.chat_keys[seat]
        chat_key.verify(self._deployment, seat_address)
        return Box(self._private, PublicKey(chat_key.key))


def _heading(game: int, channel: Channel, day: int, sender: int, to: int) -> bytes:
    return words(game, day, sender, list(Channel).index(channel), to)


def _digest(deployment: Deployment, game: int, day: int, sender: int, text: str) -> bytes:
    heading = _heading(game, Channel.LONGHOUSE, day, sender, NOBODY)
    return signing.statement_digest(deployment, "longhouse", heading + text.encode())
