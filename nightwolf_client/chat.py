"""End-to-end encryption of a seat's chat, with libsodium.

A message is encrypted once under a fresh key, and that key is boxed to each recipient. All get
the same commitment to key and ciphertext, so a sender cannot tell two listeners different things.
A box convinces its recipient of the sender, but either could have made it: only the signature
inside a Longhouse message proves anything to a third party.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache

from eth_utils.crypto import keccak
from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey, SealedBox
from nacl.secret import SecretBox
from nacl.utils import random

from nightwolf_client.chain import signing
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.errors import Refused
from nightwolf_client.keyring import SeatKeys
from nightwolf_client.protocol import Channel, Letter, Seated

MAX_MESSAGE_LENGTH = 500
_SIGNATURE_BYTES = 64


def tidy(text: str) -> str:
    """Text as typed, on one line, with composed accents and single spaces."""
    whole = text.encode(errors="replace").decode()  # Half an emoji cannot be encoded later.
    return " ".join(unicodedata.normalize("NFC", whole).split())


def seal_pack(pack: int, chat_key: bytes) -> bytes:
    return SealedBox(PublicKey(chat_key)).encrypt(pack.to_bytes(8))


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
        text = tidy(text)
        if not text:
            raise Refused("EmptyMessage")
        if len(text) > MAX_MESSAGE_LENGTH:
            raise Refused("MessageTooLong")
        seat, plaintext = self._seated.seat, text.encode()
        heading = self._heading(channel, day, seat, to)
        if channel is Channel.LONGHOUSE:
            plaintext = (
                signing.sign(self._keys.seat_key, self._digest(heading, plaintext)) + plaintext
            )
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

    def open(self, letter: Letter, boxed_key: bytes, roster: Sequence[str]) -> str | None:
        """The text, or `None` if this is not a true message from its sender."""
        heading = self._heading(letter.channel, letter.day, letter.sender, letter.to)
        sender = roster[letter.sender]
        try:
            boxed = self._box(letter.sender, sender).decrypt(boxed_key)
            key, commitment = boxed[: SecretBox.KEY_SIZE], boxed[SecretBox.KEY_SIZE :]
            if not commitment == letter.commitment == keccak(key + heading + letter.ciphertext):
                return None
            plaintext = SecretBox(key).decrypt(letter.ciphertext)
            if letter.channel is Channel.LONGHOUSE:
                signature, plaintext = plaintext[:_SIGNATURE_BYTES], plaintext[_SIGNATURE_BYTES:]
                signing.verify(self._digest(heading, plaintext), signature, sender)
        except (CryptoError, Refused):
            return None
        return tidy(plaintext.decode(errors="replace"))[:MAX_MESSAGE_LENGTH]

    def _make_box(self, seat: int, seat_address: str) -> Box:
        chat_key = self._seated.chat_keys[seat]
        chat_key.verify(self._deployment, seat_address)
        return Box(self._private, PublicKey(chat_key.key))

    def _heading(self, channel: Channel, day: int, sender: int, to: int) -> bytes:
        return signing.words(self._seated.game, day, sender, list(Channel).index(channel), to)

    def _digest(self, heading: bytes, plaintext: bytes) -> bytes:
        return signing.statement_digest(self._deployment, "longhouse", heading + plaintext)
