"""A Friendly before it starts, as one player sees it."""

import re
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Self

from eth_utils.crypto import keccak

from nightwolf_client.addresses import parse_address
from nightwolf_client.chain import messages, signing
from nightwolf_client.chain.fields import Model
from nightwolf_client.chain.money import Stage
from nightwolf_client.chain.node import fetch
from nightwolf_client.chain.structs import HouseRules, Signature
from nightwolf_client.chain.words import words
from nightwolf_client.errors import NightwolfError, Refused
from nightwolf_client.house import deck_for
from nightwolf_client.invitations import (
    INVITATION,
    TICKET_OVERTIME,
    Create,
    Fill,
    HostWord,
    Joining,
    Leaving,
    LobbyView,
    Order,
    Remove,
)
from nightwolf_client.keyring import Keyring, SeatKeys
from nightwolf_client.purse import Purse
from nightwolf_client.seat import Seat
from nightwolf_client.tokens import Amount, to_wei
from nightwolf_client.wallet import sign

WaitForSeat = Callable[[SeatKeys], Awaitable[Seat]]


def new_invitation() -> str:
    return secrets.token_hex(16)


def parse_invitation(pasted: str) -> str:
    """The invitation in a link, or by itself."""
    found = re.findall(rf"(?<![0-9a-f]){INVITATION}(?![0-9a-f])", pasted[:2_000].lower())
    if not found:
        raise Refused("BadInvitation")
    return str(found[-1])


class Lobby:
    """Comes from `Player.host` or `Player.lobby`. Each call leaves `view` up to date."""

    view: LobbyView

    def __init__(
        self, server: str, invitation: str, purse: Purse, keyring: Keyring, sit: WaitForSeat
    ) -> None:
        self.invitation = invitation
        self._server, self._purse, self._keyring, self._sit = server, purse, keyring, sit
        self._on, self._wallet = purse.deployment, purse.wallet

    async def refresh(self) -> LobbyView:
        return await self._ask("")

    async def views(self) -> AsyncIterator[LobbyView]:
        """The lobby now, and after each change."""
        shown = await self.refresh()
        yield shown
        while True:
            if await self._ask(f"?after={shown.version}") != shown:
                yield (shown := self.view)

    # For anyone with the invitation

    async def join(self) -> None:
        """Signs a ticket for these rules. The place is kept while the player is away."""
        view = self.view
        terms, expiry = messages.Terms(lobby=view.terms), view.expiry + TICKET_OVERTIME
        keys = self._keyring.games.get(view.game)
        if keys is None or keys.entry.terms != terms:
            created = await SeatKeys.create(self._on, self._wallet, terms, expiry)
            keys = self._keyring.save(view.game, created)
        join = signing.sign(keys.seat_key, signing.join_digest(self._on, view.game))
        try:
            await self._ask("/join", Joining(entry=keys.entry, join=join))
        except Refused as refused:
            if refused.name == "AlreadyJoined":  # With other keys, which these must not hide.
                self._keyring.forget_keys(keys)
            raise
        self._remember()

    async def leave(self) -> None:
        """Gives up the place. Tokens that this player posted stay, until `take_back`."""
        digest = signing.statement_digest(self._on, "leave", self.invitation.encode())
        await self._ask("/leave", Leaving(proof=signing.sign(self._keys.seat_key, digest)))

    async def seat(self) -> Seat:
        """Waits for the host to start, and for the deal."""
        return await self._sit(self._keys)

    async def post(self, amount: Amount | None = None) -> None:
        """Posts tokens from the wallet: by default, all that a full table still needs."""
        view = await self._open()
        wei = view.room if amount is None else to_wei(amount)
        if not view.room or wei > view.room:
            raise Refused("Overfunded")
        self._remember()
        await self._purse.post(view.game, view.terms, wei)
        await self.refresh()

    async def posted(self) -> int:
        """The wei that this player has in the lobby."""
        posted = self._on.on_lobbies("postedBy", self.view.game, self._wallet.address)
        return int(await self._purse.node.call(posted))

    async def take_back(self) -> None:
        await self._purse.take_back(self.view.game)
        await self.refresh()

    # For the host

    async def remove(self, wallet: str) -> None:
        """The player cannot join again."""
        await self._order(Remove(wallet=parse_address(wallet)))

    async def add_bots(self, count: int | None = None) -> None:
        """By default, one for each empty seat."""
        view = await self._open()
        members = view.rules.seats if count is None else len(view.members) + max(0, count)
        await self._order(Fill(members=min(members, view.rules.seats)))

    async def start(self) -> None:
        """Starts the game with the members that `view` shows."""
        view, expiry = self.view, await self._purse.expiry()
        players = tuple(member.wallet for member in view.members)
        deck_for(view.rules, len(players))
        message = messages.start(self._on, view.game, view.terms, players, expiry)
        word = HostWord(players=players, expiry=expiry, signature=await sign(self._wallet, message))
        await self._ask("/start", word)

    async def cancel(self) -> None:
        """Closes the lobby. The server sends all tokens back."""
        signature = await sign(self._wallet, messages.cancel(self._on, self.view.game))
        await self._purse.send(
            self._on.on_lobbies("cancel", self.view.game, Signature.split(signature))
        )
        await self.refresh()

    async def rematch(self) -> Self:
        """A new lobby with the same rules. Everyone here finds it as `view.rematch`."""
        view = await self.refresh()
        invitation = view.rematch or new_invitation()
        lobby = type(self)(self._server, invitation, self._purse, self._keyring, self._sit)
        await (lobby.refresh() if view.rematch else lobby._create(view.rules, self.invitation))  # noqa: SLF001
        await self.refresh()
        return lobby

    async def _create(self, rules: HouseRules, rematch_of: str | None = None) -> None:
        deck_for(rules, rules.seats)
        await self._order(Create(rules=rules, rematch_of=rematch_of))
        self._remember()

    @property
    def _keys(self) -> SeatKeys:
        if self.view.game not in self._keyring.games:
            raise Refused("NotAMember")
        return self._keyring.games[self.view.game]

    def _keys_of_member(self) -> SeatKeys | None:
        is_member = any(each.wallet == self._wallet.address for each in self.view.members)
        return self._keyring.games.get(self.view.game) if is_member else None

    def _remember(self) -> None:
        self._keyring.save_invitation(self.view.game, self.invitation)

    async def _open(self) -> LobbyView:
        if (await self.refresh()).stage is not Stage.OPEN:
            raise Refused("WrongStage")
        return self.view

    async def _order(self, action: Create | Remove | Fill) -> None:
        order = Order(action=action, expiry=await self._purse.expiry())
        message = order.message(self._on, self.invitation)
        if keys := None if isinstance(action, Create) else self._keys_of_member():
            signature = signing.sign(keys.seat_key, signing.typed_digest(message))  # No prompt.
        else:
            signature = await sign(self._wallet, message)
        await self._ask("/orders", order.model_copy(update={"signature": signature}))

    async def _ask(self, path: str, body: Model | None = None) -> LobbyView:
        url = f"{self._server}/lobbies/{self.invitation}{path}"
        answer = await fetch(self._purse.node.http, url, body and body.model_dump(mode="json"))
        view = LobbyView.model_validate(answer)
        # A ticket and a posting are bound to this hash, so it must be that of what is shown (M3).
        if view.terms != keccak(words(view.game, int(view.host.wallet, 16), *view.rules)):
            raise NightwolfError("The server shows other rules than the lobby has.")
        self.view = view
        return view
