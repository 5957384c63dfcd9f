"""One wallet's way into Nightwolf."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self
from weakref import WeakSet

from eth_utils.address import is_checksum_address, is_hex_address, to_checksum_address

from nightwolf_client.chain import signing
from nightwolf_client.chain.contracts import PROFILES, TOKEN
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.node import Node, fetch
from nightwolf_client.chat import tidy
from nightwolf_client.errors import Refused
from nightwolf_client.keyring import Keyring, SeatKeys
from nightwolf_client.protocol import MAX_NAME_BYTES, SignUp
from nightwolf_client.record import Record
from nightwolf_client.seat import Seat
from nightwolf_client.wallet import Wallet

_TICKET_LIFETIME = 3_600


@dataclass(frozen=True)
class Profile:
    name: str
    wallet: str
    award_address: str


class Player:
    """Use it as `async with Player(url, wallet) as player`.

    With a `folder`, each game's keys are saved there before they are used, and `rejoin` works
    after a restart. Give each wallet its own.
    """

    deployment: Deployment
    _keyring: Keyring
    _node: Node

    def __init__(self, url: str, wallet: Wallet, *, folder: Path | None = None) -> None:
        self.wallet = wallet
        self._url = url.strip().rstrip("/")
        self._folder = folder
        self._seats: WeakSet[Seat] = WeakSet()

    async def __aenter__(self) -> Self:
        self._node = Node(f"{self._url}/rpc")
        try:
            deployment = await fetch(self._node.http, f"{self._url}/deployment")
            self.deployment = Deployment.model_validate(deployment)
            self._keyring = Keyring(self._folder and self._folder / self.deployment.nightwolf)
        except BaseException:
            await self._node.aclose()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        for seat in list(self._seats):
            await seat.close()
        await self._node.aclose()

    async def sign_up(self, name: str, *, award_address: str | None = None) -> Profile:
        """Creates the wallet's permanent profile. Awards go to the wallet unless told otherwise."""
        name = tidy(name).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")  # As phones type it.
        if len(name.encode()) > MAX_NAME_BYTES:
            raise Refused("BadNameLength")
        award = _parse_address(self.wallet.address if award_address is None else award_address)
        signature = await self.wallet.sign_typed_data(signing.sign_up(self.deployment, name, award))
        request = SignUp(
            wallet=self.wallet.address,
            name=name,
            award_address=award,
            signature=signing.compact(signature),
        )
        await fetch(self._node.http, f"{self._url}/profiles", request.model_dump(mode="json"))
        return Profile(name, request.wallet, award)

    async def profile(self, wallet: str | None = None) -> Profile | None:
        """This player's profile, or another wallet's. `None` before sign-up."""
        wallet = _parse_address(self.wallet.address if wallet is None else wallet)
        name = await self._node.call(PROFILES, self.deployment.profiles, "nameOf", wallet)
        if not name:
            return None
        award = await self._node.call(PROFILES, self.deployment.profiles, "awardAddressOf", wallet)
        return Profile(name, wallet, to_checksum_address(award))

    async def balance(self, address: str | None = None) -> int:
        """Tokens, in wei, at this player's award address or at another."""
        if address is None:
            profile = await self.profile()
            address = profile.award_address if profile else self.wallet.address
        holder = _parse_address(address)
        return int(await self._node.call(TOKEN, self.deployment.token, "balanceOf", holder))

    async def token_supply(self) -> int:
        """All tokens in being, in wei."""
        return int(await self._node.call(TOKEN, self.deployment.token, "totalSupply"))

    async def queue(self) -> Seat:
        """Signs a ticket for a Standard game and waits for the deal. Cancel it to leave the queue.

        When the game ends, all of it becomes public, this profile's seat included (S2).
        """
        expiry = await self._node.now() + _TICKET_LIFETIME
        return await self._sit(await SeatKeys.create(self.deployment, self.wallet, expiry))

    @property
    def games(self) -> list[int]:
        """The games that this player has agreed to join, oldest first."""
        return sorted(self._keyring.games)

    async def rejoin(self, game: int) -> Seat:
        """Returns to a game, running or finished, with all that the seat was ever told."""
        if game not in self._keyring.games:
            raise Refused("NoSuchSeat")
        try:
            return await self._sit(self._keyring.games[game])
        except Refused as refused:
            if refused.name == "TicketSpent":
                self.forget(game)
            raise

    def forget(self, game: int) -> None:
        """Deletes a game's keys. An award is paid without them; the chat is lost for good."""
        self._keyring.forget(game)

    async def record(self, game: int) -> Record:
        """What anyone can see of a game."""
        record, now = Record(game), await self._node.now()
        record.follow(await self._node.logs(self.deployment.nightwolf, game=game), now)
        return record

    async def _sit(self, keys: SeatKeys) -> Seat:
        url = f"ws{self._url.removeprefix('http')}/seat"
        seat = Seat(url, self.deployment, self._keyring, keys)
        self._seats.add(seat)
        return await seat._take()  # noqa: SLF001


def _parse_address(typed: str) -> str:
    address = typed.strip()
    one_case = address[2:] in (address[2:].lower(), address[2:].upper())
    if not is_hex_address(address) or not (one_case or is_checksum_address(address)):
        raise Refused("BadAddress")
    return to_checksum_address(address)
