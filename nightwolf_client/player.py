"""One wallet's way into Nightwolf."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self
from weakref import WeakSet

from eth_utils.address import to_checksum_address

from nightwolf_client.addresses import parse_address
from nightwolf_client.althing.boards import Boards
from nightwolf_client.althing.court import Court
from nightwolf_client.althing.desk import Desk
from nightwolf_client.althing.people import People
from nightwolf_client.althing.tournaments import Tournaments
from nightwolf_client.chain import messages
from nightwolf_client.chain.contracts import Call
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.fields import Model
from nightwolf_client.chain.money import Account
from nightwolf_client.chain.node import Node, fetch
from nightwolf_client.chain.structs import ONE_TOKEN, HouseRules, Mode, Phase
from nightwolf_client.errors import Refused
from nightwolf_client.evidence import omissions, read_record, read_saga
from nightwolf_client.house import house_rules
from nightwolf_client.keyring import Keyring, SeatKeys
from nightwolf_client.lobby import Lobby, new_invitation, parse_invitation
from nightwolf_client.names import check_name
from nightwolf_client.protocol import Faucet, Move, Relayed
from nightwolf_client.purse import Purse
from nightwolf_client.record import Record
from nightwolf_client.seat import Seat
from nightwolf_client.spectator import watch
from nightwolf_client.tokens import Amount, to_wei
from nightwolf_client.verify.saga import Saga, retell
from nightwolf_client.view import PublicView
from nightwolf_client.wallet import Wallet

_TICKET_LIFETIME = 3_600


@dataclass(frozen=True)
class Profile:
    name: str
    wallet: str
    award_address: str


class Player:
    """Use it as `async with Player(url, wallet) as player`.

    With a `folder`, each game's keys and receipts are saved there, so that `rejoin` and `recover`
    work after a restart. Give each wallet its own.
    """

    deployment: Deployment
    people: People
    boards: Boards
    court: Court
    tournaments: Tournaments
    _keyring: Keyring
    _node: Node
    _purse: Purse

    def __init__(self, url: str, wallet: Wallet, *, folder: Path | None = None) -> None:
        self.wallet = wallet
        self._url = url.strip().rstrip("/")
        self._socket_url = f"ws{self._url.removeprefix('http')}"
        self._folder = folder
        self._seats: WeakSet[Seat] = WeakSet()

    async def __aenter__(self) -> Self:
        self._node = Node(f"{self._url}/rpc")
        try:
            deployment = await fetch(self._node.http, f"{self._url}/deployment")
            self.deployment = Deployment.model_validate(deployment)
            folder = self._folder and self._folder / self.deployment.nightwolf
            self._keyring = Keyring(folder)
        except BaseException:
            await self._node.aclose()
            raise
        self._purse = Purse(self._node, self.deployment, self.wallet, self._relay)
        desk = Desk(self._url, self._purse, self._keyring, folder, self._sit)
        self.people, self.boards = People(desk), Boards(desk)
        self.court, self.tournaments = Court(desk), Tournaments(desk)
        return self

    async def __aexit__(self, *_: object) -> None:
        for seat in list(self._seats):
            await seat.close()
        await self._node.aclose()

    # The profile

    async def sign_up(self, name: str, *, award_address: str | None = None) -> Profile:
        """Creates the wallet's permanent profile. Awards go to the wallet unless told otherwise."""
        name, wallet = await check_name(self._node, self.deployment, name), self._or_own(None)
        award = self._award_address(award_address)
        signature = await self._purse.sign(messages.sign_up(self.deployment, name, award))
        await self._relay(self.deployment.on_profiles("signUp", wallet, name, award, signature))
        return Profile(name, wallet, award)

    async def set_award_address(self, address: str | None = None) -> None:
        """Where awards go from now on, those still held included. By default, to the wallet."""
        on, wallet, award = self.deployment, self._or_own(None), self._award_address(address)
        nonce = await self._node.call(on.on_profiles("nonces", wallet))
        expiry = await self._purse.expiry()
        signature = await self._purse.sign(messages.award_address(on, award, nonce, expiry))
        await self._relay(on.on_profiles("setAwardAddress", wallet, award, expiry, signature))

    async def is_attested(self, wallet: str | None = None) -> bool:
        """Whether a profile has the identity that this deployment asks for, which may be none."""
        asked = self.deployment.on_identity("vet", [self._or_own(wallet)], await self.now())
        return bool(await self._node.call(asked))

    async def profile(self, wallet: str | None = None) -> Profile | None:
        """This player's profile, or another wallet's. `None` before sign-up."""
        wallet = self._or_own(wallet)
        asked = [self.deployment.on_profiles(each, wallet) for each in ("nameOf", "awardAddressOf")]
        name, award = await self._node.calls(asked)
        return Profile(name, wallet, to_checksum_address(award)) if name else None

    # Tokens

    async def balance(self, address: str | None = None) -> int:
        """Tokens, in wei, at this player's award address or at another."""
        if address is None and (profile := await self.profile()):
            address = profile.award_address
        holder = self._or_own(address)
        return int(await self._node.call(self.deployment.on_token("balanceOf", holder)))

    async def token_supply(self) -> int:
        """All tokens in being, in wei."""
        return int(await self._node.call(self.deployment.on_token("totalSupply")))

    async def faucet(self, amount: Amount, *, with_gas: bool = False) -> None:
        """On the local chain: mints tokens to the wallet, and if asked sends it ETH as well."""
        await self._post(
            "faucet", Faucet(to=self._or_own(None), amount=to_wei(amount), with_gas=with_gas)
        )

    async def account(self) -> Account:
        """The deposit, which pays stakes and the re-entry bonds of anonymous games."""
        return await self._purse.account()

    async def now(self) -> int:
        """Chain time, by which notices fall due and lobbies expire."""
        return await self._node.now()

    async def deposit(self, amount: Amount, *, accept_hint: bool = False) -> None:
        """A deposit is public, so one made during an anonymous game needs `accept_hint`."""
        wei = to_wei(amount)
        if not accept_hint and await self._is_playing_anonymously():
            raise Refused("DepositWouldHint")
        await self._purse.deposit(wei)

    async def give_notice(self, amount: Amount | None = None) -> Account:
        """Starts the 24 hours before a withdrawal, by default of everything. Zero cancels."""
        wei = (await self.account()).deposit if amount is None else to_wei(amount)
        await self._purse.give_notice(wei)
        return await self.account()

    async def withdraw(self) -> int:
        """Moves the noticed amount to the wallet, and gives it in wei."""
        return await self._purse.withdraw()

    # Games

    async def queue(self, *, stake: Amount | None = None, reentry: bool = False) -> Seat:
        """Signs a ticket and waits for the deal. Cancel it to leave the queue.

        With a `stake` the game is Staked, and otherwise Standard. With `reentry`, the seat may
        spend a token of the deposit to come back. When the game ends, all of it becomes public,
        this profile's seat included (S2).
        """
        wei = 0 if stake is None else to_wei(stake)
        if stake is not None and wei < ONE_TOKEN:
            raise Refused("StakeTooSmall")
        terms = messages.Terms(stake=wei, reentry_bond=reentry)
        expiry = await self._node.now() + _TICKET_LIFETIME
        return await self._sit(await SeatKeys.create(self.deployment, self.wallet, terms, expiry))

    async def host(self, rules: HouseRules | None = None) -> Lobby:
        """Opens a Friendly's lobby. The host plays only if they `join` it."""
        lobby = self._lobby(new_invitation())
        await lobby._create(rules or house_rules())  # noqa: SLF001
        return lobby

    async def lobby(self, invitation: str) -> Lobby:
        """Looks into a lobby, by its invitation or a link that has it."""
        lobby = self._lobby(parse_invitation(invitation))
        await lobby.refresh()
        return lobby

    @property
    def games(self) -> list[int]:
        """The games that this player has agreed to join, oldest first."""
        return sorted(self._keyring.games)

    @property
    def invitations(self) -> dict[int, str]:
        """By game, for the Friendlies that this player has hosted, joined or funded."""
        return dict(sorted(self._keyring.invitations.items()))

    async def rejoin(self, game: int) -> Seat:
        """Returns to a game, running or finished, with all that the seat was ever told."""
        if game not in self._keyring.games:
            raise Refused("NoSuchSeat")
        keys = self._keyring.games[game]
        try:
            return await self._sit(keys)
        except Refused as refused:
            # The keys of a seat on chain are the only way to a share of the oracle's bond.
            is_spent = refused.name == "TicketSpent"
            if is_spent and keys.entry.seat_address not in (await self.record(game)).roster:
                self._keyring.forget_keys(keys)
            raise

    def forget(self, game: int) -> None:
        """Deletes a game's keys and receipts. An award is paid without them."""
        self._keyring.forget(game)

    async def record(self, game: int) -> Record:
        """What anyone can see of a game."""
        return await read_record(self._node, self.deployment, game)

    def watch(self, game: int) -> AsyncGenerator[PublicView, None]:
        """The public record as it changes, from the deal on. It needs no profile and no seat.

        It reconnects by itself, and ends with the view in which the game is finalized.
        """
        return watch(f"{self._socket_url}/watch/{game:d}", self.deployment, game)

    async def saga(self, game: int) -> Saga:
        """Any settled game, secrets and all, and the audit's checks. Others raise `NotFinished`."""
        return await retell(self._node, self.deployment, game)

    async def omissions(self, game: int) -> list[Move]:
        """This player's receipted moves that a settled game left out. `recover` proves them."""
        record = await self.record(game)
        saga = await read_saga(self._node, record)
        return [each.move for each, _ in omissions(record, saga, self._keyring.receipts(game))]

    async def _is_playing_anonymously(self) -> bool:
        games = self._keyring.games.items()
        anonymous = (game for game, keys in games if keys.entry.terms.mode is not Mode.FRIENDLY)
        found = await self._node.calls([self.deployment.on_game("status", g) for g in anonymous])
        return any(Phase.DEAL <= phase < Phase.ENDED for phase, *_ in found)

    def _or_own(self, address: str | None) -> str:
        return parse_address(self.wallet.address if address is None else address)

    def _award_address(self, typed: str | None) -> str:
        address = self._or_own(typed)
        if address in self.deployment.model_dump().values():
            raise Refused("AwardAddressIsOurs")
        return address

    def _lobby(self, invitation: str) -> Lobby:
        sit = partial(self._sit, waits=True)
        return Lobby(self._url, invitation, self._purse, self._keyring, sit)

    async def _sit(self, keys: SeatKeys, *, waits: bool = False) -> Seat:
        seat = Seat(f"{self._socket_url}/seat", self._purse, self._keyring, keys, waits=waits)
        self._seats.add(seat)
        return await seat._take()  # noqa: SLF001

    async def _relay(self, call: Call) -> None:
        await self._post("relay", Relayed(to=call.address, data=call.data))

    async def _post(self, route: str, body: Model) -> None:
        await fetch(self._node.http, f"{self._url}/{route}", body.model_dump(mode="json"))
