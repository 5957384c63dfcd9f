"""A player's secrets for each game, kept so that they can return to their seat."""

import secrets
from pathlib import Path
from typing import Annotated, Self

from nacl.public import PrivateKey
from pydantic import Field

from nightwolf_client.chain import signing
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.fields import Bytes32, Model
from nightwolf_client.files import save_private
from nightwolf_client.protocol import ChatKey, Entry
from nightwolf_client.wallet import Wallet

Secret = Annotated[Bytes32, Field(repr=False)]


class SeatKeys(Model):
    """One ticket and the keys behind it. Its pad is in `entry`."""

    seat_key: Secret
    chat_key: Secret
    entry: Annotated[Entry, Field(repr=False)]
    game: int | None = None
    """The one game that the seat key has agreed to join."""

    @classmethod
    async def create(cls, deployment: Deployment, wallet: Wallet, expiry: int) -> Self:
        """Three independent secrets, and the game's only signature by the wallet."""
        seat_key, chat_key, pad = (secrets.token_bytes(32) for _ in range(3))
        address, public = signing.address_of(seat_key), bytes(PrivateKey(chat_key).public_key)
        signature = await wallet.sign_typed_data(signing.ticket(deployment, address, pad, expiry))
        vouched = signing.sign(seat_key, signing.statement_digest(deployment, "chat key", public))
        entry = Entry(
            seat_address=address,
            pad=pad,
            expiry=expiry,
            signature=signing.compact(signature),
            chat_key=ChatKey(key=public, signature=vouched),
        )
        return cls(seat_key=seat_key, chat_key=chat_key, entry=entry)


class Keyring:
    """The keys of each game joined: a file each in `folder`, or in memory alone without one."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        saved = folder.glob("*.json") if folder else ()
        loaded = (SeatKeys.model_validate_json(path.read_bytes()) for path in saved)
        self.games = {keys.game: keys for keys in loaded if keys.game is not None}

    def save(self, game: int, keys: SeatKeys) -> SeatKeys:
        keys = self.games[game] = keys.model_copy(update={"game": game})
        if self._folder:
            save_private(self._folder / f"{game}.json", keys.model_dump_json().encode())
        return keys

    def forget(self, game: int) -> None:
        self.games.pop(game, None)
        if self._folder:
            (self._folder / f"{game}.json").unlink(missing_ok=True)
