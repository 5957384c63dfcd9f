"""A player's secrets for each game, kept so that they can return to their seat."""

import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Self

from nacl.public import PrivateKey
from pydantic import Field

from nightwolf_client.chain import messages, signing
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.fields import Bytes32, Model
from nightwolf_client.chain.messages import Terms
from nightwolf_client.chain.structs import Mode
from nightwolf_client.files import append_private, read_lines, save_private
from nightwolf_client.protocol import PAD_BYTES, ChatKey, Entry, Receipted
from nightwolf_client.wallet import Wallet, sign

Secret = Annotated[Bytes32, Field(repr=False)]
_NO_GAME = 0


class SeatKeys(Model):
    """One ticket and the keys behind it. Its pad is in `entry`."""

    seat_key: Secret
    chat_key: Secret
    entry: Annotated[Entry, Field(repr=False)]
    game: int | None = None
    """The one game that the seat key has agreed to join."""
    tournament: int | None = None
    """The one that the ticket is for, if any."""

    @property
    def awaits_round(self) -> bool:
        return self.tournament is not None and self.game is None

    @classmethod
    async def create(
        cls, deployment: Deployment, wallet: Wallet, terms: Terms, expiry: int
    ) -> Self:
        """Three independent secrets, and the wallet's one signature for a game."""
        seat_key, chat_key = secrets.token_bytes(32), secrets.token_bytes(32)
        if terms.mode is Mode.FRIENDLY:
            pad = secrets.token_bytes(PAD_BYTES)
        else:  # A game of 13 uses 82 bits at most, and zeros are cheaper to send.
            pad = bytes(16) + secrets.token_bytes(16) + bytes(32)
        address, public = signing.address_of(seat_key), bytes(PrivateKey(chat_key).public_key)
        signature = await sign(wallet, messages.ticket(deployment, terms, address, pad, expiry))
        vouched = signing.sign(seat_key, signing.statement_digest(deployment, "chat key", public))
        entry = Entry(
            seat_address=address,
            terms=terms,
            pad=pad,
            expiry=expiry,
            signature=signature,
            chat_key=ChatKey(key=public, signature=vouched),
        )
        return cls(seat_key=seat_key, chat_key=chat_key, entry=entry)


class Keyring:
    """Each game's keys, receipts and invitation: in `folder`, or in memory alone without one."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        if folder:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        loaded = map(SeatKeys.model_validate_json, self._read_all("json").values())
        in_order = sorted(loaded, key=lambda keys: (keys.entry.expiry, keys.game or _NO_GAME))
        self._keys = {keys.entry.seat_address: keys for keys in in_order}
        self.invitations = {int(game): each for game, each in self._read_all("invitation").items()}
        self._receipts: dict[int, dict[bytes, Receipted]] = {}

    @property
    def games(self) -> dict[int, SeatKeys]:
        """The latest keys for each game."""
        return {keys.game: keys for keys in self._keys.values() if keys.game is not None}

    def keys_among(self, roster: Sequence[str]) -> list[SeatKeys]:
        return [self._keys[address] for address in roster if address in self._keys]

    def awaiting(self, tournament: int) -> list[SeatKeys]:
        """The tickets that have turned up for it, and heard of no table, oldest first."""
        waiting = (keys for keys in self._keys.values() if keys.awaits_round)
        return [keys for keys in waiting if keys.tournament == tournament]

    def keep(self, keys: SeatKeys) -> None:
        """A tournament's ticket, before it is shown: it may be seated with no further word."""
        self._keys[keys.entry.seat_address] = keys
        self._write(_NO_GAME, f"{keys.entry.seat_address}.json", keys.model_dump_json())

    def save(self, game: int, keys: SeatKeys) -> SeatKeys:
        """Earlier keys for the game are kept, or a server could erase them by repeating an id."""
        saved = keys.model_copy(update={"game": game})
        self._write(game, f"{keys.entry.seat_address}.json", saved.model_dump_json())
        if keys.awaits_round:
            self.forget_keys(keys)
        self._keys[keys.entry.seat_address] = saved
        return saved

    def save_invitation(self, game: int, invitation: str) -> None:
        if self.invitations.get(game) != invitation:
            self.invitations[game] = invitation
            self._write(game, "invitation", invitation)

    def save_receipt(self, receipted: Receipted) -> None:
        game = receipted.move.game
        if receipted.signature in (known := self._load_receipts(game)):
            return
        known[receipted.signature] = receipted
        if self._folder:
            append_private(self._folder / f"{game}.receipts", receipted.model_dump_json())

    def receipts(self, game: int) -> list[Receipted]:
        return list(self._load_receipts(game).values())

    def forget_keys(self, keys: SeatKeys) -> None:
        self._keys.pop(address := keys.entry.seat_address, None)
        if self._folder:
            (self._folder / f"{keys.game or _NO_GAME}.{address}.json").unlink(missing_ok=True)

    def forget(self, game: int) -> None:
        self._keys = {address: keys for address, keys in self._keys.items() if keys.game != game}
        self.invitations.pop(game, None)
        self._receipts.pop(game, None)
        for path in self._folder.glob(f"{game}.*") if self._folder else ():
            path.unlink(missing_ok=True)

    def _load_receipts(self, game: int) -> dict[bytes, Receipted]:
        if game not in self._receipts:
            saved = read_lines(Receipted, self._folder / f"{game}.receipts") if self._folder else []
            self._receipts[game] = {each.signature: each for each in saved}
        return self._receipts[game]

    def _read_all(self, suffix: str) -> dict[str, str]:
        paths = self._folder.glob(f"[0-9]*.{suffix}") if self._folder else ()
        return {path.stem: path.read_text() for path in paths}

    def _write(self, game: int, suffix: str, text: str) -> None:
        if self._folder:
            save_private(self._folder / f"{game}.{suffix}", text.encode())
